"""Holds everything that touches SQLite."""
