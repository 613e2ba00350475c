"""Players without browsers, on real sockets, for the load and fault runs. Loopback only."""
