"""Runs `mastermind-lab bench`, which scores a bot that someone has written."""
