"""The pages about friends, and what their buttons do."""
