"""Players that run elsewhere, over HTTP or standard input, and serving ours in the same way."""
