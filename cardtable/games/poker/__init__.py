"""The betting and pots that poker games share."""
