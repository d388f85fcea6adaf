"""The bots that beginners write."""

import asyncio
import re
import sys

import pytest

from mastermind_client import Bot
from mastermind_shared import MastermindError, Rules
from tests.support.processes import PATIENCE, ROOT, run


class Says(Bot):
    def __init__(self, answer):
        self.answer = answer

    def guess(self, rules, rows):
        return self.answer() if callable(self.answer) else self.answer


@pytest.mark.parametrize("answer", [("1", "1", "2", "3"), [1, 1, 2, 3], 1123, "1 1 2 3\n", iter("1123")])
async def test_a_code_may_come_in_any_plain_form(url, answer, caplog):
    (game,) = await Says(answer).play(url, opponent="computer", rules=Rules.of(turns=1))
    assert game.rows[0].code == "1123" and not caplog.messages


async def test_a_preset_may_be_named(url):
    (game,) = await Says(["red", "red", "green", "cyan"]).play(url, opponent="computer", rules="Kata")
    assert (game.rules, game.rows[0].code) == (Rules.of("kata"), "rrgc")


@pytest.mark.parametrize(
    ("bot", "says"),
    [
        (Says(None), "Says.guess returned None.*return statement"),
        (Says([0, 1, 2, 3]), r"Says.guess returned \[0, 1, 2, 3\]: 0 is not one of 1-6"),
        (Says("112"), "returned '112': 3 pegs given"),
        (Says({1, 2, 3, 4}), "a string, or a list of pegs"),
        (Says(lambda: asyncio.sleep(0)), "not an async def"),
        (Says(lambda: next(iter([]))), r"next\(\) when nothing was left"),
        (Says(sys.exit), "tried to exit"),
        (Says(lambda: 1 / 0), "division by zero"),
        (Bot(), r"needs a method guess\(self, rules, rows\)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_failing_bot_is_told_why_and_keeps_nobody_waiting(url, bot, says):
    async with asyncio.timeout(PATIENCE):
        setter = asyncio.create_task(Bot().play(url, role="setter", games=1))
        with pytest.raises(Exception, match=says):
            await bot.play(url)
        (game,) = await setter
    assert (game.outcome, game.winner) == ("abandoned", "setter")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"rules": "cata"}, "no rules called 'cata'"),
        ({"rules": 5}, "rules are a name"),
        ({"rules": Rules}, "rules are a name"),
        ({"role": "guesser"}, "role is one of .*'breaker'"),
        ({"opponent": "cpu"}, "opponent is one of .*'computer'"),
        ({"games": 3}, "1 game or an even number"),
        ({"role": "both", "games": 1}, "come in pairs"),
        ({"games": "2"}, "whole number"),
        ({"server": 1296}, "an address such as"),
    ],
)
async def test_a_wrong_argument_is_named(url, arguments, says):
    with pytest.raises(MastermindError, match=says):
        await Says("1123").play(**{"server": url} | arguments)


@pytest.mark.parametrize(
    ("how", "arguments", "says"),
    [
        ("play", {}, "Bot is waiting for a setter."),
        ("play", {"role": "setter", "room": "lunch"}, "Bot is waiting in room 'lunch' for a breaker."),
        ("race", {"name": "Hal"}, "Hal is waiting for a person or a screen to host the race."),
    ],
)
async def test_a_bot_says_what_it_is_waiting_for(url, caplog, how, arguments, says):
    playing = asyncio.create_task(getattr(Bot(), how)(url, **arguments))
    async with asyncio.timeout(PATIENCE):
        while not caplog.messages:
            await asyncio.sleep(0.01)
    playing.cancel()
    await asyncio.wait([playing])
    assert caplog.messages == [says]


async def test_an_invitation_leads_to_its_room(url):
    invitation = url.replace("ws://", "http://").removesuffix("ws") + "?role=breaker&room=lunch"
    async with asyncio.timeout(PATIENCE):
        ours, theirs = await asyncio.gather(
            Says("1123").play(invitation), Bot().play(url, role="setter", room="lunch", games=1)
        )
    assert ours == theirs


@pytest.mark.slow
def test_the_bot_in_the_docs_plays_without_repeats(server):
    page = (ROOT / "docs/lab.md").read_text("utf-8")
    (program,) = re.findall(r"```python\n(import asyncio.*?)```", page, re.DOTALL)
    program = program.replace('"localhost"', f'"{server.url}", rules="bulls"')
    assert run(sys.executable, "-c", program).stdout == "broken\n"


def test_the_example_takes_the_addresses_that_a_server_prints(server):
    for address in f"127.0.0.1:{server.port}", f"http://127.0.0.1:{server.port}/", server.url:
        assert "broken after" in run(sys.executable, ROOT / "examples/bot.py", address).stdout


async def test_head_to_head_gives_each_bot_both_games_of_each_pair_in_order(url):
    class Knows(Says):
        def secret(self, rules):
            return "1111"

    rules = Rules.of(turns=2)
    async with asyncio.timeout(PATIENCE):
        ours, theirs = await asyncio.gather(
            Knows("1111").play(url, role="both", rules=rules, games=4), Knows("2222").play(url, role="both")
        )
    outcomes = [game.outcome for game in ours]
    assert ours == theirs and outcomes in (["broken", "unbroken"] * 2, ["unbroken", "broken"] * 2)
