"""The WebSocket: its consumer, what each connection remembers, and the messages it takes."""
