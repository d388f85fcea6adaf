"""The start screen."""

import datetime

import pytest

from mastermind_client.plan import Plan, Terms
from mastermind_client.storage import preferences
from mastermind_client.storage.seats import SeatFile
from mastermind_client.tui.start import menu
from mastermind_shared import Rules
from mastermind_shared.rules import RuleChoices
from tests.client.boards import playing, screen


def test_many_saved_games_are_folded_away():
    seats = [SeatFile.new(Plan("solo"), None) for _ in range(5)]
    folded, unfolded = (list(menu.entries(Plan("duel"), seats, {}, "", every)) for every in (False, True))
    assert [entry.label for entry in folded[3:5]] == ["3 more saved games", "Play"] and unfolded[
        6
    ].label == "Play"


async def test_a_persons_own_games_come_first_and_anothers_opens_only_after_asking():
    for name in "Dan", "Cat", "Cat", "Cat":
        seat = SeatFile.new(Plan("solo", "breaker", name=name), None)
        seat.saved.url = "ws://127.0.0.1:1/ws"
        seat.saved.terms = Terms(Rules.of(), 1, 0)
        seat.save()
        seat.release()
    async with playing(Plan("duel", name="Cat"), start_screen=True) as pilot:
        await pilot.see("Cat: Against")
        start = pilot.app.screen
        await pilot.press("tab", "end", "ctrl+u", *"Dan", "escape")
        await pilot.see("Dan: Against")
        assert start.query_one("OptionList").highlighted == 1
        await pilot.pick("Cat: Against")
        await pilot.see("This is Cat's game")
        await pilot.press("enter")
        await pilot.see("Dan: Against")
        assert pilot.app.screen is start


async def test_a_range_of_symbols_can_be_typed_in_the_form():
    async with playing(Plan("duel", games=2), start_screen=True) as pilot:
        await pilot.see("Symbols")
        pilot.app.screen.query_one("#symbols").focus()
        await pilot.press("end", "ctrl+u", *"0-9", "escape")
        await pilot.see("10,000 possible codes")


def test_the_start_screen_has_eight_fixed_entries():
    assert sum(entry.does is not None for entry in menu.entries(Plan("duel"), [], {}, "", False)) == 8


@pytest.mark.slow
async def test_from_the_start_screen_to_a_hint_a_review_and_another_game():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("More ways to play")
        await pilot.press("right")
        await pilot.see("r   y   g   c   p   o")
        await pilot.press("enter")
        await pilot.see("guess 1 of 15")
        assert all(f"│   {turn:2}" in screen(pilot.app) for turn in range(1, 16)) and "OK" in screen(
            pilot.app
        )
        await pilot.press("?")
        await pilot.see("Try rryg")
        await pilot.press("enter")
        await pilot.see(" 1   r   r   y   g")
        if pilot.app.shown.flow.seat.need == "guess":  # unless the hint was lucky
            await pilot.press("ctrl+r")
            await pilot.see("Resign this game?")
            await pilot.press("enter")
        await pilot.see("Play again?")
        await pilot.press("r")
        await pilot.see("Figures")
        await pilot.press("escape")
        await pilot.see("Continue")
        await pilot.press("enter")
        await pilot.see("guess 1 of 15")


@pytest.mark.slow
async def test_the_start_screen_joins_who_is_waiting_and_offers_the_game_back(server, opponent):
    setter = opponent("setter", games=2, rules={"preset": "kata"})
    async with playing(Plan("duel", server=server.url, games=4), start_screen=True) as pilot:
        await pilot.pick("Join [/]")
        await pilot.see("kata · game 1 of 2")
        await pilot.press("escape")
        await pilot.pick("Step away")
        await pilot.see("Your seat is held")
        await pilot.see("Watch [/]")
        await pilot.press("enter")
        await pilot.see("Resuming your saved game")
        await pilot.press("escape")
        await pilot.pick("Step away")
        await pilot.see("Give up")
        await pilot.press("delete")
        await pilot.see("counts as lost")
        await pilot.press("enter")
        await pilot.see("Your saved game is given up")
        await pilot.see("More ways to play")
        assert setter.until("over")["outcome"] == "abandoned" and "Resume" not in screen(pilot.app)
        await pilot.pick("Past games")
        await pilot.pick("lost  against")
        await pilot.see("nothing to review")
        await pilot.press("escape")
        await pilot.see("Past games: Enter")
        await pilot.press("tab")
        await pilot.see("kata, as the breaker")


@pytest.mark.slow
async def test_the_form_is_checked_used_and_remembered():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.see("no server found")
        await pilot.press("tab", *"Zoë q", "down", "down", "right", "down", "down", *"a b", "enter", "enter")
        await pilot.see("'a b' is not a server address")
        await pilot.press(
            "tab", *["down"] * 4, "backspace", *["down"] * 2, "left", "down", "down", "right", "escape"
        )
        await pilot.see("7,776 possible codes")
        await pilot.press("enter")
        await pilot.see("Zoë q (you)")
        await pilot.see("5 of 1-6")
        await pilot.press("escape")
        await pilot.see("More ways to play")
        assert "Resume" not in screen(pilot.app)  # no move was made
    assert preferences.recall() == Plan(
        "duel", name="Zoë q", rules=RuleChoices(pegs=5), games=1, clock=3600, level="fair"
    )


async def test_a_question_points_at_its_choice_and_looking_again_says_so():
    async with playing(Plan("duel"), start_screen=True) as pilot:
        await pilot.pick("Open a race")
        await pilot.see("▶ Look again")
        assert "--serve" not in screen(pilot.app) and "Lookin" not in screen(pilot.app)
        await pilot.press("enter")
        await pilot.see("Looked again")
        await pilot.press("down")
        await pilot.see("▶ Host the race")
        await pilot.press("1", "enter")
        await pilot.see("Choose with")
        assert "▶" not in screen(pilot.app)
        await pilot.press("escape")
        await pilot.see("Your game")
        assert "No server found" in screen(pilot.app) and "--serve" not in screen(pilot.app)


async def test_a_bad_field_of_the_form_does_not_cost_the_others_their_changes():
    async with playing(Plan("duel", name="Ann"), start_screen=True) as pilot:
        await pilot.see("esc Quit")
        pilot.app.screen.query_one("#name").value = "x" * 33
        assert "Computer " not in screen(pilot.app)
        pilot.app.screen.query_one("#more").focus()
        await pilot.press("right")
        await pilot.see("fair breaker")
        pilot.app.screen.query_one("#level").focus()
        await pilot.press("right")
        await pilot.see("perfect")
        await pilot.pause()
        assert "Quit" not in screen(pilot.app)
    assert (preferences.recall().name, preferences.recall().level) == ("Ann", "perfect")


@pytest.mark.slow
async def test_giving_up_on_the_way_out_shows_the_result_and_the_secret(server, opponent):
    ann = opponent("setter")
    async with playing(Plan("duel", server=server.url), start_screen=True) as pilot:
        await pilot.pick("More ways")
        await pilot.pick("Take turns")
        await pilot.see("is choosing")
        ann.send("secret", game=ann.until("state")["game"], code="1234")
        await pilot.see("Your move")
        await pilot.press("escape")
        await pilot.pick("Resign")
        await pilot.see("You resigned, which counts as 13. The secret was 1234.")


@pytest.mark.parametrize(
    ("hour", "days_ago", "hidden"), [(0, 1, False), (1, 1, True), (0, 2, True), (23, 0, False)]
)
def test_a_daily_try_is_offered_for_as_long_as_it_can_score(hour, days_ago, hidden):
    now = datetime.datetime(2026, 12, 30, hour, 30)
    saved = SeatFile.new(Plan("attempt"), None).saved
    saved.date = now.date() - datetime.timedelta(days=days_ago)
    assert menu.is_overnight(saved, now) == hidden
