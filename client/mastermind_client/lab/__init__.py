"""mastermind-lab: the marker and the solver, with no server."""
