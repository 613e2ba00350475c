"""What the coach remembers about a player. Nothing is graded until somebody looks."""
