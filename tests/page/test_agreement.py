"""The page says and does what the terminal does, on the cases that they share."""

from msgspec import to_builtins

from mastermind_client.session.stages import Stages
from mastermind_shared import Row
from mastermind_shared.rules import PRESETS
from mastermind_shared.text import fold
from mastermind_solver.advice import hint
from mastermind_solver.nudge import with_nudge
from tests.cases import each_case
from tests.page.node import evaluate, outcomes
from tests.support.sockets import validator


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
    found = outcomes("fitting", function)[case["name"]]
    assert (found and (found["rows"][0]["row"], found["text"])) == (
        case["row"] and (case["row"], case["text"])
    )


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
        const said = hints.nextHelp(given.help, [...pegs].map(peg => peg.trim()), given.rows);
        given.help = said.help;
        return [said.code ?? null, Boolean(said.fills)];
    })"""
    page = evaluate(
        script, to_builtins({"presses": presses, "rows": rows, "help": {"hint": found, "nudges": 0}})
    )
    assert [[each.code, each.fills] for each in given] == page == wanted


def test_a_row_that_fits_is_told_so_in_the_terminals_words():
    rules, rows = PRESETS["classic"], [Row("1122", 0, 0)]
    found = with_nudge(hint(rules, rows), rules, rows)
    given = to_builtins({"rows": rows, "help": {"hint": found, "nudges": 0}})
    on_the_page = evaluate('hints.nextHelp(given.help, [..."6666"], given.rows).said.text', given)
    assert Stages(rows, found, "").next("6666").text == on_the_page and "fits every row" in on_the_page


@each_case("results")
def test_what_is_said_of_a_game_against_the_computer(case):
    function = "({state}) => ({...results.result({game: state}), secret: results.secretText(state, String)})"
    said = outcomes("results", function)[case["name"]]
    assert said == {key: case[key] for key in ("headline", "why", "secret", "score", "congratulate")}


@each_case("tallies")
def test_what_is_said_of_games_between_two_people(case):
    for state in case["states"]:
        validator("ServerMessage").validate(state)
    said = outcomes("tallies", "({states}) => results.result(twins.facing(states))")[case["name"]]
    assert said == {key: case[key] for key in ("headline", "why", "score", "congratulate")}


@each_case("needed")
def test_what_a_breaker_needs(case):
    assert outcomes("needed", "({state}) => tally.neededText(state)")[case["name"]] == case["text"]


@each_case("compared")
def test_who_chose_better_and_who_was_luckier(case):
    said = outcomes("compared", "({reviews}) => tally.comparedText(...reviews)")[case["name"]]
    assert said == case["text"]


@each_case("past")
def test_how_stored_games_are_grouped(case):
    function = """({games}) => {
        const rules = {pegs: 4, symbols: "123456", turns: 12, repeats: true};
        const meetings = past.meetingsIn(games.map(game => ({
            ...game, name: "Bob", seat: "a", rules, rows: Array(game.guesses), ended: game.minute * 60000,
        })));
        return {
            entries: meetings.map(meeting => words.joined([meeting.verdict, past.meetingText(meeting)])),
            records: past.recordsIn(meetings).map(Object.values),
        };
    }"""
    assert outcomes("past", function)[case["name"]] == {key: case[key] for key in ("entries", "records")}


def test_names_are_the_same_where_the_server_says_so():
    names = ["İpek", "ipek", "IPEK", "ıpek", "Strauß", "STRAUSS", "O’Neil", "o'neil"]
    names += ["Ann  B", " ann b", "Ａnn\u200b B", "Anne", "Änne", "ΟΔΟΣ", "οδοσ"]
    same = evaluate("given.map(one => given.map(other => invitation.sameWord(one, other)))", names)
    assert same == [[fold(one) == fold(other) for other in names] for one in names]


def test_a_time_after_midnight_is_tomorrows():
    at = "(hour => +new Date(2026, 0, 1, hour))"
    texts = evaluate(f"[5, 25].map(hour => challenge.hiddenSecretText({at}(hour), {at}(4)))")
    assert [text.partition("see it ")[2] for text in texts] == ["at 05:00.", "tomorrow at 01:00."]
