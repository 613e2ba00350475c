"""What a web process's event loop does for its sockets and waiting calls, whoever they are for."""
