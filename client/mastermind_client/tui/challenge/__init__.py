"""Shows a challenge or the daily code on the full screen."""
