"""A race's debrief on both kinds of terminal."""

import pytest

from mastermind_shared import Row, Rules
from mastermind_solver.advice import hint
from tests.support.terminal import ENTER


def play_the_hints(racer):
    game = racer.until("state")["game"]
    rows = []
    while not rows or rows[-1].exact < 4:
        code = hint(Rules.of(), rows).code
        marked = racer.send("guess", game=game, turn=len(rows) + 1, code=code).until("marked")
        rows.append(Row(code, marked["exact"], marked["misplaced"]))
    return rows


@pytest.mark.parametrize(
    ("flags", "opens", "goes_on"), [([], "d", " "), (["--plain"], "/debrief\r", "/debrief\r")]
)
@pytest.mark.slow
def test_a_screen_honours_the_best_reasoning_and_asks_before_it_answers(
    server, connect, terminal, flags, opens, goes_on
):
    screen = terminal(
        "mastermind-client",
        "--race",
        "--screen",
        "--rounds",
        20,
        "--server",
        server.url,
        *flags,
        size=(60, 100),
    )
    screen.expect("opened a new race")
    ann, bob = (connect(server.url).send("enter", name=name) for name in ("Ann", "Bob"))
    screen.expect("Ann")
    screen.expect("Bob")
    for number in range(
        1, 21
    ):  # A round that Ann wins by luck has no reasoning to honour, so another is played.
        screen.type("/start" + ENTER)
        rows = play_the_hints(ann)
        wrong = "1111" if rows[-1].code != "1111" else "2222"
        game = bob.until("state")["game"]
        bob.send("guess", game=game, turn=1, code=wrong).send("guess", game=game, turn=2, code=wrong)
        bob.send("resign", game=game)
        screen.expect(f"Round {number} of 20 is over")
        if len(rows) > 2:
            break
    screen.expect("Best reasoning: Ann")
    screen.type(opens).expect(f"(?s)How many guesses did the room need.*took {len(rows)} guesses on average")
    screen.type(goes_on).expect("Could this be the secret")
    assert f"No. {wrong}" not in screen.text
    screen.type(goes_on).expect(f"No. {wrong} was already played")
