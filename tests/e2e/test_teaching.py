"""A second try in line mode, and a race's debrief on both kinds of terminal."""

import pytest

from mastermind_shared import Row, Rules
from mastermind_solver.advice import hint
from tests.support.terminal import ENTER


def test_line_mode_reviews_plainly_and_tries_a_row_again(server, connect, terminal):
    setter = connect(server.url).send("play", role="setter")
    player = terminal(
        "mastermind-client", "--plain", "--role", "breaker", "--server", server.url, size=(90, 100)
    )
    setter.send("secret", game=setter.until("state")["game"], code="3632")
    for left, guess in enumerate(["1122", "1344", "1344", "3632"]):
        player.expect(f"{12 - left} turns left")
        player.type(f"{guess}\r")
    player.expect("Play again")
    player.type("r\r").expect("(?s)guess 3 is the one to learn from.*a mistake.*/figures")
    assert "Par is" not in player.text
    player.type("/again 4\r").expect("Only a weak guess")
    player.type("/again\r").expect("Another guess for row 3")
    player.type("3526\r").expect("That is (a good|the best) guess")
    player.type("\r/figures\r").expect("Par is")


@pytest.mark.parametrize(
    ("flags", "opens", "goes_on"), [([], "d", " "), (["--plain"], "/debrief\r", "/debrief\r")]
)
def test_a_screen_honours_the_best_reasoning_and_asks_before_it_answers(
    server, connect, terminal, flags, opens, goes_on
):
    screen = terminal(
        "mastermind-client", "--race", "--screen", "--server", server.url, *flags, size=(60, 100)
    )
    screen.expect("opened a new race")
    ann, bob = (connect(server.url).send("enter", name=name) for name in ("Ann", "Bob"))
    screen.expect("Ann")
    screen.expect("Bob")
    screen.type("/start\r" if flags else ENTER)
    game, rows = ann.until("state")["game"], []
    while not rows or rows[-1].exact < 4:
        code = hint(Rules.of(), rows).code
        marked = ann.send("guess", game=game, turn=len(rows) + 1, code=code).until("marked")
        rows.append(Row(code, marked["exact"], marked["misplaced"]))
    wrong = "1111" if rows[-1].code != "1111" else "2222"
    game = bob.until("state")["game"]
    bob.send("guess", game=game, turn=1, code=wrong).send("guess", game=game, turn=2, code=wrong)
    bob.send("resign", game=game)
    if len(rows) < 3:
        pytest.skip("Ann was only lucky")
    screen.expect("Best reasoning: Ann")
    screen.type(opens).expect(f"(?s)How many guesses did the room need.*took {len(rows)} guesses on average")
    screen.type(goes_on).expect("Could this be the secret")
    assert f"No. {wrong}" not in screen.text
    screen.type(goes_on).expect(f"No. {wrong} could not be the secret")


@pytest.mark.parametrize("words", ["hint", "assist"])
def test_the_lab_gives_a_person_its_hint_in_plain_words(terminal, words):
    terminal("mastermind-lab", words).expect("Try 1123. With 1,296 codes possible, it is the best guess")
