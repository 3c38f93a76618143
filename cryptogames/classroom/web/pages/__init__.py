"""The handlers of pages and of files."""
