"""Gets each connection to its place: a queue, a table or a race."""
