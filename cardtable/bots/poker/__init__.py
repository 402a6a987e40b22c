"""What bots know about all poker games."""
