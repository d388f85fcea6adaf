"""Runs races, in which everyone in a room breaks the same secret at once."""
