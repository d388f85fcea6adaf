"""The installed board on a pseudo-terminal: each documented key in each phase, and random walks."""

import re
import time
from contextlib import suppress
from random import Random

import pytest

from tests.support.processes import eventually, free_port
from tests.support.sockets import pair
from tests.support.terminal import (
    BACKSPACE,
    CTRL_C,
    CTRL_D,
    CTRL_O,
    CTRL_R,
    DELETE,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    F1,
    HOME,
    LEFT,
    PAGE_DOWN,
    PAGE_UP,
    RIGHT,
    TAB,
    UP,
)

STOP, REMOVE, TERMS = (f"/{command}{ENTER}" for command in ("stop", "remove", "terms"))
EDITS = ["1", "9", BACKSPACE, DELETE, LEFT, RIGHT, UP, DOWN, PAGE_UP, PAGE_DOWN, TAB, TAB, "?"]
EDITS += [HOME, END, "*", "*", "!", "1", "c"]


def press_everything(player, in_play=False, over=False):
    """Ends with the row empty and the phase as it was. A typed command shows that all before it was taken."""
    for key in EDITS:
        player.type(key)
    player.paste("1 2 3 4").type(DOWN * 2 + ("" if over else "r" + ENTER) + DOWN)
    player.type(F1).expect("How to play")
    player.type(ESCAPE).gone("How to play")
    if over:
        player.type("r").expect("Row \\d|better guess|nothing to review")
        player.type(DOWN * 3 + UP + HOME + END + PAGE_DOWN + PAGE_UP)
        player.type(ESCAPE).gone("Row \\d|better guess|nothing to review")
    if in_play:
        for key, question in (CTRL_R, "Resign this game"), (ESCAPE, "Quit this (match|race)"):
            player.type(key).expect(question)
            player.type(ESCAPE).gone(question)
    else:
        player.type(CTRL_R)
    player.type("/xyzzy").expect("/xyzzy")
    player.type(ESCAPE).gone("/xyzzy")


@pytest.mark.slow
def test_every_key_in_every_phase_of_a_match(terminal, server, connect):
    player = terminal("mastermind-client", "--role", "setter", "--server", server.url, "--games", "2")
    player.expect("Waiting for a breaker")
    press_everything(player)
    other = connect(server.url).send("play", role="breaker", name="Bob")
    player.expect("Choose your secret")
    press_everything(player, in_play=True)
    player.type("1234" + ENTER).expect("Bob's move")
    press_everything(player, in_play=True)
    game = other.until("state", phase="guessing")["game"]
    other.send("guess", game=game, turn=1, code="1234").send("ready", game=game)
    player.expect("next game")
    press_everything(player, over=True)
    player.type(ENTER).expect("Bob is choosing")
    press_everything(player, in_play=True)
    other.send("secret", game=other.until("state", phase="setting")["game"], code="6655")
    player.expect("Your move: guess 1")
    press_everything(player, in_play=True)
    player.type("1122" + ENTER).expect("guess 2")
    player.type("6655" + ENTER).expect("Play again")
    press_everything(player, over=True)
    assert [row["code"] for row in other.until("over")["rows"]] == ["1122", "6655"]
    assert player.type(ESCAPE).finish() == 0


@pytest.mark.slow
def test_every_key_in_every_phase_of_a_race(terminal, server):
    flags = "mastermind-client", "--race", "--server", server.url, "--rounds", "2", "--pegs", "6"
    host = terminal(*flags, "--screen")
    host.expect("opened a new race")
    player = terminal(*flags, "--name", "Bob")
    host.expect("1 player")

    def both(**phase):
        press_everything(player, **phase)
        for key in CTRL_O, STOP, REMOVE, TERMS:
            player.type(DOWN).gone("Only the host").type(key).expect("Only the host")
        press_everything(host)
        host.type(REMOVE).expect("Remove whom")
        host.type(ESCAPE).gone("Remove whom")

    def start(round):
        # The first Enter after stray pegs starts nothing, and nor does one that is held down.
        last = 0

        def started():
            nonlocal last
            if time.monotonic() > last + 0.5:
                host.type(ENTER)
                last = time.monotonic()
            return f"round {round} of 2" in host.text

        eventually(started, lambda: host.text)
        player.expect("Your move: guess 1")

    both()
    start(1)
    both(in_play=True)
    player.type("112233" + ENTER).expect("guess 2")
    host.type(STOP).expect("End this round")
    host.type(DOWN + ENTER).expect("Round 1 of 2 is over")
    player.expect("The secret was")
    both(over=True)
    start(2)
    player.type(CTRL_R).expect("Resign this game")
    player.type(ENTER).expect("nobody")
    both(over=True)
    host.type(ESCAPE).expect("for good")
    assert player.type(ESCAPE).finish() == host.type(ENTER).finish() == 0


@pytest.mark.slow
def test_a_races_dialogs_take_letters_and_its_standings_turn_and_close(terminal, server, connect):
    host = terminal("mastermind-client", "--race", "--server", server.url, "--name", "Ann", "--pegs", "8")
    host.expect("opened a new race")
    rivals = [connect(server.url).send("enter", name=f"Pupil {number:02}") for number in range(70)]
    for rival in rivals:
        rival.until("race")
    host.expect("71 players")
    host.type(REMOVE).expect("Remove whom")
    host.type("pupil 42" + ENTER).expect("Remove Pupil 42, and their points")
    host.type(DOWN + ENTER).expect("70 players")
    assert rivals[42].until("error")["code"] == "removed"
    host.type("/start" + ENTER).expect("Your move: guess 1")
    host.type(CTRL_R).expect("Resign this game")
    host.type("y" + ENTER).expect("Choose with ↑ or ↓")
    host.type(DOWN + ENTER).expect("You resigned")
    host.type(TAB).expect(r"and \d+ more ↓")
    host.type(END).expect("↑")
    host.type(ESCAPE).expect("You resigned")
    assert "Quit this race" not in host.text


@pytest.mark.slow
def test_every_key_as_a_spectator(terminal, server, connect):
    _, breaker, game = pair(connect, server.url)
    watcher = terminal("mastermind-client", "--watch", game, "--server", server.url)
    watcher.expect("Bob's move")
    press_everything(watcher)
    breaker.send("guess", game=game, turn=1, code="1234")
    watcher.expect("Bob needed 1 guess")
    press_everything(watcher, over=True)
    assert watcher.type(CTRL_C).finish() == 130


@pytest.mark.parametrize(
    ("rules", "guess"),
    [
        ("classic", "1122"),
        *(pytest.param(*case, marks=pytest.mark.slow) for case in [("board", "rrbb"), ("kata", "rryy")]),
    ],
)
@pytest.mark.slow
def test_r_reviews_a_solo_game(terminal, rules, guess):
    player = terminal("mastermind-client", "--solo", "--turns", "1", "--rules", rules)
    player.expect("Your move")
    player.type(guess + ENTER).expect("Play again")
    player.type("r").expect(f"(?s)▶ 1 +{' +'.join(guess)} .*Figures")


def walk(random, steps=250):
    """Never Ctrl-C or Ctrl-D, which would cut it short. Escape can, and so is rare."""
    keys = [*EDITS, *"123456rygcqé/ ,", ENTER, ENTER, ENTER, CTRL_R, "1122" + ENTER, "/review" + ENTER]
    keys += [CTRL_O, STOP, REMOVE, TERMS]
    pastes = ["1234", "", "red, green", "\n\n", "[b]x[/]", "９" * 500, "1 2 3 4\n5 6 5 6\n"]
    for _ in range(steps):
        kind = random.random()
        if kind < 0.04:
            yield "resize", (random.choice([3, 10, 24, 60]), random.choice([5, 40, 80, 200]))
        elif kind < 0.12:
            yield "paste", (random.choice(pastes),)
        elif kind < 0.18:
            place = f"{random.randint(1, 80)};{random.randint(1, 22)}"
            yield "type", (f"\x1b[<0;{place}M\x1b[<0;{place}m",)
        else:
            yield "type", (ESCAPE if kind > 0.997 else random.choice(keys),)


@pytest.mark.parametrize(
    ("seed", "flags"),
    [
        (1, "--solo --turns 3"),
        pytest.param(2, "--solo --role setter --games 2 --turns 2", marks=pytest.mark.slow),
        pytest.param(5, "--solo --role both --turns 2", marks=pytest.mark.slow),
        *(pytest.param(seed, "--solo --turns 2 --rules kata", marks=pytest.mark.slow) for seed in (3, 4)),
    ],
)
@pytest.mark.slow
def test_a_random_walk_never_ends_in_a_traceback(terminal, seed, flags):
    player = terminal("mastermind-client", *flags.split())
    player.expect("Your move|Choose your secret")
    for action, arguments in walk(Random(seed)):
        if player.text is not None and player.child.isalive():
            getattr(player, action)(*arguments)
    if player.child.isalive():
        player.type(CTRL_C)
    assert player.finish() in (0, 130) and not re.search("unexpected|Error", player.raw)


# What a player might do next, by what is on the screen. The first match counts.
NEXT = {
    "Cancel|Close": [ESCAPE, ESCAPE, DOWN, ENTER],
    "Your game": [DOWN, DOWN, UP, RIGHT, ENTER, ENTER, ENTER, TAB, DELETE],
    "Continue": [ENTER, ENTER, "r"],
    "⏎ Start": [ENTER, ENTER, ENTER, TERMS],
    "tab Standings": [TAB, "r"],
    "Your move|Choose your secret": [
        DOWN * 2 + code + ENTER for code in ("1122", "3456", "6543", "rygc", "12345")
    ],
}


def stroll(players, random, steps=60):
    """Unlike a burst it waits for a key to show, or briefly, and so it gets somewhere. Then everyone leaves.

    Where it gets depends on timing, so a test walks to the phase that it means, and strolls from there.
    """
    noise = walk(random, 10_000)
    for _ in range(steps):
        player = random.choice(players)
        before = player.text
        if not player.child.isalive():
            break
        keys = next((keys for pattern, keys in NEXT.items() if re.search(pattern, before)), None)
        action, arguments = ("type", [random.choice(keys)]) if keys and random.random() < 0.6 else next(noise)
        if action == "resize":
            player.resize(*arguments).resize(*random.choice([(24, 80), (40, 140)]))
        elif arguments[0] != "q":
            getattr(player, action)(*arguments)
        deadline = time.monotonic() + 0.25
        eventually(lambda: player.text != before or time.monotonic() > deadline)  # noqa: B023
    for player in players:
        leave(player)


def leave(player):
    def gone():
        if player.text is not None and player.child.isalive():
            with suppress(OSError):
                player.type(CTRL_D)  # Ctrl-C would become a signal as soon as the board has closed
        return not player.child.isalive()

    eventually(gone, lambda: player.text)
    assert player.finish() in (0, 130) or "has removed you" in player.raw
    assert not re.search("unexpected|Error", player.raw)


def play_until(phase, phases):
    assert phase in phases  # which runs the generator that far, and no further


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["setting", "guessing", "between", "over", "review"])
def test_a_stroll_through_a_match_of_two(terminal, server, phase):
    flags = "--server", server.url, "--games", "2", "--turns", "2"
    players = [terminal("mastermind-client", "--role", "any", *flags) for _ in "12"]

    def go_on():
        for player in players:
            player.expect("⏎ Continue")
            player.type(ENTER)

    def game(number):
        for player in players:
            player.expect(f"game {number} of 2")
        eventually(lambda: any("Choose your secret" in player.text for player in players))
        breaker, setter = sorted(players, key=lambda player: "Choose your secret" in player.text)
        yield "setting"
        setter.type("1234" + ENTER)
        breaker.expect("Your move")
        yield "guessing"
        breaker.type("1234" + ENTER)

    def match():
        yield from game(1)
        players[0].expect("needed 1 guess")
        yield "between"
        go_on()
        yield from game(2)
        players[0].expect("A draw")

    def phases():
        yield from match()
        yield "over"
        go_on()
        yield from match()
        players[0].expect("So far")
        players[0].type("r").expect("Step through the rows")
        yield "review"

    play_until(phase, phases())
    stroll(players, Random(phase))


@pytest.mark.slow
@pytest.mark.parametrize("phase", ["gathering", "racing", "between", "over", "review"])
def test_a_stroll_through_a_race(terminal, server, phase):
    flags = "--race", "--server", server.url, "--rounds", "2", "--turns", "2", "--clock", "5"
    host = terminal("mastermind-client", *flags)
    host.expect("opened a new race")
    other = terminal("mastermind-client", *flags)

    def phases():
        other.expect("2 players")
        yield "gathering"
        host.type("/start" + ENTER).expect("Your move")
        yield "racing"
        host.expect("Round 1 of")
        host.expect("The secret was")
        yield "between"
        host.type("/start" + ENTER).expect("Your move")
        host.type("1122" + ENTER).expect("wins|win the")
        yield "over"
        host.type("r").expect("Step through the rows")
        yield "review"

    play_until(phase, phases())
    stroll([host, other], Random(phase))


@pytest.mark.slow
@pytest.mark.parametrize(
    "way",
    [
        pytest.param([(TAB, "Done")], id="settings"),
        pytest.param(
            [(DOWN * 5 + ENTER, "Watch a game"), (DOWN * 4 + ENTER, "Choose your secret")], id="setting"
        ),
        pytest.param(
            [
                (DOWN * 5 + ENTER, "Watch a game"),
                (DOWN * 3 + ENTER, "Choose your secret"),
                ("1122" + ENTER, "your secret"),
            ],
            id="both",
        ),
        pytest.param([(ENTER, "Your move"), (CTRL_R, "Resign this game"), (ENTER, "Play again")], id="over"),
        pytest.param([(ENTER, "Your move"), ("1122" + ENTER, "guess 2|Play again")], id="guessing"),
    ],
)
def test_a_stroll_from_the_start_screen(terminal, way):
    """The second visit finds what the first one left: settings, a game to resume, past games."""
    random = Random(way[-1][1])
    for steps in way, []:
        player = terminal("mastermind-client", "--turns", "2", env={"MASTERMIND_PORT": str(free_port())})
        player.expect("Your game")
        for keys, screen in steps:
            player.type(keys).expect(screen)
        stroll([player], random, 40)


@pytest.mark.slow
def test_a_stroll_from_a_game_to_resume(terminal):
    player = terminal("mastermind-client", "--solo", "--turns", "2")
    player.expect("Your move")
    leave(player)
    player = terminal("mastermind-client", env={"MASTERMIND_PORT": str(free_port())})
    player.expect("Resume")
    stroll([player], Random(1))


@pytest.mark.slow
@pytest.mark.parametrize("leftover", ["closed", "left", "removed", "finished", "waiting"])
def test_a_stroll_from_leftovers_gains_no_second_place_and_loses_no_hosts_role(
    terminal, server, connect, tmp_path, leftover
):
    def racer(*flags):
        env = {"MASTERMIND_HOME": str(tmp_path / ("screen" if "--screen" in flags else "bob"))}
        return terminal("mastermind-client", "--server", server.url, "--turns", "2", *flags, env=env)

    def race():
        return watcher.send("resume", token="a" * 32).send("list").until_last("race", before="lobby")

    if leftover == "waiting":
        (waiter := racer("--role", "setter")).expect("Waiting for")
        waiter.child.kill(9)
    screen = racer("--race", "--screen", "--name", "Host")
    screen.expect("opened a new race")
    bob = racer("--race", "--name", "Bob")
    watcher = connect(server.url).send("enter", token="a" * 32, playing=False)
    connect(server.url).send("enter", name="Cy")
    screen.expect("2 players")
    screen.type("/start" + ENTER)
    bob.expect("Your move")
    bob.type("1122" + ENTER).expect("guess 2|broke")
    if leftover == "left":
        bob.type(ESCAPE).expect("Leave the race")
        bob.type(DOWN + ENTER).finish()
    elif leftover == "removed":
        screen.type(REMOVE).expect("Remove whom")
        screen.type(ENTER).expect("Remove them")
        screen.type(DOWN + ENTER)
        bob.finish()
    else:
        bob.child.kill(9)
    if leftover == "finished":
        screen.type("/finish" + ENTER).expect("Finish it")
        screen.type(DOWN + ENTER).expect("wins")
    bob = racer("--race", "--name", "Bob")
    bob.expect("Bob")
    stroll([bob, screen], Random(leftover), 30)
    assert [line["name"] for line in race()["standings"] if "Bob" in line["name"]] in ([], ["Bob"])
    assert race()["host"] == "Host" or re.search("for good|new link", screen.raw)
