"""The Arena page: matches and the ladder."""
