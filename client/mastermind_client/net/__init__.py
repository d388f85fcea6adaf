"""Reaching a server."""
