"""Races in line mode and for bots, through the real commands."""

import asyncio
import json
import shutil
import signal

import pytest

from mastermind_client import Bot
from mastermind_client.storage import history
from mastermind_client.storage.seats import free_seats
from mastermind_shared import MastermindError, Row, Rules, mark
from tests.support.processes import eventually, free_port, run

TINY = "--pegs", "2", "--symbols", "12", "--turns", "4"
ALL = "11", "12", "21", "22"
HUGE = "--pegs", "8", "--symbols", "1234567890"  # so that no guess wins by luck


class Thorough(Bot):
    def guess(self, rules, rows):
        return next(code for code in ALL if all(mark(code, row.code) == row.marks for row in rows))


@pytest.fixture
def racer(spawn, server):
    return lambda name, *flags: spawn(
        "mastermind-client", "--race", "lunch", "--server", server.url, "--name", name, *flags
    )


def test_a_whole_race_between_two_pipes(racer, server, spawn, home):
    ann = racer("Ann", *TINY)
    ann.expect("You have opened a new race, lunch")
    link = ann.expect(r"open (http\S+\?race=lunch)")[1]
    bob = spawn("mastermind-client", "--server", link, "--name", "Ann", "--rounds", "9")
    bob.expect("(?s)override yours.*You are Ann 2 in race lunch")
    bob.type("/start", "/hint", "/resign", "/resign").expect("Only the host can do that, and the host is Ann")
    ann.type("/rounds 2", "/clock x", "/start", *ALL, "/start", *ALL)
    assert ann.finish() == bob.finish() == 0
    assert "no hints in a race" in bob.output and "Ann wins the race." in bob.output
    assert "takes a whole number" in ann.output and "You win the race!" in ann.output
    for player in ann, bob:
        assert player.output.count("Verified") == player.output.count("tandings:") == 2
    games = history.records()[0]
    assert sorted(game.outcome for game in games) == ["broken", "broken", "resigned", "resigned"]
    assert all(game.race and game.secret and not game.match for game in games)
    assert not list(home.glob("seats/*.json"))


@pytest.mark.slow
@pytest.mark.parametrize("clock", ["0", "600"])
def test_a_piped_start_waits_for_the_round_to_end_and_so_does_the_guess_behind_it(
    racer, connect, server, clock
):
    ann = racer("Ann", *HUGE, "--rounds", "2", "--clock", clock, "--turns", "1" if clock == "600" else "9")
    ann.expect("opened a new race")
    rival = connect(server.url).send("enter", room="lunch", name="Bob")
    ann.expect("2 players")
    ann.type("/start", "11111111", "/start", "22222222", "/stop")
    ann.expect(
        "You ran out of turns" if clock == "600" else "(?s)no clock would end this round.*You resigned"
    )
    rival.send("resign", game=rival.until("state")["game"])
    assert ann.finish() == 0 and "still being played" not in ann.output
    rounds = {game.standing.round: [row.code for row in game.rows] for game in history.records()[0]}
    assert rounds == {1: ["11111111"], 2: ["22222222"]}


@pytest.mark.slow
def test_a_seat_is_resumed_and_then_removed(racer, home):
    screen = racer("Wall", "--screen", *HUGE)
    screen.expect("opened a new race")
    bob = racer("Bob")
    screen.type("/start")
    bob.type("11111111").expect(" 1. 11111111")
    assert bob.finish() == 0 and "Your place is held" in bob.output and not history.records()[0]
    assert {json.loads(path.read_text())["version"] for path in home.glob("seats/*.json")} == {3}
    bob = racer("Bob", "--resume")
    bob.expect("(?s)back in your race.* 1. 11111111")
    screen.type("/remove Cy", "/remove bob").expect("Nobody in the standings is called Cy")
    bob.expect("the host has removed you")
    assert bob.finish() == 1 and "held" not in bob.output
    assert not any(seat.unfinished for seat in free_seats())


@pytest.mark.slow
def test_a_race_outlives_its_server_and_stop_ends_a_round(racer, server):
    ann = racer("Ann", *HUGE, "--rounds", "1")
    ann.type("/start", "11111111").expect(" 1. 11111111")
    server.close()
    ann.expect("Reconnecting")
    server.start()
    ann.type("22222222", "/stop").expect("(?s) 2. 22222222.*The round ended first.*nobody wins")
    assert ann.finish() == 0 and len(history.records()[0][0].rows) == 2


@pytest.mark.slow
def test_new_leaves_a_saved_race_and_a_closed_one_is_said_to_be(racer, server, home):
    ann = racer("Ann")
    ann.expect("opened a new race")
    ann.finish(signal.SIGINT)
    ann = racer("Ann", "--new")
    ann.expect("(?s)You have left your saved race.*opened a new race")
    ann.finish(signal.SIGINT)
    server.close()
    shutil.rmtree(home / "server")
    server.start()
    racer("Ann", "--resume").expect("(?s)Your race has closed.*opened a new race")


@pytest.mark.slow
def test_someone_who_comes_back_to_the_podium_has_their_own_line(server, connect, terminal):
    host = connect(server.url).send("enter", playing=False, rounds=1, rules={"pegs": 8})
    race, flags = host.until("race")["race"], ("--race", "--plain", "--name", "Ann", "--server", server.url)
    ann = terminal("mastermind-client", *flags)
    ann.expect("to start")
    host.send("start", race=race, round=1)
    ann.expect("12 turns left")
    ann.type("11223344\r").expect("11 turns left")
    host.send("stop", race=race, round=1)
    ann.expect("nobody wins")
    ann.type("/quit\r").finish()
    terminal("mastermind-client", *flags).expect("(?s)back in your race as Ann.*nobody wins")


@pytest.mark.slow
def test_serve_hosts_a_race():
    flags = "--race", "--serve", "--rounds", "1", *TINY
    done = run(
        "mastermind-client",
        *flags,
        stdin="\n".join(["/start", *ALL, ""]),
        env={"MASTERMIND_PORT": str(free_port())},
    )
    assert done.returncode == 0 and "/?race\n" in done.stdout and "You win the race!" in done.stdout


async def test_bots_race_and_never_host(server, connect):
    rules = Rules.of(pegs=2, symbols="12")
    link = server.url.replace("ws://", "http://").replace("/ws", "/?race=dojo")
    bots = asyncio.gather(*(Thorough().race(link, rules=rules, rounds=2) for _ in "12"))

    def host():
        screen = connect(server.url)
        eventually(
            lambda: screen.send("list", room="dojo").until("lobby").get("race", {}).get("players") == 2
        )
        race = screen.send("enter", room="dojo", playing=False).until("race", hosting=True)["race"]
        screen.send("start", race=race, round=1).until("race", phase="between")
        screen.send("start", race=race, round=2).until("race", phase="over", players=0)

    results, _ = await asyncio.gather(bots, asyncio.to_thread(host))
    assert results[0] == results[1] and len(results[0]) == 2
    assert all(game.rows[-1] == Row(game.secret, 2, 0) for game in results[0])


@pytest.mark.parametrize("wrong", [{"rounds": 0}, {"rounds": "3"}, {"name": "x" * 33}, {"rules": "chess"}])
async def test_a_bot_is_refused_before_it_connects(wrong):
    with pytest.raises(MastermindError, match=r"round|name|chess"):
        await Thorough().race(f"127.0.0.1:{free_port()}", **wrong)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--screen", "add --race"),
        ("--solo --rounds 2", "add --race"),
        ("--race --solo", "leave out --solo"),
        ("--race --games 2", "--rounds, not --games"),
        ("--race --rounds 21", "1 to 20 rounds"),
        ("--race a --room b", "leave one out"),
        ("--race a --server http://127.0.0.1:1/?race=b", "that link is for race b"),
    ],
)
def test_flags_that_do_not_go_together(flags, reason):
    done = run("mastermind-client", *flags.split())
    assert done.returncode == 2 and reason in done.stderr
