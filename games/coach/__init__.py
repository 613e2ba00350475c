"""The coach: hints, grades, lessons and puzzles. Nothing is graded until somebody asks."""
