"""Breaks a code with only `websockets`: python examples/bot.py [ADDRESS] [computer|human]"""

import itertools
import json
import sys
from urllib.parse import urlsplit

from websockets.sync.client import connect


def marks(secret: str, guess: str) -> tuple[int, int]:
    exact = sum(a == b for a, b in zip(secret, guess, strict=True))
    paired = sum(min(secret.count(peg), guess.count(peg)) for peg in set(guess))
    return exact, paired - exact


def socket_url(address: str) -> str:
    """Returns the URL for `host`, `host:port`, or the address of the server's page."""
    if "://" not in address:
        return f"ws://{address}{'' if urlsplit(f'//{address}').port else ':1296'}/ws"
    parts = urlsplit(address)
    path = parts.path.rstrip("/").removesuffix("/ws")
    return f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}{path}/ws"


url = socket_url(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1")
opponent = sys.argv[2] if len(sys.argv) > 2 else "computer"
codes = ["".join(pegs) for pegs in itertools.product("123456", repeat=4)]
turn = 0
with connect(url, proxy=None) as server:
    wish = {
        "role": "breaker",
        "opponent": opponent,
        "name": "Bot",
        "rules": {"preset": "classic"},
        "games": 1,
    }
    server.send(json.dumps({"type": "play", **wish}))
    for news in map(json.loads, server):
        if news["type"] in ("over", "error"):
            print(news.get("message") or f"{news['outcome']} after {turn} guesses")
            break
        if news["type"] == "marked":
            print(news["code"], news["exact"], news["misplaced"])
            codes = [
                code for code in codes if marks(code, news["code"]) == (news["exact"], news["misplaced"])
            ]
        has_begun = news.get("phase") == "guessing" and turn == 0
        has_missed = news["type"] == "marked" and news["exact"] < 4
        if has_begun or has_missed:
            turn += 1
            server.send(json.dumps({"type": "guess", "game": news["game"], "turn": turn, "code": codes[0]}))
