"""A room's pages, and what it adds to the socket and to a table."""
