"""One run of the client, with no terminal."""
