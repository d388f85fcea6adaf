"""The page's pure modules, where the terminal has nothing to compare them with."""

import json
import re

from msgspec import to_builtins

from mastermind_server.net import page
from mastermind_shared import Row, Rules
from mastermind_shared.rules import PRESETS, check_match
from mastermind_shared.wire import encode
from mastermind_solver.advice import hint
from mastermind_solver.nudge import with_nudge
from tests.page.node import evaluate


def test_a_key_of_another_layout_counts_as_what_is_in_its_place():
    keys = [
        *(("&", "Digit1", False, "1"), ('"', "Digit3", False, "3"), ("１", "Digit1", False, "1")),
        *(("к", "KeyR", False, "r"), ("К", "KeyR", True, "r"), ("a", "KeyQ", False, "a")),
        *(("(", "Digit9", True, "("), (",", "KeyM", False, ",")),
    ]
    read = "([key, code, shiftKey]) => typing.character({key, code, shiftKey}, {symbols: '0123456789'})"
    assert evaluate(f"given.map({read})", keys) == [meant for *_, meant in keys]


def test_no_steps_lead_to_terms_that_the_server_would_refuse():
    walk = """given.presets.flatMap(preset => {
        let [choices, seed] = [rules.fromPreset(preset), 1];
        const random = n => (seed = seed * 16807 % 2147483647) % n;
        return Array.from({length: 400}, () => {
            const dial = ["pegs", "colours", "turns", "games", "clock", null][random(6)];
            const values = dial ? rules.stops(choices, given, dial) : [true, false];
            choices = rules.changed(choices, {[dial ?? "repeats"]: values[random(values.length)]});
            return [rules.rulesOf(choices, given.presets), choices];
        });
    })"""
    setup = re.search('type="application/json">(.*?)</script>', page.files(True)["/"].body.decode())[1]
    steps = evaluate(walk, json.loads(setup))
    for rules, choices in steps:
        assert len(Rules(**rules).symbols) == choices["colours"]
        check_match(choices["games"], choices["clock"])
    assert {choices["colours"] for _, choices in steps} == set(range(2, 11))


def test_after_a_pause_a_whole_code_replaces_the_row():
    type_ = "(row, key, n) => typing.typed(row, key, given, draft.NO_PENCIL, n == 2 || n == 4)"
    row = evaluate(f"[...'12345566'].reduce({type_}, draft.filled(4, ''))", json.loads(encode(Rules.of())))
    assert row["slots"] == [*"5566"] and "doubt" not in row


def test_places_are_ordinals():
    places = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 11: "11th", 13: "13th", 22: "22nd", 112: "112th"}
    assert evaluate("given.map(words.ordinal)", list(places)) == list(places.values())


def test_a_grid_holds_every_cell_inside_its_box():
    cases = [[count, aspect] for count in range(1, 101) for aspect in (0.62, 1.45, 10)]
    function = "([count, aspect]) => stage.grid(count, {width: 900, height: 500}, {aspect, tallest: 200})"
    grids = evaluate(f"given.map({function})", cases)
    for (count, _), grid in zip(cases, grids, strict=True):
        assert grid["columns"] * grid["rows"] >= count
        assert grid["columns"] * grid["width"] <= 900 and grid["rows"] * grid["height"] <= 500


def test_a_hint_is_put_into_words():
    rows = [Row("1123", 0, 1), Row("1456", 2, 0), Row("4426", 2, 1)]
    given = to_builtins(with_nudge(hint(PRESETS["classic"], rows), PRESETS["classic"], rows))
    assert evaluate("hints.hintText(given)", given) == "The best guess. The secret is 2466, 3446 or 4452."
    probe = {"code": "1111", "remaining": 7, "proven": True, "probe": True}
    assert evaluate("hints.hintText(given)", probe).endswith("It cannot win, but it tells the most.")
