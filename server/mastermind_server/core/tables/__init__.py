"""Plays every game, whether of a match, a race or a challenge."""
