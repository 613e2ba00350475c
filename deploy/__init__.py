"""The production stack of docker-compose.yml, on local programs. It is not part of the wheel."""
