"""One live table: its dealer, its session, saves, setting up, a shared screen and share links."""
