"""Head to head through the real client: piped, in line mode, on the board, and through kills."""

import re

import pytest

from tests.support.processes import run
from tests.support.terminal import DOWN, ENTER, ESCAPE, TAB


@pytest.fixture
def flags(server, tmp_path):
    def of(name, *more):
        env = {"MASTERMIND_HOME": str(tmp_path / name)}
        return ("mastermind-client", "--role", "both", "--server", server.url, "--name", name, *more), env

    return of


@pytest.fixture
def pipe(spawn, flags):
    def start(*args):
        command, env = flags(*args)
        return spawn(*command, env=env)

    return start


@pytest.fixture
def screen(terminal, flags):
    def start(*args, **more):
        command, env = flags(*args)
        return terminal(*command, env=env, **more)

    return start


def test_two_pipes_play_and_the_match_is_in_the_history_and_the_stats(pipe, tmp_path):
    ann = pipe("Ann", "--room", "den").type("1111", "3333", "2222")
    bob = pipe("Bob", "--room", "den").type("2222")
    bob.expect(
        r"(?s)Ann:  2\. 2222  ●●●●.*broke your code in 2 guesses.*with this guess to win, or the next to draw"
    )
    bob.type("4444", "5555", "1111")
    assert ann.finish() == bob.finish() == 0
    assert "You win, 2 guesses to 3!" in ann.output and "Ann wins, 2 guesses to 3." in bob.output
    assert "Bob must break it with this guess to draw." in ann.output and "Verified" in bob.output
    assert "1111" not in bob.output.partition(" 3. 1111")[0]

    def report(*words):
        return run("mastermind-client", *words, env={"MASTERMIND_HOME": str(tmp_path / "Ann")}).stdout

    (theirs,) = re.findall(
        r"(?s)won   2 guesses to 3 against Bob.*you needed 2.*  (\w+)  Bob needed 3", report("history")
    )
    assert " 1. 3333" in report("review") and " 1. 4444" in report("review", theirs)
    assert "Bob: won 1, lost 0, drew 0" in report("stats") and not re.search("rate|streak", report("stats"))


def test_a_pipe_plays_the_computer():
    done = run("mastermind-client", "--solo", "--role", "both", "--level", "perfect", stdin="1123\n/resign\n")
    assert done.returncode == 0 and "Computer (perfect) wins, 1 guess to 13." in done.stdout


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("--games 1", "come in pairs"),
        ("--solo --games 3", "come in pairs"),
        ("--challenge", "does not go with"),
    ],
)
def test_bad_terms_get_a_clear_error(words, says):
    done = run("mastermind-client", "--role", "both", *words.split())
    assert done.returncode == 2 and says in done.stderr


def test_line_mode_hides_the_secret_and_tells_the_rivals_rows_after_ones_own(screen, pipe):
    ann = screen("Ann", "--plain", size=(60, 100))
    bob = pipe("Bob").type("2222", "3333")
    ann.expect("Your secret")
    ann.type("6543\r").expect("12 turns left")
    bob.expect(" 1. 3333")
    ann.type("/help\r").expect("/theirs")
    assert "6543" not in ann.raw and "Bob:  1." not in ann.text
    ann.type("1111\r").expect(r"(?s) 1\.  1  1  1  1 .*Bob:  1\.  3  3  3  3 .*11 turns left")
    bob.type("6543")
    ann.expect("Break it with this guess to draw")
    ann.type("2222\r").expect("(?s)A draw: 2 guesses each.*chose.*another opponent")
    ann.type("t\r").expect(" 1. 3333")


@pytest.mark.slow
def test_two_boards_from_an_invitation_to_a_rematch_and_someone_leaving(screen, terminal, server):
    ann = screen("Ann")
    link = ann.expect(r"http://\S+role=both")[0]
    bob = terminal("mastermind-client", link, "--name", "Bob")
    for won in 1, 2:
        for player, secret in (ann, "1111"), (bob, "2222"):
            player.expect("Choose your secret")
            player.type(secret + ENTER)
        ann.expect("(?s)1   1   1   1  your secret.*Your move")
        ann.type(TAB).gone("1   1   1   1  your secret")
        ann.type(TAB + "3333" + ENTER + "2222" + ENTER).expect("Bob must break it")
        bob.expect("(?s)Ann broke it in 2.*to win.*to draw")
        bob.type("4444" + ENTER + "5555" + ENTER + "1111" + ENTER).expect(
            "(?s)Ann wins, 2 guesses to 3.*chose"
        )
        ann.expect("You win, 2 guesses to 3!")
        ann.type("t").expect("Review +Bob's game")
        ann.type(ESCAPE).expect("⏎ Continue")
        if won == 1:
            ann.type(ENTER)
            bob.expect("offers a rematch")
            bob.expect("⏎ Continue")
            bob.type(ENTER)
    ann.expect("So far: you 2, Bob 0")
    assert bob.type(ESCAPE).finish() == 0
    ann.expect("Bob has left. Enter looks")
    assert "Play again" not in ann.text


@pytest.mark.slow
def test_the_start_screen_leads_a_friend_here_and_lists_the_match_afterwards(terminal, server, pipe):
    ann = terminal("mastermind-client", "--server", server.url)
    ann.expect("nobody is playing")
    ann.type(DOWN * 2 + ENTER).expect("to play head to")
    bob = pipe("Bob").type("2222", "1111")
    ann.expect("Choose your secret")
    ann.type("1111" + ENTER).expect("Your move")
    ann.type("2222" + ENTER).expect("A draw")
    assert bob.finish() == 0
    ann.type(ESCAPE).expect("Your game")
    ann.type(DOWN * 6 + ENTER).expect("drew  1 guess to 1 against Bob")
    ann.type(ENTER).expect("(?s)Which game.*Game 2")
    ann.type(ENTER).expect("Step through")


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["the client", "the server"])
def test_a_kill_after_every_move_loses_nothing(pipe, server, victim, tmp_path):
    players = {"Ann": pipe("Ann"), "Bob": pipe("Bob")}
    for player in players.values():
        player.expect("Your secret")
    moves = [
        ("Ann", "1111", "Your code is hidden"),
        ("Bob", "2222", "Both codes are hidden"),
        ("Ann", "3333", " 1. 3333"),
        ("Bob", "4444", " 1. 4444"),
        ("Ann", "2222", "You broke the code in 2"),
        ("Bob", "5555", " 2. 5555"),
    ]
    for name, code, shown in moves:
        players[name].type(code).expect(shown)
        if victim == "the client":
            players[name].close()
            players[name] = pipe(name, "--resume")
            players[name].expect(f"(?s)Resuming.*{shown}")
        else:
            server.close()
            server.start()
            for player in players.values():
                player.expect("Reconnected")
    players["Bob"].type("1111")
    assert [player.finish() for player in players.values()] == [0, 0]
    for name, result in (
        ("Ann", "won   2 guesses to 3 against Bob"),
        ("Bob", "lost  3 guesses to 2 against Ann"),
    ):
        listed = run("mastermind-client", "history", env={"MASTERMIND_HOME": str(tmp_path / name)}).stdout
        assert result in listed and listed.count("needed") == 2


@pytest.mark.slow
def test_a_game_against_the_computer_outlives_a_kill(spawn):
    command = "mastermind-client", "--solo", "--role", "both", "--pegs", 8, "--symbols", "1234567890"
    first = spawn(*command).type("12345678", "11111111")
    first.expect(" 1. 11111111")
    first.close()
    again = spawn(*command, "--resume").type("/resign")
    again.expect(r"(?s)Resuming.* 1\. 11111111.*(wins, \d+ guess|A draw)")
