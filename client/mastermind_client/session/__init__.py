"""Runs the client, apart from its terminal."""
