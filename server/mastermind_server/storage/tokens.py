"""Hashes tokens, so that a copy of the store gives nobody a seat."""

from hashlib import sha256


def hashed(token: str) -> bytes:
    return sha256(token.lower().encode()).digest()
