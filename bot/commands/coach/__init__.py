"""Help with the game that a player is playing."""
