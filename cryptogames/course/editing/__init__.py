"""A lesson that is edited in the browser. It is data, and is never run."""
