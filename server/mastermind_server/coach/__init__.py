"""Hints and reviews for the page, worked out in another process so that they never slow play."""
