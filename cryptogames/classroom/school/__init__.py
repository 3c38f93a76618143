"""One server for many teachers: who they are, whose rooms are whose, and how much each may use."""
