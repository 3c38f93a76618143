"""One game of a whole class, at its tables."""
