"""A visit to a challenge or the daily code, against a real server."""

import datetime
import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from mastermind_client.net.link import ask_once
from mastermind_client.plan import Plan
from mastermind_client.session import awaited, commands
from mastermind_client.storage import files, history
from mastermind_client.storage.seats import challenge_seats
from mastermind_client.text import challenges
from mastermind_client.tui.challenge import drawing
from mastermind_shared import MastermindError, Row
from mastermind_shared.protocol import Error, Results, Standings
from tests.client.boards import playing
from tests.client.flows import running


def trying(url, challenge=None, name="Bob", **more):
    return running(Plan("attempt", server=url, challenge=challenge, name=name, name_given=True), **more)


async def board_of(visit):
    await visit.reach(lambda: visit.ui.in_front and visit.ui.in_front.game.state)
    return visit.ui.in_front


async def play(visit, *guesses):
    attempt = await board_of(visit)
    for guess in guesses:
        attempt.play(guess)
        await visit.reach(lambda: attempt.seat.need)
    return attempt


async def finish(visit, *guesses):
    """Gives up unless these guesses break the code, and goes on to the standings."""
    attempt = await play(visit, *guesses)
    if attempt.can_play:
        attempt.resign()
    await visit.reach(lambda: attempt.can_go_on)
    attempt.go_on()
    await visit.reach(lambda: visit.showing)
    return attempt


@pytest.fixture
async def challenge(url):
    """Ann has set 1234 on this device."""
    plan = Plan("opener", "setter", url, name="Ann", name_given=True)
    async with running(plan, answers=["1234"]) as ann:
        await ann.reach(lambda: ann.showing)
        assert list(ann.ways) == ["someone else", "challenge", "other codes"]
        return ann.standings.challenge


@pytest.mark.parametrize(
    ("settled", "room", "returns"), [(False, "", True), (True, "", False), (False, "den", False)]
)
async def test_the_daily_code_returns_to_a_game_begun_before_midnight_while_it_can_score(
    url, challenge, tmp_path, settled, room, returns
):
    async with trying(url, challenge) as evening:
        begun = await play(evening, "1122")
    # To the client, yesterday's code is an attempt at another challenge, with a date.
    file = challenge_seats()[0]
    file.saved.date = datetime.date.today() - datetime.timedelta(days=1)
    file.saved.played = time.time() - (60 if settled else 6 * 3600)
    file.save()
    if settled:
        settle(tmp_path)
    async with running(Plan("attempt", server=url, room=room, name="Bob", name_given=True)) as after_midnight:
        attempt = await board_of(after_midnight)
        assert (attempt.game.state.game == begun.game.state.game) == returns
        if returns:
            await finish(after_midnight, "1234")
            assert (after_midnight.standings.challenge, after_midnight.own_line.points) == (challenge, 11)


async def test_a_finished_try_leads_to_the_standings_and_to_no_second_one(url, challenge):
    async with trying(url, challenge) as bob:
        await finish(bob, "1234")
    async with trying(url, challenge, name="BOB") as again:
        await again.reach(lambda: again.showing)
        assert again.own_line.status == "broken" and again.can_see_codes and "play" not in again.ways


async def test_each_person_on_a_device_has_their_own_try_and_the_setter_has_none(url, challenge):
    async with trying(url, challenge, answers=[1, "Cy", 1]) as visit:
        await finish(visit, "1122", "1234")
        visit.take("someone else")
        await finish(visit, "1234")
        assert (visit.own_line.name, visit.own_line.points) == ("Cy", 12)
        visit.take("someone else")
        await visit.reach(lambda: visit.showing)
        assert visit.own_line is None and visit.standings.secret == "1234" and visit.standings.players == 2


async def test_a_name_that_has_tried_elsewhere_keeps_no_seat_and_shares_no_result(
    url, challenge, monkeypatch, tmp_path
):
    async with trying(url, challenge) as bob:
        await finish(bob, "1234")
    monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "another"))
    async with trying(url, challenge) as other:
        await other.reach(lambda: other.showing)
        assert other.standings.you.name == "Bob" and not other.shared_result and not challenge_seats()
        assert other.ways["play"] == "Try it under another name"


async def test_a_wall_offers_nothing_and_has_no_secret_even_on_the_setters_device(url, challenge):
    async with running(Plan("wall", server=url, challenge=challenge)) as wall:
        await wall.reach(lambda: wall.showing)
        assert not wall.ways and not wall.can_see_codes and not wall.standings.secret


async def test_a_second_try_on_a_device_says_whom_it_came_after(url, challenge):
    async with trying(url, challenge, name="zz", answers=[1, "Dan"]) as visit:
        await finish(visit)
        assert visit.own_line.after == "Ann"
        visit.take("someone else")
        await finish(visit, "1234")
        assert "Dan: 12 points  ●●●●  (after zz, on one device)" in next(challenges.table(visit.standings, 5))


def settle(tmp_path):
    with closing(sqlite3.connect(tmp_path / "server/store.sqlite3")) as db, db:
        db.execute("UPDATE challenges SET settled = 1 WHERE date IS NULL")


@pytest.mark.parametrize("looks_at", ["that challenge", "the daily code"])
async def test_someone_who_failed_gets_the_secret_once_it_has_settled(url, challenge, tmp_path, looks_at):
    async with trying(url, challenge) as bob:
        attempt = await finish(bob, "1122")
        assert not commands.is_open(attempt, "review") and history.records()[0][0].sealed
        assert not attempt.cheated and bob.news == [
            "You can see the secret in 7 days, once nobody can score with it."
        ]
    async with trying(url, challenge, name="Cy") as cy:  # Breaking it on the same device shows Bob nothing.
        await finish(cy, "1234")
    assert [game.secret for game in history.records()[0]] == [None, "1234"]
    settle(tmp_path)
    for times_told in 1, 0:
        async with trying(url, challenge if looks_at == "that challenge" else None) as later:
            await later.reach(lambda: later.showing or (later.ui.in_front and later.ui.in_front.game.state))
            told = later.ui.in_front.ui.notes if later.ui.in_front else " ".join(later.news)
            assert told.count("which Bob did not break, was 1234.") == times_told and not later.cheated
    assert [game.secret for game in history.records()[0]] == ["1234", "1234"]


@pytest.mark.parametrize(
    ("lie", "says"), [({"salt": "00"}, "commitment"), ({"marks": (0, 0)}, "the marks in row 1 are wrong")]
)
async def test_a_secret_that_comes_later_is_checked_too(url, challenge, tmp_path, lie, says):
    async with trying(url, challenge) as bob:
        await finish(bob, "1122")
    settle(tmp_path)
    standings = await ask_once(url, Results(challenge), Standings)
    (record,), _ = history.records()
    if "marks" in lie:
        files.write(
            files.folder("history") / f"{record.game}-breaker.json",
            replace(record, rows=(Row("1122", 0, 0),)),
        )
    else:
        standings = replace(standings, **lie)
    revealed = awaited.collect(challenge_seats()[0], standings)
    assert revealed.cheated and says in revealed.said and not history.records()[0][0].secret


async def test_the_start_screen_fetches_a_secret_that_has_settled(url, challenge, tmp_path):
    async with trying(url, challenge) as bob:
        await finish(bob, "1122")
    settle(tmp_path)
    async with playing(Plan("duel", server=url, name="Bob"), start_screen=True) as pilot:
        await pilot.see("which Bob did not break, was 1234.")
    assert not history.records()[0][0].sealed


async def test_marks_that_are_withheld_are_shown_as_a_count(url, challenge):
    async with trying(url, challenge) as bob:
        await finish(bob, "1122", "1234")
    async with running(Plan("wall", server=url, challenge=challenge)) as wall:
        await wall.reach(lambda: wall.showing)
        assert "Bob: 11 points  2 guesses" in next(challenges.table(wall.standings, 5))
        assert "11  ■■ 2 guesses" in drawing.tables(wall.standings, 60, None).plain


@pytest.mark.parametrize("interactive", [True, False])
async def test_a_limit_on_tries_is_told_and_not_tried_again(url, challenge, script, interactive):
    script(Error("too_fast", "too many tries have been started", id=0, retry_after=1800))
    async with trying(url, challenge) as bob:
        bob.ui.interactive = interactive
        if interactive:
            await bob.reach(lambda: bob.showing)
            assert bob.news == ["Too many tries have been started."] and bob.ways["play"] == "Try it"
        else:
            with pytest.raises(MastermindError, match="too many tries"):
                await bob.task
    assert [file.saved.plan.kind for file in challenge_seats()] == ["opener"]


async def test_a_rooms_try_that_is_resumed_by_its_id_still_names_and_links_its_room(url):
    async with running(Plan("attempt", server=url, room="den", name="Bob", name_given=True)) as first:
        await board_of(first)
    saved = challenge_seats()[0].saved
    async with trying(url, saved.plan.challenge) as resumed:
        await finish(resumed)
        assert resumed.standings.room == "den"
        assert "in room den" in resumed.shared_result
        assert resumed.shared_result.endswith(f"?daily=den&date={saved.date}")
