"""Lets a server promise that the secret did not change during a game."""

from hashlib import sha256


def commitment(salt: str, secret: str) -> str:
    return sha256(f"{salt}:{secret}".encode()).hexdigest()
