"""Holds everything that touches a socket."""
