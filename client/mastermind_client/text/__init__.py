"""What the front ends and the lab print."""
