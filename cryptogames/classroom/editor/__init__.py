"""A teacher's own lessons on the server, and the editor in which they are changed."""
