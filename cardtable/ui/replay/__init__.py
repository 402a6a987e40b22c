"""The Replay page: the library, the viewer, reviews, practice and statistics."""
