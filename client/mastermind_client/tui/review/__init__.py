"""Shows finished games: a review, the list of past games, and stats."""
