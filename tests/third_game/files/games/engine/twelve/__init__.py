"""Twelve: throw one die at a time, and stand as near to twelve as you dare."""
