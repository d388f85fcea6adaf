"""Runs challenges and the daily code, which live in the store and not in memory."""
