"""A room, all the rooms of a server, and who is in each."""
