"""Defines the games as immutable values: a move returns the next value or raises."""
