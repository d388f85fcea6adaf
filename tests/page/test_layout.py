"""The game screen, measured over a grid of sizes, either way up."""

from itertools import islice, permutations, product

import pytest

from mastermind_shared.rules import PRESETS
from tests.page.checks import MEASURE, SIZES, TIGHT, TO_PLAY, faults
from tests.page.steps import decline_any_try
from tests.support.browser import enter, press, says, sit

pytestmark = pytest.mark.slow

LONG_NAME = "Maximiliane Wolfeschlegelstein W"
ROWS = 7
LAST_MARKS = f"#rows li:nth-child({ROWS}) :is(.peg, .mark)"


def play_some(page, against, preset, pegs, **changes):
    symbols, repeats = PRESETS[preset].symbols, PRESETS[preset].repeats
    codes = product(symbols, repeat=pegs) if repeats else permutations(symbols, pegs)
    secret, *guesses = map("".join, islice(codes, ROWS + 1))
    rules = {"preset": preset, "pegs": pegs, **changes}
    setter = against(page, secret, LONG_NAME, f"{preset}{pegs}", rules=rules, games=2, clock=3600)
    for guess in guesses:
        enter(page, guess)
    says(page, f"guess {ROWS + 1}")
    return setter, secret


@pytest.mark.parametrize("preset", PRESETS)
def test_the_last_marks_the_row_the_tray_the_button_and_the_clock_are_seen_together(visit, against, preset):
    page = visit()
    for pegs in range(2, 9):
        play_some(page, against, preset, pegs)
        # Resizing is slow, so past the smallest screen each length of code takes every third size.
        sizes = SIZES[:2] + SIZES[2 + pegs % 3 :: 3]
        assert faults(page, [LAST_MARKS, *TO_PLAY], sizes) == {}, f"{pegs} pegs"


@pytest.mark.parametrize(("preset", "pegs"), [("classic", 4), ("bulls", 8)])
def test_so_they_are_with_the_most_to_say(visit, against, server, preset, pegs):
    page = visit()
    setter, secret = play_some(page, against, preset, pegs, turns=50)
    page.keyboard.type(secret + "x\n")
    says(page, "Press again", "#trouble")
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    assert faults(page, [LAST_MARKS, "#offline", "#trouble", *TO_PLAY], TIGHT) == {}
    server.start()
    watcher = visit(f"?watch={setter.game}&room={preset}{pegs}")
    says(watcher, "is away", "#note")
    assert faults(watcher, [LAST_MARKS, "#heading", ".clock"], TIGHT) == {}
    page.keyboard.press("Enter")
    says(page, "is away", "#controls")
    winning = f"#rows li:nth-child({ROWS + 1}) .peg"
    assert faults(page, ["#heading", "#why", "#again", "#secret .peg", winning], TIGHT) == {}


@pytest.mark.parametrize("rules", [{"pegs": 6, "symbols": "012345"}, {"preset": "bulls", "pegs": 8}])
def test_a_racer_also_sees_their_place_and_a_rival(visit, racer, rules):
    host = racer(LONG_NAME, rules=rules, clock=3600)
    press(page := visit("?race"), "Join")
    says(page, "You are in")
    host.send("start", race=host.race["race"], round=1)
    says(page, "Your guess 1")
    enter(page, "01234567"[: rules["pegs"]])
    says(page, "Your guess 2")
    assert faults(page, ["#rivals li", "#rows li:first-child .mark", *TO_PLAY], TIGHT) == {}


def test_the_hint_and_the_review_fit_too(visit, against):
    page = visit()
    sit(page, opponent="computer", clock=3600)
    says(page, "guess 1")
    assert faults(page, ["#hint", *TO_PLAY], TIGHT) == {}
    enter(page, play_some(page, against, "classic", 4)[1])
    press(page, "Review")
    decline_any_try(page)
    page.locator("#reviewed button").last.press("Enter")
    assert faults(page, ["#step", "#notes h3", "#reviewed .now", "#sheet-title"], TIGHT) == {}


def test_a_setter_sees_the_secret_that_they_are_choosing(visit, server, connect):
    page = visit()
    connect(server.url).send("play", role="breaker", name=LONG_NAME)
    sit(page, role="setter", rules={"preset": "bulls", "pegs": 8}, clock=3600)
    says(page, "Choose your secret")
    assert faults(page, TO_PLAY) == {}


def test_the_measuring_notices_a_broken_layout(visit, against):
    page = visit()
    against(page, clock=3600)
    page.evaluate("document.getElementById('controls').style.transform = 'translate(200px, -60px)'")
    found = " ".join(page.evaluate(MEASURE, TO_PLAY))
    assert "submit is off the screen" in found and "board is over" in found
