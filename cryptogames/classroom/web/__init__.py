"""The classroom's pages and sockets, and what each browser may ask for and is sent."""
