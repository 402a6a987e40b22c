"""Players: finding and loading them, and the machinery that they think with."""
