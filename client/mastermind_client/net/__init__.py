"""Finds a server, and talks to it."""
