"""Decides everything that the server does. It has no sockets, and is given its clock."""
