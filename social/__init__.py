"""Friends, challenges and blocks."""
