"""Runs line mode, which is for pipes, screen readers and --plain."""
