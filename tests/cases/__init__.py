"""Cases that both the terminal client and the page must get right. Each has a `name`.

resend.json    whether `message` `answers` `request`, which is then not sent again
typing.json    what Enter `plays`, or null, after `keys` are typed one by one into an empty row
results.json   what is said of a finished `state` against the computer
tallies.json   what is said between two people of finished `states`: one game, or both of a head to head
needed.json    what is said of a running `state` once the other player has finished a game more
compared.json  the coach's line on two `reviews`
past.json      the `entries`, latest first, and the `records` (won, lost, drawn) of some stored `games`
par.json       what is said of `guesses` against `par`
standings.json of a `race`: the listener's `place`, how many `more` there are, and whom it is `waiting` for
challenges.json what is `said` of a challenge's `standings`, and the result to share
fitting.json   which of the `rows` some `pegs` do not fit, and why
stats.json     the `kinds` that finished `games` add up to; a game's `rules` are changes to the classic ones
"""

import json
from pathlib import Path

import pytest


def each_case(name):
    cases = json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])
