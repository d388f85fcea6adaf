"""The real client, with its input piped."""

import json
import re
import shutil
import signal
import sys

import pytest

from tests.support.processes import ROOT, free_port, run
from tests.support.sockets import pair

HUGE = "--pegs", "8", "--symbols", "1234567890"  # so that no guess wins by luck


def client(*args, **more):
    return run("mastermind-client", *args, **more)


@pytest.fixture
def join(spawn, server):
    return lambda role, *flags: spawn("mastermind-client", "--role", role, "--server", server.url, *flags)


@pytest.mark.parametrize("first", ["setter", "breaker"])
def test_two_clients_started_in_either_order_play(join, server, first):
    lines = {"setter": ["1121"], "breaker": ["12", "1241", "6666", "1 1 2 1"]}
    players = {first: join(first).type(*lines.pop(first))}
    players[first].expect("Waiting for a")
    players |= {role: join(role).type(*typed) for role, typed in lines.items()}
    for player in players.values():
        assert player.finish() == 0
        assert " 1. 1241  ●●○\n" in player.output and " 2. 6666  (none)\n" in player.output
        assert "Verified" in player.output
    assert "2 pegs given, 4 needed" in players["breaker"].output
    assert ["Congratulations" in players[role].output for role in ("breaker", "setter")] == [True, False]
    assert "codes still possible" in players["setter"].output
    server.expect(r"game \w+ started(.|\n)*game \w+ ended: broken")


def test_a_loss_shows_the_secret_and_kata_marks_are_a_list(join):
    setter = join("setter", "--rules", "kata", "--turns", "1").type("red yellow green cyan")
    breaker = join("breaker").type("rcpy")
    assert breaker.finish() == setter.finish() == 0
    assert "rcpy  ['p', 'm', 'm']" in breaker.output and "The secret was rygc" in breaker.output
    assert "Congratulations" not in breaker.output


@pytest.mark.slow
def test_a_piped_match_swaps_roles_and_is_watched(join, spawn, server):
    ann = join("setter", "--games", "2", "--name", "Ann", "--room", "Lunch").type("1234")
    bob = join("breaker", "--name", "Bob", "--room", "lunch")
    bob.expect("Your guess")
    watcher = spawn("mastermind-client", "--watch", "--server", server.url, "--room", "lunch")
    watcher.expect("Watching Ann set and Bob break")
    bob.type("1111", "1234", "6666"), ann.type("6666")
    for each in ann, bob, watcher:
        assert each.finish() == 0
        assert ("You win, 1 guess to 2!" if each is ann else "Ann wins, 1 guess to 2.") in each.output


def test_a_piped_spectator_chooses_from_the_list(server, connect, spawn):
    older, _ = pair(connect, server.url)[2], pair(connect, server.url, "rygc", rules={"preset": "kata"})
    watcher = spawn("mastermind-client", "--watch", "--server", server.url)
    watcher.expect(rf"2\) Ann sets, Bob breaks \(classic\) {older}")
    watcher.type("9", "2").expect("The secret is 4 of 1-6")


@pytest.mark.slow
def test_the_clock_ends_a_game_while_a_line_is_awaited(spawn):
    player = spawn("mastermind-client", "--solo", "--clock", "2")
    player.expect("You ran out of time")
    assert player.popen.wait(40) == 0


@pytest.mark.slow
def test_a_waiting_player_is_told_who_else_waits_and_what_to_pass_on(join, server, connect):
    connect(server.url).send("play", role="setter", name="Ann", room="a b").until("waiting")
    waiter = join("setter", "--room", "a b", "--turns", "5")
    waiter.expect("Ann is also waiting as a setter")
    connect(server.url).send("play", role="breaker", name="Cy", room="a b", rules={"preset": "kata"})
    connect(server.url).send("play", role="breaker", name="Di", room="a b", rules={"preset": "bulls"})
    waiter.expect(r"(Cy|Di) is waiting with other rules: (kata|bulls)")
    waiter.expect(f'mastermind-client --role breaker --server 127.0.0.1:{server.port} --room "a b"')
    assert waiter.finish(signal.SIGINT) == 130


def test_solo_under_cp1252_and_a_proxy_and_then_review_and_stats(home):
    env = {"PYTHONIOENCODING": "cp1252", "http_proxy": f"http://127.0.0.1:{free_port()}", "no_proxy": ""}
    game = client(
        "--solo", "--pegs", "2", "--symbols", "12", stdin="\ufeff/hint\r\n11\r\n12\r\n21\r\n22", env=env
    )
    assert game.returncode == 0 and "  XX\n" in game.stdout and "Congratulations" in game.stdout
    assert "Try 11" in game.stdout and "To go over it" in game.stdout
    assert not [*home.glob("solo/*"), *home.glob("seats/*")]
    review = client("review").stdout
    assert re.search(r"1\. 11 .* 4 -> \d +the coach's hint", review)
    assert "Broken in" in review and "Par is" in review
    client("--solo", stdin="/resign\n")
    (first, _) = client("history").stdout.splitlines()
    assert "won   broken in" in first and " 1. 11" in client("review", first.split()[0]).stdout
    stats = client("stats").stdout
    assert "with hints\n  1 game, 1 broken" in stats and "a perfect player needs 2.00" in stats
    assert "classic, as the breaker\n  1 game, 0 broken" in stats
    assert "No code broken yet; a perfect player needs 4.34 guesses\n  Games, by" in stats


@pytest.mark.slow
def test_the_computer_breaks_a_secret_here_or_on_a_server(server):
    for where in [], ["--server", server.url]:
        game = client("--solo", "--role", "setter", "--level", "perfect", *where, stdin="3632\n")
        assert " 1. 1123" in game.stdout and "Computer (perfect) broke the code" in game.stdout


def test_a_game_too_large_to_analyse_still_plays():
    game = client("--solo", *HUGE, "--turns", "1", stdin="/hint\n11111111\n")
    assert "too large" in game.stdout and "The secret was" in game.stdout
    assert "too large" in client("review").stderr


def test_hints_are_not_for_games_against_people_and_quit_asks(join, server, connect):
    setter = connect(server.url).send("play", role="setter", games=2)
    breaker = join("breaker").type(
        "/hint", "/help", "quit", "/quit", "rygc", "/review", "p", "1111", "/quit", "r"
    )
    setter.send("secret", game=setter.until("state")["game"], code="1234")
    over = setter.until("over")
    assert (over["outcome"], len(over["rows"])) == ("resigned", 1) and setter.until("state")["match"]["over"]
    assert breaker.finish() == 0
    assert "only for games against the computer" in breaker.output and "/resign" in breaker.output
    assert "Did you mean /quit?" in breaker.output and breaker.output.count("Resign (r)") == 4


def test_without_an_address_this_machine_is_tried(server, connect):
    pair(connect, server.url)[0].close()
    connect(server.url).send("play", role="breaker", name="Zoë").until("waiting")
    found = client("--role", "setter", env={"MASTERMIND_PORT": str(server.port)})
    assert "against Zoë" in found.stdout and "held for 2 minutes" in found.stdout
    missing = client("--role", "setter", env={"MASTERMIND_PORT": str(free_port())})
    assert missing.returncode == 1 and all(flag in missing.stderr for flag in ("--server", "--solo"))


def test_serve_hosts_and_plays(spawn):
    env = {"MASTERMIND_PORT": str(free_port())}
    host = spawn("mastermind-client", "--serve", "--role", "setter", env=env).type("1234")
    host.expect(r"or open http://127")
    assert "Congratulations" in client("--role", "breaker", stdin="1234\n", env=env).stdout
    assert host.finish() == 0


@pytest.mark.parametrize(
    ("args", "status", "says"),
    [
        ([], 2, "--solo"),
        (["--solo", "--pegs", "7", "--no-repeats"], 2, "7 pegs with no repeats"),
        (["--solo", "--games", "3"], 2, "even number"),
        (["--solo", "--name", "\x1b[2J"], 2, "control characters"),
        (["--role", "setter", "--server", "a b"], 2, "not a server address"),
        (["--role", "setter", "--server", "127.0.0.1:1"], 1, "cannot reach"),
        (["--server", "http://127.0.0.1:1/?room=a", "--room", "b"], 2, "that link is for room 'a'"),
        (["history", "x"], 2, "takes no game"),
        (["review"], 1, "no finished games"),
    ],
)
@pytest.mark.slow
def test_errors_are_one_line(args, status, says):
    done = client(*args)
    assert (done.returncode, done.stderr.count("\n")) == (status, 1) and says in done.stderr


@pytest.mark.parametrize("name", ["mastermind-server", "mastermind-client", "mastermind-lab"])
def test_help_and_version(name):
    assert f"examples:\n  {name}" in run(name, "--help").stdout
    assert re.fullmatch(rf"{name} \d+\.\d+\.\d+\n", run(name, "--version").stdout)


def test_the_example_bot_breaks_the_code(server):
    assert "\nbroken after" in run(sys.executable, ROOT / "examples/bot.py", server.url).stdout


@pytest.mark.slow
def test_an_invitation_link_and_any_role(server, connect):
    for flags in (
        ["--server", f"http://127.0.0.1:{server.port}/?role=breaker&room=a+b"],
        ["--role", "any", "--room", "A b", "--server", server.url],
    ):
        connect(server.url).send("play", role="setter", name="Cy", room="a b", clock=2).until("waiting")
        assert "You are the breaker, against Cy" in client(*flags).stdout


def test_damaged_history_is_skipped_by_name(home):
    shutil.copytree(ROOT / "tests/fixtures/format-1/history", home / "history")
    good = json.loads(next(home.glob("history/*")).read_text())
    faults = [
        {"rows": [{"code": code, "exact": exact, "misplaced": 0}]}
        for code, exact in [("zz", 0), ("rrrr", 99)]
    ]
    for number, fault in enumerate([*faults, {"ended": 1e300}, {"secret": "\x1b[2J"}]):
        (home / f"history/{number}.json").write_text(json.dumps(good | {"ended": 2e9} | fault))
    (home / "history/bytes.json").write_bytes(b'{"game": "\xff"}')
    for report, says in ("review", " 1. rryg"), ("history", good["game"]), ("stats", "1 game"):
        done = client(report)
        assert (done.returncode, done.stderr.count("it is damaged")) == (0, 5) and says in done.stdout
