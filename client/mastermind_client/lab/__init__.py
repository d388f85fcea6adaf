"""Runs `mastermind-lab`, which marks and solves with no server."""
