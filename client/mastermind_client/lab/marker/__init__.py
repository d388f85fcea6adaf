"""Runs `mastermind-lab check`, which tests a marker that someone has written."""
