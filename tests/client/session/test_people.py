"""A device's people, and games that follow them."""

import asyncio
import datetime

import pytest
from msgspec.structs import replace

from mastermind_client import Bot, reports
from mastermind_client.plan import Plan
from mastermind_client.session import commands, moved, orders, people, private_links
from mastermind_client.storage import history, preferences
from mastermind_client.storage.seats import all_seats, challenge_seats
from mastermind_shared import MastermindError
from tests.client.flows import HUGE, match, running, type_in
from tests.client.session.test_challenge import board_of, finish, trying
from tests.support.processes import PATIENCE, run

SILENT = "ws://127.0.0.1:1/ws"


def unnamed(url, *answers, **more):
    return running(Plan("attempt", server=url, name="Pat", **more), answers=answers)


async def test_no_try_begins_and_no_board_opens_until_the_device_knows_whose_it_is(url):
    async with unnamed(url, "Lee") as lee:
        begun = await board_of(lee)
    async with unnamed(url, 1, "Robin") as robin:  # The second option is someone else.
        attempt = await board_of(robin)
        assert "Who is playing?" in robin.ui.questions[0] and attempt.game.state.game != begun.game.state.game
    assert people.known() == ["Robin", "Lee"]
    async with unnamed(url, 1) as back:
        assert (await board_of(back)).game.state.game == begun.game.state.game
    async with unnamed(url, None) as onlooker:
        await onlooker.reach(lambda: onlooker.showing)
        assert onlooker.standings.players == 2 and not onlooker.own_line


async def test_a_turn_that_is_handed_over_and_cancelled_shows_nothing_of_the_last_person(url):
    async with trying(url, answers=[None]) as visit:
        await finish(visit)
        assert visit.shared_result.endswith(f"/?daily&date={visit.standings.date}")
        visit.take("someone else")
        await visit.reach(lambda: visit.showing)
        assert not visit.own_line and not visit.shared_result


async def test_yesterday_is_one_choice_away_and_leads_back(url):
    async with trying(url, answers=[0, 1]) as visit:
        await finish(visit)
        today = visit.standings.date
        for date in today - datetime.timedelta(days=1), today:
            visit.take("other codes")
            await visit.reach(lambda: visit.showing)
            assert visit.standings.date == date
        assert visit.own_line.name == "Bob"


async def test_a_saved_match_is_resumed_only_by_its_own_person(url):
    async with match(url) as (_, bob):
        game = bob.game.state.game
    async with running(Plan("duel", "breaker", url, name="Cy", name_given=True), "resume") as cy:
        await cy.reach(lambda: cy.game.waiting)
    async with running(Plan("duel", "breaker", url, name="Cy"), "resume", [None]) as asked:
        await asked.task
        assert not asked.game.state
    async with running(Plan("duel", "breaker", url, name="bob", name_given=True), "resume") as back:
        await back.reach(lambda: back.game.state)
        assert back.game.state.game == game


@pytest.mark.parametrize(
    ("stored_id", "named", "moves"),
    [("same", False, True), ("another", True, False), (None, True, True), (None, False, False)],
)
async def test_a_seat_follows_only_its_own_server(url, stored_id, named, moves):
    async with match(url):
        pass
    for file in all_seats():
        server = file.saved.server if stored_id == "same" else stored_id
        file.change(url=SILENT, server=server, plan=replace(file.saved.plan, server=SILENT))
    await moved.follow_to(url, named=named)
    assert [file.saved.url for file in all_seats()] == [url if moves else SILENT] * 2


async def test_a_private_link_takes_a_match_to_another_device(url, monkeypatch, tmp_path):
    async with match(url) as (_, bob):
        await type_in(bob, "/elsewhere")
        link = bob.ui.handed_over
        assert "/#seat=" in link
        monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "another"))
        launch = await private_links.take_up(link)
        with pytest.raises(MastermindError, match="goes on there"):
            await bob.task
        async with running(launch.plan, "resume") as there:
            await there.reach(lambda: there.can_play)
            assert there.plan.name == "Bob"
    for wrong, says in (link[:-1], "cut short"), (link[:-32] + "0" * 32, "is gone"):
        with pytest.raises(MastermindError, match=says):
            await private_links.take_up(wrong)


async def test_a_private_link_takes_a_set_challenge_along(url, monkeypatch, tmp_path):
    async with running(Plan("opener", "setter", url, name="Ann", name_given=True), answers=["1234"]) as ann:
        await ann.reach(lambda: ann.showing)
    link = private_links.link_to(challenge_seats()[0].saved, url)
    monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "another"))
    async with running((await private_links.take_up(link)).plan) as there:
        await there.reach(lambda: there.showing)
        assert there.standings.secret == "1234"


async def test_the_next_class_sends_the_last_one_home_until_it_asks_to_join(url):
    terms = {"server": url, "rules": HUGE, "rounds": 1}
    async with running(Plan("screen", **terms)) as host:
        await host.reach(lambda: host.game.race)
        async with running(Plan("racer", name="Ann", **terms), answers=[0]) as ann:
            await host.reach(lambda: commands.is_open(host, "start"))
            await type_in(host, "/start")
            await ann.reach(lambda: ann.can_play)
            ann.resign()
            await host.reach(lambda: commands.is_open(host, "dismiss"))
            await ann.reach(lambda: ann.game.race.phase == "over")
            assert not commands.is_open(ann, "dismiss")
            await type_in(host, "/start", "c")
            await ann.task
            assert "next class. Nobody broke a code" in ann.ui.questions[0]
        await host.reach(lambda: host.game.race.phase == "gathering")
        assert host.game.race.players == 0
        async with running(Plan("racer", name="Ann", **terms), "resume", [1]) as again:
            await host.reach(lambda: host.game.race.players)
            assert "next class" in again.ui.questions[0]


@pytest.mark.slow
async def test_a_device_follows_a_rename(server):
    async with unnamed(server.url, "Dna") as slip:
        await finish(slip)
    assert (await asyncio.to_thread(run, "mastermind-server", "rename", "Dna", "Dan")).returncode == 0
    async with unnamed(server.url, 0) as later:
        await later.reach(lambda: later.showing)
        assert later.own_line.name == "Dan" and people.known() == ["Dan"] and preferences.name() == "Dan"
    assert [game.name for game in history.records()[0]] == ["Dan"]


async def test_a_try_is_listed_and_reviewed_only_for_its_own_person(url, capsys):
    async with trying(url, name="Dan") as dan:
        await finish(dan)
    (tried,) = history.records()[0]
    game = tried.game
    for name, is_listed in ("Cat", False), ("dan", True), (None, True):
        reports.show_history(name)
        assert (game in capsys.readouterr().out) == is_listed
    with pytest.raises(MastermindError, match="no finished game"):
        reports.game_to_review(game, "Cat")
    ordinary = replace(tried, name="Ann", challenge=None)
    older = replace(tried, seat=None)
    assert history.seen_by("Ann", [ordinary, older, tried]) == [ordinary, older]
    assert history.seen_by("Cat", [ordinary, older, tried]) == [ordinary]


async def test_go_on_is_offered_only_for_a_code_that_was_begun(url):
    async with trying(url) as bob:
        await board_of(bob)
    (seat,) = challenge_seats()
    today = seat.saved.date
    assert people._described("Bob", [seat], today) == "Go on as Bob"
    assert "to finish the code of" in people._described("Bob", [seat], today + datetime.timedelta(days=1))
    seat.saved.terms = None
    assert people._described("Bob", [seat], today) == "Play as Bob"


async def test_a_private_link_brings_a_daily_try_with_its_room(url, monkeypatch, tmp_path):
    async with unnamed(url, "Lee", room="sales") as lee:
        await board_of(lee)
    link = private_links.link_to(challenge_seats()[0].saved, url)
    monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "another"))
    assert (await private_links.take_up(link)).plan.room == "sales"


async def test_a_private_link_takes_a_place_in_a_race_along(url, monkeypatch, tmp_path):
    async with running(Plan("racer", server=url, room="5b", name="Ann", rules=HUGE)) as ann:
        await ann.reach(lambda: ann.game.race)
        await type_in(ann, "/elsewhere")
        monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "another"))
        launch = await private_links.take_up(ann.ui.handed_over)
        with pytest.raises(MastermindError, match="goes on there"):
            await ann.task
        async with running(launch.plan, "resume") as there:
            await there.reach(lambda: there.game.race)
            assert (there.game.race.you.name, there.game.race.players, there.game.hosting) == ("Ann", 1, True)


async def test_a_place_that_a_lock_shuts_out_is_kept_for_when_it_is_lifted(url):
    plan = Plan("racer", server=url, name="Ann", name_given=True)
    async with running(Plan("screen", server=url)) as host:
        await host.reach(lambda: host.game.race)
        async with running(plan) as ann:
            await ann.reach(lambda: ann.game.race)
        async with running(replace(plan, name="Bob")) as bob:
            await bob.reach(lambda: bob.game.race and commands.is_open(host, "start"))
            await type_in(host, "/start")
            await bob.reach(lambda: bob.can_play)
            orders.finish(host)
            await host.reach(lambda: host.game.race.phase == "over")
            orders.start(host)  # Ann is away as this next race begins, so she is new to it.
            await host.reach(lambda: host.game.race.phase == "racing")
            await type_in(host, "/lock")
            await host.reach(lambda: host.game.race.locked)
            async with running(plan, "resume") as shut_out:
                with pytest.raises(MastermindError, match="locked"):
                    await asyncio.wait_for(shut_out.task, PATIENCE)
            await type_in(host, "/unlock")
            await host.reach(lambda: not host.game.race.locked)
            async with running(plan, "resume") as back:
                await back.reach(lambda: "back in your race as Ann" in back.ui.notes)


async def test_a_bot_that_is_dismissed_stops_and_says_why(url):
    async with running(Plan("screen", server=url, rules=HUGE, rounds=1)) as host:
        await host.reach(lambda: host.game.race)
        async with running(Plan("racer", server=url, name="Ann"), answers=[0]) as ann:
            await host.reach(lambda: commands.is_open(host, "start"))
            await type_in(host, "/start")
            await ann.reach(lambda: ann.can_play)
            ann.resign()
            await host.reach(lambda: commands.is_open(host, "dismiss"))
            racing = asyncio.create_task(Bot().race(url))
            ranked = host.game.race
            await host.reach(lambda: host.game.race != ranked)
            await type_in(host, "/start", "c")
            with pytest.raises(MastermindError, match="next"):
                await asyncio.wait_for(racing, PATIENCE)
