"""Shows a puzzle on the full screen."""
