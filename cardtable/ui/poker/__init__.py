"""The table and the betting controls that poker games share."""
