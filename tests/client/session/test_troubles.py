"""What a player is told when a server refuses them, or goes back on a game."""

import asyncio

import pytest
from msgspec.structs import replace

from mastermind_client import events
from mastermind_client.game_state import GameState
from mastermind_client.net.exchange import Exchange
from mastermind_client.plan import Plan
from mastermind_client.session.session import Session
from mastermind_client.storage import history
from mastermind_client.storage.seats import free_seats
from mastermind_client.text import words
from mastermind_client.tui.board.controls import Controls
from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from tests.client.session.test_session import Front, running
from tests.client.states import race, state

URL = "ws://192.0.2.20:1296/ws"  # never dialled
RACER = Plan("racer", server=URL)


@pytest.fixture
def script(monkeypatch):
    """The messages that each new link receives, through a real exchange."""
    scripts = []

    class Scripted:
        def __init__(self, url, greeting, receive, patience):
            self.url, self.receive, self.exchange = url, receive, Exchange(url, greeting)
            self.send = self.exchange.send

        unanswered = property(lambda self: self.exchange.unanswered)

        def hear(self, message):
            self.exchange.receive(message)
            self.receive(message)

        async def run(self):
            for message in scripts.pop(0):
                self.hear(message)
            await asyncio.Future()

    monkeypatch.setattr("mastermind_client.session.seating.Link", Scripted)
    return lambda *messages: scripts.append(messages)


@pytest.mark.parametrize(
    ("messages", "told"),
    [
        ([p.Error("bad_message", "that is not a request", 0)], "needs upgrading"),
        ([p.Error("race_full", "this race is full", 0)], "this race is full"),
        ([race("between", 2, 0), p.Error("removed", "the host has removed you")], "has removed you"),
        ([race("between", 2, 0), p.Error("unknown_token", "")], "this race has closed"),
    ],
)
async def test_a_race_that_ends_for_this_entrant_says_why_and_keeps_no_seat(script, messages, told):
    script(*messages)
    session = Session(RACER, "ignore", Front())
    with pytest.raises(MastermindError, match=told):
        await session.run()
    assert not any(seat.unfinished for seat in free_seats()) and not session.parting_words


@pytest.mark.parametrize(("secret", "cheated"), [("3632", False), ("3633", True)])
async def test_a_races_game_is_checked_and_recorded_only_when_its_secret_is_shown(script, secret, cheated):
    won = state("1122", "3632", race="r1", match=p.MatchStatus(2, 3, False))
    script(race("racing", 2, 0), replace(won, secret=None, salt=None))
    async with running(RACER) as session:
        await session.reach(lambda: session.game.state)
        assert not session.cheated and not history.records()[0] and not session.can("review")
        session._link.hear(replace(won, secret=secret))
        assert session.cheated == cheated and len(history.records()[0]) == 1 and session.can("review")


def test_an_order_is_sent_again_until_the_race_shows_it_obeyed():
    racing, between = race("racing", 3), race("between", 3)
    for order, before, after in [
        (p.Start("r1", 3), between, replace(racing, round=3)),
        (p.Start("r1", 4), race("over", 3), replace(racing, race="r2", round=1)),
        (p.Stop("r1", 2), racing, between),
        (p.Remove("r1", "e2"), racing, race("racing", 2)),
    ]:
        exchange = Exchange(URL, p.Resume("a" * 32))
        exchange.send(order)
        assert exchange.receive(before) == [replace(order, id=1)]
        exchange.start_again()
        assert exchange.receive(after) == exchange.unanswered == []


def test_rows_that_a_server_goes_back_on_are_an_event():
    game = GameState()
    game.apply(state("1111", "2222", "3333"))
    assert game.apply(state("1111", "4444")) == [events.RowsLost(1), events.RowsMarked(1)]
    assert game.apply(state("1111")) == [events.RowsLost(1)]


async def test_a_guess_stays_in_sight_while_it_waits_and_comes_back_if_it_is_not_played(script):
    script(state("1111", "2222"))
    async with running(Plan("duel", "breaker", URL)) as session:
        await session.reach(lambda: session.need)
        controls = Controls(session, None, lambda: None)
        for key in [*"4444", "enter"]:
            controls.press(key)
        session._link.hear(p.Error("storage", "nothing changed; try again", 1))
        assert session.guess_sent == "4444" and "Trying again each second" in session.front.notes
        session._link.hear(state("1111"))
        session._link.hear(p.Error("wrong_turn", "", 1))
        controls.catch_up()
        assert controls.draft.code() == "4444" and "4444 was not played" in controls.reply


async def test_a_watcher_whose_game_is_gone_is_told_so_and_follows_the_next(script, monkeypatch):
    games = ["g1", "g2"]

    async def pick_game(front, url, room):
        return games.pop(0)

    monkeypatch.setattr("mastermind_client.session.seating.pick_game", pick_game)
    script(state(role="spectator"), p.Error("unknown_game", "a private one needs its room", 0))
    script(state(role="spectator", game="g2"))
    async with running(Plan("watch", server=URL)) as session:
        await session.reach(lambda: session.game.state and session.game.state.game == "g2")
        assert "no longer has the game" in session.front.notes and "private" not in session.front.notes


async def test_a_guess_behind_an_unanswered_one_is_told_why_until_the_answer_comes(script):
    script(state())
    async with running(Plan("duel", "breaker", URL)) as session:
        await session.reach(lambda: session.need)
        controls = Controls(session, None, lambda: None)
        for key in [*"1111", "enter"]:
            controls.press(key)
        session.game.dropped = True
        for key in [*"2222", "enter"]:
            controls.press(key)
        assert controls.reply == "Your last move is still waiting for the server."
        session._link.hear(state("1111"))
        controls.catch_up()
        assert controls.reply == "The server has answered. Enter plays this row."
        assert controls.draft.code() == "2222"


@pytest.mark.parametrize("standings_first", [True, False])
async def test_a_rounds_record_gets_its_place_in_either_order(script, standings_first):
    ending = [race("between", 60, 51), state("3632", race="r1", match=p.MatchStatus(2, 3, False))]
    script(race("racing", 60, 40), *(ending if standings_first else ending[::-1]))
    async with running(RACER) as session:
        await session.reach(lambda: session.game.state and session.game.race.phase == "between")
    assert [game.standing for game in history.records()[0]] == [history.Standing("lunch", 2, 3, 52, 60)]


BREAKER = Plan("duel", "breaker", URL)
GAME_2 = {"game": "g2", "match": p.MatchStatus(2, 2, False)}
RESIGNED = {"phase": "over", "outcome": "resigned", "match": p.MatchStatus(1, 2, False)}


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        ([state("1111"), p.Marked("g1", 2, "2222", 1, 0)], state("1111"), "gone back to guess 2"),
        ([state("1111"), state(**GAME_2)], state("1111"), "gone back to an earlier game"),
        ([state("1111"), state("1111", **RESIGNED)], state("1111"), "gone back to guess 2"),
        ([state("1111")], state("1111"), None),
        ([state("1111")], state("1111", "2222"), None),
        ([state("1111")], state(**GAME_2), None),
    ],
)
async def test_a_returning_player_is_told_if_the_server_has_gone_back(script, before, after, told):
    script(*before)
    script(after)
    for if_saved in "ignore", "resume":
        async with running(BREAKER, if_saved) as session:
            await session.reach(lambda: session.game.state)
    assert told in session.front.notes if told else "gone back" not in session.front.notes


@pytest.mark.parametrize(
    ("messages", "detail"),
    [
        ([state()], "classic; breaking, no guess yet"),
        ([state(), p.Marked("g1", 1, "1122", 1, 0)], "classic; breaking, guess 1 was 1122"),
        ([state("1122", "3344", role="setter")], "classic; setting, guess 2 was 3344"),
    ],
)
async def test_a_saved_game_shows_its_side_and_last_guess(script, messages, detail):
    script(*messages)
    async with running(BREAKER) as session:
        await session.reach(lambda: session.game.state)
    assert [words.saved_game_detail(seat.saved) for seat in free_seats()] == [detail]


async def test_a_guess_that_arrives_after_the_round_has_ended_is_accounted_for(script):
    script(race("racing", 2, 0), state(race="r1"))
    async with running(RACER) as session:
        await session.reach(lambda: session.need)
        session.play("3632")
        session._link.hear(state(race="r1", phase="over", outcome="timeout"))
    assert "3632 did not count: time was up" in session.front.notes


async def test_half_a_row_and_the_pencil_marks_are_there_on_resuming(script):
    drafts = []
    for if_saved, keys in ("ignore", "!51*2"), ("resume", ""):
        script(state("1122"))
        async with running(BREAKER, if_saved) as session:
            await session.reach(lambda: session.need)
            controls = Controls(session, pytest.fail, pytest.fail)
            controls.take_in(events.GameStarted())
            for key in keys:
                controls.press(key)
            drafts.append((controls.draft.layout, controls.draft.held, controls.draft.crossed))
    assert drafts[0] == drafts[1] == ((["1", "2", " ", " "], 2, 0), {0}, {"5"})
