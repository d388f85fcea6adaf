"""Runs the program given to `check` or `bench`, and explains its crashes and hangs."""
