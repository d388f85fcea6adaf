"""Puzzles through the lab, the coach's routes, line mode and the full screen."""

import json
import re

import pytest

from tests.server.coach.test_coach import get
from tests.support.processes import run
from tests.support.terminal import DOWN, ENTER, ESCAPE, F1, RIGHT

PADLOCK = ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]
QUERY = "preset=bulls&pegs=3&" + "&".join(f"row={row}" for row in PADLOCK)
LINK = f"http://127.0.0.1:9/?puzzle&{QUERY}"


def lab(*words):
    return run("mastermind-lab", *words)


def test_the_lab_and_the_routes_give_the_same_json(server):
    made = [
        *map(
            json.loads,
            lab("puzzle", "--level", "medium", "--seed", 7, "--count", 3, "--json").stdout.splitlines(),
        )
    ]
    assert len(made) == 3 and set(made[0]) == {"rules", "level", "rows", "answer", "steps"}
    assert get(server, "/coach/puzzle?preset=classic&level=medium&seed=7")[1] == made[0]
    assert get(server, "/coach/puzzle?preset=classic&level=medium&seed=7&number=3")[1] == made[2]
    assert get(server, "/coach/puzzle")[1] != get(server, "/coach/puzzle")[1]
    explained = json.loads(lab("explain", *PADLOCK, "--rules", "bulls", "--pegs", 3, "--json").stdout)
    assert get(server, f"/coach/explain?{QUERY}")[1] == explained
    assert (explained["remaining"], explained["answer"], explained["level"]) == (1, "042", "easy")
    for path in (
        "puzzle?level=tricky",
        "puzzle?seed=x",
        "puzzle?number=7",
        "explain?level=easy",
        "explain?row=1111=0,0&row=1111=1,0",
    ):
        assert get(server, f"/coach/{path}")[0].status == 400
    assert get(server, f"/invitation.json?puzzle&{QUERY}")[1]["url"].endswith(f"/?puzzle&{QUERY}")


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        ("explain 1122=0,0", 0, "256 codes fit these rows"),
        ("explain 1111=0,0 1111=1,0", 1, "rows 1 and 2 conflict"),
        ("explain --pegs 8", 1, "too large"),
        ("puzzle --pegs 8", 1, "too large"),
        ("puzzle --count 1001", 2, "1 to 1,000"),
        ("puzzle --sheet --count 2", 2, "takes no --count"),
        ("puzzle --sheet --level medium --seed 7", 0, "Puzzle 6, medium"),
        ("puzzle --sheet --seed 7", 0, "Puzzle 6, hard"),
    ],
)
@pytest.mark.slow
def test_what_the_lab_says(words, status, says):
    done = lab(*words.split())
    assert done.returncode == status and says in done.stdout + done.stderr


@pytest.mark.slow
def test_a_link_is_solved_in_line_mode_with_no_server_and_its_notes_are_kept():
    first = run(
        "mastermind-client", "--server", LINK, stdin="/note 1 0,1\n/hint\n/hint\n062\n9\n/link\n"
    ).stdout
    assert "Look at row 4" in first and "Notes: first 01; second 0124569" in first and LINK in first
    assert "row 1 would get ●○, but it got ●." in first and "1 peg given" in first
    again = run("mastermind-client", "--puzzle", LINK, stdin="/note third 9\n/hint\n/hint\n042\nunread\n")
    assert "level 3: The padlock" in again.stdout and "Notes: first 01" in again.stdout
    assert "third place cross out too much" in again.stdout and "third place start again" in again.stdout
    assert again.stdout.endswith("solved 1 puzzle like this.\n")
    assert (
        "3) The padlock (1 solved)" in run("mastermind-client", "--puzzle", "hard", stdin="/level\n").stdout
    )
    once_more = run("mastermind-client", LINK, stdin="\n062\n042\n").stdout
    assert once_more.count("Puzzle level") == 1 and once_more.endswith("solved this one before.\n")
    assert "does not go with a puzzle" in run("mastermind-client", "--puzzle", "--solo").stderr


@pytest.mark.slow
def test_the_full_screen_climbs_the_ladder_by_help_alone(terminal):
    screen = terminal("mastermind-client", "--puzzle")
    for solved in 1, 2, 3:
        screen.expect("(?s)level 1: First steps.*Find the one code")
        screen.type(DOWN + RIGHT + " ").expect(r"2nd  1 \[·\]")
        screen.type("?" * 40).expect("Enter it")
        notes = re.findall(r"│ +\d\w\w (.*?)│", screen.text)
        screen.type("".join(re.findall(r"\d", "".join(notes))) + ENTER).expect(
            rf"(?s)Yes!.*{solved}\b.*puzzle"
        )
        screen.type(ENTER).gone("Yes!")
    screen.expect("level 2: Two rows at once")
    assert screen.type(ESCAPE).finish() == 0


@pytest.mark.slow
def test_a_link_leaves_the_ladder_and_its_unsolved_puzzle_alone():
    def solving(*words, stdin=""):
        return run("mastermind-client", *words, stdin=stdin).stdout

    begun = solving("--puzzle", stdin="/note 1 12\n/notes\n")
    same_kind = "http://127.0.0.1/?puzzle&pegs=3&symbols=1234&row=234=1,0&row=333=1,0"
    assert "level 1" in solving(same_kind) and "level 3" in solving(LINK, stdin="042\n")
    rows = re.findall(r"^ \d\. .*", resumed := solving("--puzzle"), re.MULTILINE)
    assert rows and all(row in begun for row in rows) and "Notes: first 12" in resumed
    assert "276 codes fit every row" in solving("http://127.0.0.1/?puzzle&row=1123=0,1")


def test_a_small_screen_follows_the_notes_and_has_the_rules(terminal):
    player = terminal("mastermind-client", "--puzzle", "hard", size=(14, 50))
    player.expect("Classic, hard")
    player.type(DOWN * 3 + " ").expect(r"4th +\[·\]")
    player.type("/").expect("no commands here")
    player.type(F1).expect("How to play")
