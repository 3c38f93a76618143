"""Whose result is whose: debriefs, the gradebook and the downloads."""
