"""Shows the start screen, from which everything can be reached with no flag."""
