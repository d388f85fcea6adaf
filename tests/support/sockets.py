"""A player on a real socket. Everything that it receives is checked against the published schema."""

import json
from contextlib import ExitStack
from functools import cache
from itertools import takewhile

from jsonschema import Draft202012Validator
from websockets.sync.client import connect

from .processes import PATIENCE, ROOT


@cache
def validator(side):
    schema = json.loads((ROOT / "docs/protocol.schema.json").read_text())
    return Draft202012Validator(schema | {"anyOf": [{"$ref": f"#/$defs/{side}"}]})


class Socket:
    def __init__(self, url, **options):
        self._stack = ExitStack()
        self.ws = self._stack.enter_context(connect(url, proxy=None, close_timeout=0.2, **options))

    def send(self, type, **fields):
        self.ws.send(json.dumps({"type": type, **fields}))
        return self

    def next(self):
        message = json.loads(self.ws.recv(PATIENCE))
        validator("ServerMessage").validate(message)
        return message

    def until(self, type, **fields):
        while True:
            message = self.next()
            if message["type"] == type and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def until_last(self, type, before):
        """The last message of one type that comes before the next of another."""
        messages = iter(self.next, None)
        return [
            each for each in takewhile(lambda each: each["type"] != before, messages) if each["type"] == type
        ][-1]

    def close(self):
        self._stack.close()


def pair(connect, url, secret="1234", **wish):
    """A setter, a breaker and their game, with the secret set."""
    setter, breaker = connect(url), connect(url)
    setter.send("play", role="setter", name="Ann", **wish).until("waiting")
    breaker.send("play", role="breaker", name="Bob", room=wish.get("room"))
    setter.token, breaker.token = setter.until("seated")["token"], breaker.until("seated")["token"]
    game = setter.until("state")["game"]
    setter.send("secret", game=game, code=secret).until("state", phase="guessing")
    breaker.until("state", phase="guessing")
    return setter, breaker, game
