"""Shows a race's standings, and asks its host's questions."""
