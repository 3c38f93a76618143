"""/play: the site's pages from a server, whose one process stands in for every visitor's Python."""
