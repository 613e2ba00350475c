"""What a player builds up over time: the Tour, daily goals and achievements."""
