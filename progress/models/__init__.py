"""The rows of progress, in a module for each part."""
