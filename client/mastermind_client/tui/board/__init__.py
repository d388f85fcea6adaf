"""Shows a game, and takes the player's keys and clicks."""
