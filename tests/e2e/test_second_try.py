"""A review in line mode, and a second try at a row."""

import pytest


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
    player.type("r\r").expect("Can you do better")
    assert "a mistake" not in player.text
    player.type("\r").expect("(?s)guess 3 is the one to learn from.*a mistake.*/figures")
    assert "Par is" not in player.text
    player.type("/again 4\r").expect("Only a weak guess")
    player.type("/again\r").expect("Another guess for row 3")
    player.type("3526\r").expect("That is (a good|the best) guess")
    player.type("\r/figures\r").expect("Par is")


@pytest.mark.slow
def test_a_row_with_one_code_left_is_tried_again_as_a_puzzle(server, connect, terminal):
    setter = connect(server.url).send("play", role="setter")
    player = terminal(
        "mastermind-client", "--plain", "--role", "breaker", "--server", server.url, size=(90, 100)
    )
    setter.send("secret", game=setter.until("state")["game"], code="3632")
    player.expect("12 turns left")
    player.type("1122\r1344\r3526\r1462\r6666\r3632\r").expect("Play again")
    player.type("/again 5\r").expect("(?s)here it is as a puzzle.*Your answer")
    player.type("3632\r").expect("(?s)Yes! 3632.*Play again")
