"""The main screens, cell for cell. After an intended change, run with SNAPSHOTS=update and read the diff."""

import asyncio
import os
import time
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from mastermind_client.net.discovery import Found
from mastermind_client.plan import Plan
from mastermind_client.session.flow import Launch
from mastermind_client.storage import history, losses
from mastermind_client.storage.seats import SeatFile
from mastermind_client.tui.app import BoardApp
from mastermind_shared import Rules
from mastermind_shared import protocol as p
from tests.client.states import ANN, BOB, race, state, twins

URL = "ws://192.0.2.20:1296/ws"  # never dialled
PLAN = Plan("duel", "breaker", URL, name="Bob")
GUESSES = "1122", "1344", "3526", "1462"
LOBBY = p.Lobby(
    (
        p.LiveGame(
            "g9", p.Players(replace(ANN, name="Di"), replace(BOB, name="Ed")), Rules.of("kata"), "guessing"
        ),
    ),
    (p.OpenSeat("Cy", "both"),),
    (p.ChallengeSummary(challenge="c1", by="Flo", rules=Rules.of(), players=3, seconds_left=200_000),),
    p.RaceSummary("gathering", 12),
)
WON = state(
    *GUESSES,
    "3632",
    tally=p.Tally("g0", 2, 2, guesses=p.EachRole(7, 5), won=p.EachRole(0, 2), drawn=0, result="breaker"),
    match=p.MatchStatus(2, 2, True, "breaker", by_points=True),
)
LONG = [f"{number:05}".translate(str.maketrans("09", "88")) for number in range(11234, 99999, 8731)][:10]
BOTH = replace(PLAN, role="both")
RIVALS = "1122", "1344", "1265", "1256"
RACER, SCREEN = (replace(PLAN, role="any", room="lunch", kind=kind) for kind in ("racer", "screen"))
HEAT, LAST_HEAT = (state(*GUESSES, "3632", race="r1", match=p.MatchStatus(n, 3, n == 3)) for n in (2, 3))

# For each: the plan, or None for the start screen; what the server says; and the keys pressed.
SCENES = {
    "start": (None, None, []),
    "more-ways": (None, None, [*["down"] * 6, "enter"]),
    "how-to-play": (None, None, ["f1"]),
    "past-games": (None, None, [*["down"] * 7, "enter"]),
    "waiting": (replace(PLAN, room="lunch", games=2), p.Waiting(()), []),
    "breaker": (PLAN, state(*GUESSES), [*"!5!43*6"]),
    "setter": (replace(PLAN, role="setter"), state(*GUESSES, role="setter"), ["tab"]),
    "spectator": (
        replace(PLAN, kind="watch", game="g1"),
        state(*LONG, role="spectator", secret="36327", rules=Rules.of("super")),
        [],
    ),
    "result": (PLAN, WON, []),
    "both-choosing": (BOTH, twins([], [], secrets=(None, None)), [*"12"]),
    "both-playing": (BOTH, twins(GUESSES[:3], RIVALS[:2], won=(2, 1)), [*"14"]),
    "both-needed": (BOTH, twins(GUESSES[:2], RIVALS, to_draw=4), []),
    "both-waiting": (BOTH, twins([*GUESSES, "3632"], RIVALS[:3], to_draw=5), []),
    "both-result": (BOTH, twins([*GUESSES, "3632"], RIVALS, result="Ann", won=(2, 2)), []),
    "both-super": (BOTH, twins(LONG[:3], LONG[3:], secrets=("36327", "12568"), rules=Rules.of("super")), []),
    "review": (PLAN, state("1122", "1344", "1111", "3526", "3632"), ["r", "space"]),
    "stats": (None, None, [*["down"] * 7, "enter", "tab"]),
    "race-player": (RACER, [race("racing", 60, you=21), state(*GUESSES, race="r1")], []),
    "race-result": (RACER, [race("between", 60, you=22), HEAT], []),
    "race-podium": (RACER, [race("over", 3, you=1), LAST_HEAT], []),
    "race-standings": (RACER, [race("over", 60, you=22), LAST_HEAT], ["tab"]),
    "race-keys": (RACER, race("gathering", 2, you=1), ["f1"]),
    "race-remove": (SCREEN, race("gathering", 60), [*"/remove", "enter", *"fat"]),
    "race-host": (SCREEN, race("between", 2), ["ctrl+o"]),
    "race-terms": (SCREEN, race("gathering", 2), [*"/terms", "enter"]),
    **{
        f"screen-{phase}-{players}": (SCREEN, race(phase, players), [])
        for phase in ("gathering", "racing", "between", "over")
        for players in (2, 60)
    },
}


def cells(app):
    return app.screen._compositor.render_strips()


def text_of(app):
    return "".join(strip.text.rstrip() + "\n" for strip in cells(app))


@asynccontextmanager
async def scene(name, size, monkeypatch, script):
    plan, message, keys = SCENES[name]

    script(*(message if isinstance(message, list) else [message]))

    async def find_servers():
        return [Found("Dojo", URL)]

    async def lobbies(url, room, tokens):
        yield LOBBY
        await asyncio.Future()

    async def ask_lobby(url, room):
        return p.Lobby((), (), ())

    monkeypatch.setattr("mastermind_client.session.match.ask_lobby", ask_lobby)
    monkeypatch.setattr("mastermind_client.tui.start.screen.find_servers", find_servers)
    monkeypatch.setattr("mastermind_client.tui.start.screen.lobbies", lobbies)
    monkeypatch.setattr("mastermind_client.game_state._less_time_since", lambda seconds, then: seconds)
    noon = time.mktime((2026, 3, 2, 12, 0, 0, 0, 0, -1))
    history.add(history.record_of(state("1122", "3632", game="g0"), noon, hinted=False))
    for day in range(1, 25) if name == "stats" else ():
        game = state(*GUESSES[: 2 + day % 3], "3632", game=f"d{day}")
        history.add(history.record_of(game, noon + day * 86400, hinted=False))
        losses.remember(game.game, (day * 7 % 5) * 6 / (day + 10))
    seat = SeatFile.new(PLAN, URL)
    seat.saved.terms, seat.saved.opponent = PLAN.terms, "Ann"
    seat.save()
    seat.release()

    app = BoardApp(Launch(plan or Plan("duel", name="Bob")), start_screen=plan is None)
    async with app.run_test(size=size) as pilot, asyncio.timeout(60):
        while not (
            "Join the race" in text_of(app)
            or (app.shown and (app.shown.flow.game.state or app.shown.flow.game.race))
            or "scan" in text_of(app)
        ):
            await pilot.pause(0.01)
        for key in keys:
            await pilot.press(key)
            while app._keys.busy:
                await pilot.pause(0.01)
        yield app, pilot
    assert app.failure is None


async def settled(app, pilot, name):
    def complete():
        busy = any(worker.is_running and worker.name in ("catch_up", "_fill") for worker in app.workers)
        board = app.shown
        drawn = not board or (board._controls.may_go_on and board._offered == board._to_offer())
        return drawn and not busy and "esc" in text_of(app)  # The footer is drawn last.

    before = None
    while not complete() or before != text_of(app):
        before = text_of(app) if complete() else None
        if app.shown:
            app.shown._draw_words()  # or what its timer has yet to draw would be missing
        await pilot.pause(0.2)
    return before


QUICK = {
    ("start", 80),
    ("waiting", 80),
    ("result", 80),
    ("both-needed", 80),
    ("breaker", 140),
    ("setter", 140),
    ("race-player", 80),
    ("screen-racing-60", 80),
    ("screen-over-60", 140),
}


@pytest.mark.parametrize(
    ("name", "size", "colour"),
    [
        pytest.param(
            name,
            size,
            colour,
            id=f"{name}-{size[0]}",
            marks=[pytest.mark.slow] * ((name, size[0]) not in QUICK),
        )
        for name in SCENES
        for size, colour in [((80, 24), False), ((140, 40), True)]
    ],
)
async def test_a_screen_is_as_it_was(name, size, colour, monkeypatch, script):
    """The small ones are drawn under NO_COLOR, and the text is the same either way."""
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    path = Path(__file__).with_name("snapshots") / "{}-{}x{}.txt".format(name, *size)
    async with scene(name, size, monkeypatch, script) as (app, pilot):
        if os.environ.get("SNAPSHOTS") == "update":
            path.write_text(await settled(app, pilot, name), encoding="utf-8")
        expected, deadline = path.read_text(encoding="utf-8"), time.monotonic() + 30
        while text_of(app) != expected and time.monotonic() < deadline:
            await pilot.pause(0.02)
        assert text_of(app) == expected
        paints = {
            style.bgcolor.get_truecolor()
            for strip in cells(app)
            for _, style, _ in strip
            if style and style.bgcolor
        }
        assert any(len(set(paint)) > 1 for paint in paints) == colour


@pytest.mark.slow
async def test_a_board_can_be_drawn_while_it_is_taken_down(monkeypatch, script):
    async with scene("result", (80, 24), monkeypatch, script) as (app, pilot):
        for part in "#side", "#board":
            await app.shown.query_one(part).remove()
            app.shown._draw()
        await pilot.pause()
        assert "MASTERMIND" in text_of(app) and "You win" not in text_of(app)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["start", "past-games", "race-remove", "race-terms", "how-to-play", "review"]
)
async def test_a_terminal_too_narrow_for_one_letter_ends_nothing(name, monkeypatch, script):
    async with scene(name, (80, 24), monkeypatch, script) as (app, pilot):
        before = await settled(app, pilot, name)
        for width in [*range(1, 13), 80]:
            await pilot.resize_terminal(width, 24)
            text_of(app)
        assert (await settled(app, pilot, name)).split()[-3:] == before.split()[-3:]
