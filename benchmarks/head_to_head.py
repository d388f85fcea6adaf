"""Measures a guess head to head against one in an ordinary match between two people."""

import json
from collections.abc import AsyncIterator
from itertools import cycle

from .load import (
    Client,
    Loop,
    connect,
    cost,
    game_id,
    guess,
    hang_up,
)
from .rig import GAME, Row, median_and_range, started

TURNS = 10  # guesses in each game, of which the last is right
SECRET = b"6543"
GUESSING = 200  # games at a time on each server


class Matches(Loop):
    """The clients pair up in these roles, and play one rematch after another. Only guesses count."""

    def __init__(self, clients: list[Client], *roles: bytes) -> None:
        self._roles = cycle(roles)
        super().__init__(clients)

    def begin(self, client: Client) -> None:
        hidden = b""  # the game whose secret this player set last
        breaking = b""
        turn = 0

        def guess_again() -> None:
            nonlocal turn
            turn += 1
            client.send(guess(breaking, turn, SECRET if turn == TURNS else b"1122"))

        def on_state(game: bytes, role: str, phase: str) -> None:
            nonlocal hidden, breaking, turn
            if (role, phase) == ("setter", "setting") and game != hidden:
                hidden = game
                client.send(b'{"type":"secret","game":"%b","code":"%b"}' % (game, SECRET))
            elif (role, phase) == ("breaker", "guessing") and game != breaking:
                breaking = game
                turn = 0
                guess_again()

        def on_message(message: bytes) -> None:
            game = game_id(message)
            if message.startswith(b'{"type":"marked"'):
                if game == breaking:
                    self.answers += 1
                    if turn < TURNS:
                        guess_again()
                return
            news = json.loads(message)
            assert news["type"] != "error", news
            if news["type"] == "state":
                on_state(game, news["role"], news["phase"])
            elif news["type"] == "over":
                twin_goes_on = "twin" in news and not news["match"]["over"]
                if self.running and not twin_goes_on:
                    self.games += 1
                    client.send(b'{"type":"ready","game":"%b"}' % game)

        client.on_message = on_message
        client.send(b'{"type":"play","role":"%b","games":2}' % next(self._roles))


async def head_to_head() -> AsyncIterator[Row]:
    ratios = []
    for _ in range(5):
        with started(GAME) as one, started(GAME) as other:
            rivals = await connect(one, GUESSING)
            pairs = await connect(other, 2 * GUESSING)
            both = Matches(rivals, b"both")
            ordinary = Matches(pairs, b"setter", b"breaker")
            (at_once, in_turn), _ = await cost([(one, both), (other, ordinary)], seconds=4)
            assert both.games and ordinary.games, "no game was finished"
            ratios.append(at_once / in_turn)
            hang_up(rivals + pairs)
    yield "CPU per guess head to head, against an ordinary match", median_and_range(ratios), "at most 1.1"
