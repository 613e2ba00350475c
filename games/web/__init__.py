"""Pages, the socket, and the presenters that put a table into words."""
