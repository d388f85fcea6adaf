"""The page's pure modules, run by Node on the cases that the terminal client also passes."""

import json
import re
from functools import cache
from random import Random

from msgspec import to_builtins

from mastermind_client.session.solving import Solving
from mastermind_client.session.stages import Stages
from mastermind_server.net import page
from mastermind_shared import Row, Rules
from mastermind_shared.rules import PRESETS, check_match
from mastermind_shared.wire import encode
from mastermind_solver.advice import hint
from mastermind_solver.nudge import with_nudge
from mastermind_solver.puzzles import LADDER
from mastermind_solver.puzzles.make import puzzles
from tests.cases import each_case
from tests.support.processes import ROOT, program, run

MODEL = ROOT / "server/mastermind_server/web/model"


def evaluate(expression, given=None):
    """Each module is in scope under its own name, and so is `given`."""
    imports = "".join(f"import * as {file.stem} from '{file.as_uri()}';" for file in MODEL.glob("*.js"))
    script = f"{imports} const given = {json.dumps(given)}; console.log(JSON.stringify({expression}));"
    done = run(program("node"), "--input-type=module", stdin=script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@cache
def outcomes(name, function):
    """By each case's name, from one run of Node."""
    cases = json.loads((ROOT / f"tests/cases/{name}.json").read_text(encoding="utf-8"))
    return evaluate(f"Object.fromEntries(given.map(each => [each.name, ({function})(each)]))", cases)


@each_case("resend")
def test_what_answers_a_move(case):
    got = outcomes("resend", "({message, request}) => resend.answers(message, request)")
    assert got[case["name"]] == case["answers"]


@each_case("typing")
def test_typed_or_pasted_keys_play_what_was_meant_or_nothing(case):
    function = """({keys, rules}) => {
        const type = (row, key) => typing.typed(row, key, rules, draft.NO_PENCIL);
        const rows = [[...keys].reduce(type, draft.filled(rules.pegs, "")), typing.pasted(keys, rules)];
        const plays = row => row.slots && !typing.fault(row, rules) && !typing.warning(row, []);
        return rows.map(row => plays(row) ? row.slots.join("") : null);
    }"""
    assert outcomes("typing", function)[case["name"]] == [case["plays"]] * 2


@each_case("results")
def test_what_is_said_of_a_finished_game(case):
    said = outcomes("results", "({state}) => results.result(state)")[case["name"]]
    assert said == {key: case[key] for key in ("headline", "why", "secret", "score", "congratulate")}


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


@each_case("par")
def test_the_sentence_on_par(case):
    function = "({guesses, par, proven}) => results.parText(guesses, {par, par_proven: proven})"
    assert outcomes("par", function)[case["name"]] == case["text"]


@each_case("standings")
def test_what_is_said_of_the_standings(case):
    function = "each => [race.placeText, race.unlisted, race.waitingText].map(say => say(each.race))"
    assert outcomes("standings", function)[case["name"]] == [
        case["place"],
        case["more"],
        case["waiting"] + "…",
    ]


@each_case("stats")
def test_what_games_add_up_to(case):
    function = """({games}) => history.byKind(games.map(game => ({
        ...game, role: "breaker", rows: Array(game.guesses), outcome: game.won ? "broken" : "unbroken",
        rules: {pegs: 4, symbols: "123456", turns: 12, repeats: true, ...game.rules},
    }))).map(history.summary)"""
    totals = outcomes("stats", function)[case["name"]]
    assert [{key: each[key] for key in case["kinds"][0]} for each in totals] == case["kinds"]


def test_after_a_pause_a_whole_code_replaces_the_row():
    type_ = "(row, key, n) => typing.typed(row, key, given, draft.NO_PENCIL, n == 2 || n == 4)"
    row = evaluate(f"[...'12345566'].reduce({type_}, draft.filled(4, ''))", json.loads(encode(Rules.of())))
    assert row["slots"] == [*"5566"] and "doubt" not in row


def test_the_tally_follows_a_name_unless_it_tells_nobody_apart():
    history = [
        {"seat": seat, "name": "Bob", "opponent": opponent, "match": match, "unnamed": opponent == "Player"}
        for seat, opponent, match in [
            *(("a", "Ann", "won"), ("b", "Ann", None), ("b", "Ann", "drawn"), ("c", "Cy", "lost")),
            *(("d", "Player", "won"), ("e", "Player", "lost"), ("e", "Player", "lost")),
        ]
    ]
    assert evaluate("[2, 6].map(last => history.tally(given, given[last]))", history) == [
        {"won": 1, "lost": 0, "drawn": 1},
        {"won": 0, "lost": 2, "drawn": 0},
    ]


def test_places_are_ordinals():
    places = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 11: "11th", 13: "13th", 22: "22nd", 112: "112th"}
    assert evaluate("given.map(race.ordinal)", list(places)) == list(places.values())


def test_a_grid_holds_every_cell_inside_its_box():
    cases = [[count, aspect] for count in range(1, 101) for aspect in (0.62, 1.45, 10)]
    grids = evaluate("given.map(([n, shape]) => stage.grid(n, {width: 900, height: 500}, shape, 200))", cases)
    for (count, _), grid in zip(cases, grids, strict=True):
        assert grid["columns"] * grid["rows"] >= count
        assert grid["columns"] * grid["width"] <= 900 and grid["rows"] * grid["height"] <= 500


def test_a_hint_is_put_into_words():
    rows = [Row("1123", 0, 1), Row("1456", 2, 0), Row("4426", 2, 1)]
    given = to_builtins(with_nudge(hint(PRESETS["classic"], rows), PRESETS["classic"], rows))
    assert evaluate("review.hintText(given)", given) == "The best guess. The secret is 2466, 3446 or 4452."
    probe = {"code": "1111", "remaining": 7, "proven": True, "probe": True}
    assert evaluate("review.hintText(given)", probe).endswith("It cannot win, but it tells the most.")


@each_case("challenges")
def test_what_is_said_of_a_challenges_standings(case):
    function = """each => {
        const given = {...each.standings, rules: {pegs: 4}};
        const {titleOf, statusOf, resultOf, lastWinner, sharedResult} = challenge;
        const shared = sharedResult(given, given.you, "LINK");
        return [titleOf(given), statusOf(given), resultOf(given.you, given), lastWinner(given), shared];
    }"""
    assert [text.replace("’", "'") for text in outcomes("challenges", function)[case["name"]]] == case["said"]


@each_case("fitting")
def test_which_row_some_pegs_do_not_fit(case):
    function = """({pegs, rows}) => fitting.misfit([...pegs].map(peg => peg.trim()), rows.map(row =>
        ({code: row.slice(0, 4), exact: Number(row[5]), misplaced: Number(row[7])}))) ?? null"""
    wanted = case["row"] and {"cites": [case["row"]], "text": case["text"]}
    assert outcomes("fitting", function)[case["name"]] == wanted


def test_help_with_a_puzzle_is_the_terminals_whatever_the_notes():
    random, cases, wanted = Random(1), [], []
    for _, rules, level in LADDER:
        solving = Solving.of_rows(rules, next(puzzles(rules, level, 1)).rows)
        for place in range(rules.pegs):
            solving.note(
                place, "".join(random.sample(rules.symbols, len(rules.symbols) - random.randrange(3)))
            )
        cases.append(
            {"puzzle": to_builtins(solving.puzzle), "work": {"notes": [*solving.begun.notes], "told": 0}}
        )
        wanted.append(
            [
                [said.text, [*said.cites], [*solving.begun.notes]]
                for said in (solving.help() for _ in range(50))
            ]
        )
        assert "".join(solving.begun.notes) == solving.puzzle.answer
    script = """given.map(({puzzle: each, work}) => Array.from({length: 50}, () => {
        const [{text, cites}, changes] = puzzle.help(each, work);
        return [text, cites, Object.assign(work, changes).notes];
    }))"""
    assert evaluate(script, cases) == wanted


def test_help_in_a_game_comes_in_the_terminals_stages():
    rules, rows = PRESETS["classic"], [Row("1122", 0, 0)]
    found = with_nudge(hint(rules, rows), rules, rows)
    presses = ["1   ", "1   ", "3   ", "3   ", "34  ", "34  ", "    "]
    stages = Stages(rows, found, "")
    given = [stages.next(pegs) for pegs in presses]
    assert "too many" in given[0].text and [each.text for each in given[1:3]] == [
        found.nudge.look,
        found.nudge.text,
    ]
    wanted = [[None, False]] * 3 + [[found.code, False]] * 2 + [[found.code, True]] * 2
    script = """given.presses.map(pegs => {
        const said = review.nextHelp(given.help, [...pegs].map(peg => peg.trim()), given.rows);
        given.help = said.help;
        return [said.code ?? null, Boolean(said.fills)];
    })"""
    page = evaluate(
        script, to_builtins({"presses": presses, "rows": rows, "help": {"hint": found, "nudges": 0}})
    )
    assert [[each.code, each.fills] for each in given] == page == wanted
