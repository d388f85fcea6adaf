"""A second try in line mode, and a race's debrief on both kinds of terminal."""

import pytest

from mastermind_shared import Row, Rules
from tests.solver.test_puzzles import every_code, fitting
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
    pupil = connect(server.url).send("enter", name="Ann")
    screen.expect("Ann")
    screen.type("/start\r" if flags else ENTER)
    game, codes = pupil.until("state")["game"], iter(every_code(Rules.of()))
    rows = []
    while not rows or rows[-1].exact < 4:
        code = "1122" if len(rows) < 2 else next(code for code in codes if fitting([code], rows))
        marked = pupil.send("guess", game=game, turn=len(rows) + 1, code=code).until("marked")
        rows.append(Row(code, marked["exact"], marked["misplaced"]))
    if len(rows) == 1:
        pytest.skip("the first guess was the secret")
    screen.expect("Best reasoning: Ann")
    screen.type(opens).expect("How many guesses did the room need")
    screen.type(goes_on).expect("Could this be the secret")
    assert "No. 1122" not in screen.text
    screen.type(goes_on).expect("No. 1122 could not be the secret")
