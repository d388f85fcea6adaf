"""Line mode: for pipes, screen readers and --plain."""
