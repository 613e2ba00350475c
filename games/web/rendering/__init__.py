"""Turns a table, the lobby and a wallet into the markup that pages and sockets share."""
