"""A lesson in a room."""
