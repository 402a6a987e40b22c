"""The Players page: the list, an editor, and checking."""
