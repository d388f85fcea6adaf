"""Holds the pieces that several screens use."""
