"""The JSON API. It holds no rule: each call asks the services that the pages ask."""
