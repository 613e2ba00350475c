"""What the coach says about a decision, on pages and in the API."""
