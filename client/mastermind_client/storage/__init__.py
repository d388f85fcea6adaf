"""Holds what the client keeps on disk."""
