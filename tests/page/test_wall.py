"""Watching games: the wall of a room's, and one alone."""

import pytest
from playwright.sync_api import expect

from tests.page.checks import CUT_NAMES, fits
from tests.support.browser import press, says, scan
from tests.support.processes import eventually
from tests.support.racing import HUGE
from tests.support.sockets import pair

pytestmark = pytest.mark.slow


def test_games_come_and_go_on_the_wall_with_nobody_touching_it(visit, server, connect):
    visit.device.clock.install()
    wall = visit("?watch&room=den", 1280, 720)
    says(wall, "No game is being played", ".vacant")
    assert scan(wall) == f"{visit.origin}/?room=den"
    tiles = wall.locator("#games li")
    pair(connect, server.url)
    setter, breaker, game = pair(connect, server.url, room="den", games=2)
    expect(tiles).to_have_count(1)
    breaker.send("guess", game=game, turn=1, code="1122")
    says(wall, "Guess 1: 1 1 2 2. 1 in the right place, 1 in a wrong place.", "#games")
    says(wall, "????", "#games .secret")
    breaker.send("guess", game=game, turn=2, code="1234")
    says(wall, "Bob needed 2 guesses.", "#games")
    for player in setter, breaker:
        player.send("ready", game=game)
    says(wall, "Bob is choosing", "#games")
    for _ in range(12):
        pair(connect, server.url, room="den", clock=3600)
    expect(tiles).to_have_count(12)
    says(wall, "and 1 more game", ".tip")
    fits(wall)
    setter.send("leave")
    says(wall, "Bob wins: Ann left.", "#games")
    wall.clock.fast_forward(11_000)
    expect(wall.locator(".finished")).to_have_count(0)
    expect(tiles).to_have_count(12)
    wall.reload()
    expect(tiles).to_have_count(12)
    tiles.first.get_by_role("button").press("Enter")
    says(wall, "guess 1 of", "#status")
    wall.go_back()
    expect(tiles).to_have_count(12)


def test_a_wall_left_alone_through_a_hundred_games_shows_the_live_ones(visit, server, connect):
    def solos(count, name):
        players = [connect(server.url) for _ in range(count)]
        for player in players:
            player.send("play", role="breaker", opponent="computer", name=name).until("state")
        return players

    wall = visit("?watch", 1280, 720)
    for batch in range(6):
        players = solos(12, f"Solo{batch}") + [
            each for _ in range(4) for each in pair(connect, server.url)[:2]
        ]
        says(wall, f"Solo{batch}", "#games")
        for player in players:
            player.close()
    solos(14, "Live")
    setter, breaker = connect(server.url), connect(server.url)
    setter.send("play", role="setter", name="Jennifer B", games=2).until("waiting")
    breaker.send("play", role="breaker", name="Mohammed A")
    names = wall.locator("#games button")
    eventually(
        lambda: sorted(names.all_text_contents()) == ["Live"] * 11 + ["Mohammed A"],
        names.all_text_contents,
    )
    assert wall.evaluate(CUT_NAMES) == []


def test_a_game_opened_from_the_wall_goes_back_to_it_after_its_end(visit, server, connect):
    visit.device.clock.install()
    _, breaker, game = pair(connect, server.url)
    wall = visit("?watch", 1280, 720)
    wall.locator("#games button").press("Enter")
    says(wall, "guess 1 of", "#status")
    breaker.send("guess", game=game, turn=1, code="1234")
    says(wall, "Bob needed 1 guess.")
    wall.clock.fast_forward(11_000)
    says(wall, "Live games")


def test_a_link_to_one_game_watches_it(visit, server, connect):
    _, breaker, game = pair(connect, server.url, room="den")
    page = visit(f"?watch={game}&room=den")
    says(page, "Bob: guess 1")
    breaker.send("guess", game=game, turn=1, code="1234")
    says(page, "Bob needed 1 guess.")
    says(visit("?watch=nosuchgame"), "no such game", "#trouble")


def test_a_solo_game_in_play_takes_the_place_of_an_idle_one(visit, server, connect):
    def solo(name):
        player = connect(server.url).send("play", role="breaker", opponent="computer", name=name, rules=HUGE)
        return player, player.until("state")["game"]

    visit.device.clock.install()
    live, game = solo("Live")
    for number in range(12):
        solo(f"Idle {number}")
    wall = visit("?watch", 1280, 720)
    names = wall.locator("#games button")
    expect(names).to_have_count(12)
    before = names.all_text_contents()
    live.send("guess", game=game, turn=1, code="11223344").until("marked")
    wall.clock.fast_forward(16_000)
    expect(names).to_have_text(["Live" if name == "Idle 0" else name for name in before])


def test_a_spectator_of_a_private_game_is_still_watching_after_a_reload(visit, server, connect):
    setter, breaker, game = pair(connect, server.url, room="den")
    press(page := visit("?role=breaker&room=den"), "Watch it")
    says(page, "Bob: guess 1")
    breaker.send("guess", game=game, turn=1, code="1234").send("ready", game=game).until("over")
    setter.send("ready", game=game)
    says(page, "Bob is choosing")
    page.reload()
    says(page, "Bob is choosing")
