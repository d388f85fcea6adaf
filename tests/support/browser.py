"""Debian's Chromium, kept off the network."""

from .processes import program

# This name leads to loopback but, unlike 127.0.0.1, is no secure context: just like a LAN address.
HOST = "lan.test"


def launch(playwright):
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-quic",
    ]
    return playwright.chromium.launch(executable_path=program("chromium"), args=flags)
