"""The board's keys while the server is slow, or the game is taken up again."""

import pytest

from mastermind_client import events
from mastermind_client.plan import Plan
from mastermind_client.tui.board.controls import Controls
from mastermind_shared import protocol as p
from tests.client.flows import (
    BREAKER,
    URL,
    running,
)
from tests.client.states import state


async def test_a_guess_stays_in_sight_while_it_waits_and_comes_back_if_it_is_not_played(script):
    script(state("1111", "2222"))
    async with running(Plan("duel", "breaker", URL)) as flow:
        await flow.reach(lambda: flow.seat.need)
        controls = Controls(flow, None, lambda: None)
        for key in [*"4444", "enter"]:
            controls.press(key)
        flow.seat._link.hear(p.Error("storage", "nothing changed; try again", 1))
        assert flow.seat.guess_sent == "4444" and "Trying again each second" in flow.ui.notes
        flow.seat._link.hear(state("1111"))
        flow.seat._link.hear(p.Error("wrong_turn", "", 1))
        controls.catch_up()
        assert controls.draft.code() == "4444" and "4444 was not played" in controls.reply


async def test_a_guess_behind_an_unanswered_one_is_told_why_until_the_answer_comes(script):
    script(state())
    async with running(Plan("duel", "breaker", URL)) as flow:
        await flow.reach(lambda: flow.seat.need)
        controls = Controls(flow, None, lambda: None)
        for key in [*"1111", "enter"]:
            controls.press(key)
        flow.game.dropped = True
        for key in [*"2222", "enter"]:
            controls.press(key)
        assert controls.reply == "Your last move is still waiting for the server."
        flow.seat._link.hear(state("1111"))
        controls.catch_up()
        assert controls.reply == "The server has answered. Enter plays this row."
        assert controls.draft.code() == "2222"


async def test_half_a_row_and_the_pencil_marks_are_there_on_resuming(script):
    drafts = []
    for if_saved, keys in ("ignore", "!51*2"), ("resume", ""):
        script(state("1122"))
        async with running(BREAKER, if_saved) as flow:
            await flow.reach(lambda: flow.seat.need)
            controls = Controls(flow, pytest.fail, pytest.fail)
            controls.take_in(events.GameStarted())
            for key in keys:
                controls.press(key)
            drafts.append((controls.draft.layout, controls.draft.held, controls.draft.crossed))
    assert drafts[0] == drafts[1] == ((["1", "2", " ", " "], 2, 0), {0}, {"5"})
