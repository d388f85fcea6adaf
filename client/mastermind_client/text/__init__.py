"""Words what the front ends and the lab print."""
