"""Runs the events in which many people try one secret. Their games are played at ordinary tables."""
