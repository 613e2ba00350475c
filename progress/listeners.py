"""What moves a player on once their matches have ended. See `games.events`."""
