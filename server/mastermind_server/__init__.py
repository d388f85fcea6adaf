"""Holds the server. It has no public Python API: use the command and the protocol."""
