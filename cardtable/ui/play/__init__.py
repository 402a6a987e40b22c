"""The Play page: the lobby, and a table in play."""
