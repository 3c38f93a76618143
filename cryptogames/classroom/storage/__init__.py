"""The rooms on disk."""
