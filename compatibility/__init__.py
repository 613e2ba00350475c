"""Keeps the Python names of earlier releases working. See docs/compatibility.md."""
