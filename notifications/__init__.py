"""Tells players what needs them: in an inbox, by push and by mail."""
