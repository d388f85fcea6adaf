"""Reviews, with every figure and every sentence checked by brute force."""

import json
import re
from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_shared import Row, Rules
from mastermind_shared.marking import count_pairs
from mastermind_solver import TooLarge
from mastermind_solver.advice import Contradiction, choose, hint
from mastermind_solver.review import review_game
from tests.solver.brute import CLASSIC, brute_force, every_code, game, rows_for
from tests.solver.presses import check_presses, check_trial, having
from tests.solver.sentences import NUMBERS

TINY = [game(3, 3), game(2, 5), game(4, 2), game(3, 4, False), Rules.of(pegs=3, symbols="ryg")]
brute_force = cache(brute_force)


def fitting(rules, rows):
    return [code for code in every_code(rules) if all(count_pairs(code, r.code) == r.marks for r in rows)]


def number(text):
    return float(text.replace(",", ""))


def check_note(press, rules, rows, row):
    """Reads a note on the last of `rows` as a person would, and checks it. Returns its kind."""
    note = press.text
    assert len(note.split()) <= 30
    earlier = rows[:-1]
    secrets = fitting(rules, earlier)

    def says(pattern):
        return re.fullmatch(pattern.format(code=row.code, better=row.better), note)

    def groups(code):
        return Counter(count_pairs(secret, code) for secret in secrets)

    def left(code):
        return [size for marks, size in groups(code).items() if marks[0] < rules.pegs]

    def usual(code):
        return max(1, round(sum(size**2 for size in left(code)) / len(secrets)))

    if press.picture and press.picture[0].kind == "trial":
        check_trial(press, row.code, earlier)
        return "repeat" if "already" in note else "impossible"
    if press.found:  # `check_review` follows these from one to the next.
        return "deduction"
    if found := says(r"This guess ignores that (.+)\."):
        (fact,) = press.given
        assert having([fact], secrets) == secrets and having([fact], [row.code, row.better]) == [row.better]
        return "place" if fact.place else "count"
    if says(r"The better guess, {better}, could not be the secret either\. But its marks would tell more\."):
        assert row.better not in secrets and row.code not in secrets
        return "better probe"
    bars = [term for term in press.picture if term.kind == "bar"]
    counts = [number(re.search(r"[\d,]+", bar.label)[0]) for bar in bars]
    for bar, count in zip(bars, counts, strict=True):
        assert bar.length == count / max(counts)
        if bar.label.startswith("usually"):
            assert count == usual(bar.text)
        else:
            assert count == (len(secrets) if "?" in bar.text else max(left(bar.text)))
    if found := says(r"This guess could not win, but it told so much that it cost (little or )?nothing\."):
        assert row.code not in secrets and (row.lost < 0.03 if found[1] else row.proven and row.lost == 0)
        return "probe"
    if found := says(r"(Before|After) this guess, only (\w+) codes? \w+ possible: (?:the .* be )?(.+)\."):
        codes = secrets if found[1] == "Before" else fitting(rules, rows)
        assert re.split(", | and ", found[3]) == codes and found[2] == NUMBERS[len(codes)]
        return f"{found[1]} {'one' if len(codes) == 1 else 'few'}"
    if found := says(
        r"With bad luck, guessing {code} can leave (\S+) .* {better} never leaves more than (\S+)\."
    ):
        assert number(found[1]) == max(left(row.code)) > number(found[2]) == max(left(row.better))
        return "largest"
    if found := says(r"Guessing {better} had a 1 in (\d+) chance of winning at once\."):
        assert row.better in secrets and row.code not in secrets and int(found[1]) == len(secrets)
        return "win"
    if found := says(r"Guessing {code} usually leaves about (\S+) possible .* {better} leaves about (\S+)\."):
        assert usual(row.code) == number(found[1]) > number(found[2]) == usual(row.better)
        return "average"
    found = says(r"Guessing {better} leaves codes that are easier .* saves (about )?(\S+) guesses\.")
    assert (not found[1], number(found[2])) == (row.proven, round(row.lost, 2))
    return "later"


def check_summary(review):
    """Par, skill and luck: the figures are the review's own, and the sum is of those figures."""
    words, _, addition = " ".join(review.notes).partition(" (")
    said = dict(re.findall(r"(Par is|choices added|marks added|marks saved) (?:about )?(\d+\.\d\d)", words))
    terms = [-float(amount) if "saved" in what else float(amount) for what, amount in said.items()]
    assert (terms[0], float(said.get("choices added", 0))) == (round(review.par, 2), round(review.lost, 2))
    assert ("perfect." in words) == (bool(review.rows) and all(r.proven and not r.lost for r in review.rows))
    assert bool(addition) == (review.luck is not None)
    if addition:
        *shown, guesses = map(float, re.findall(r"-?\d[\d.]*", addition.replace("- ", "-")))
        assert shown == terms and sum(terms) == pytest.approx(guesses) and guesses == len(review.rows)


def check_review(rules, rows):
    """Checks every claim but the losses themselves, and returns the kinds of note that were made."""
    review, kinds = review_game(rules, rows), set()
    for turn, row in enumerate(review.rows):
        secrets = fitting(rules, rows[:turn])
        assert (row.before, row.after) == (len(secrets), len(fitting(rules, rows[: turn + 1])))
        assert (row.conflict is None) == (row.code in secrets) and (row.better is None) == (row.lost == 0)
        limits = {"best": row.lost == 0, "good": row.lost < 0.1, "weak": row.lost < 0.4, "mistake": True}
        assert row.verdict == next(verdict for verdict, within in limits.items() if within)
        if row.conflict:
            earlier, would = rows[:turn][row.conflict.row - 1], (row.conflict.exact, row.conflict.misplaced)
            assert earlier.marks != would == count_pairs(row.code, earlier.code)
        kinds.update(check_note(press, rules, rows[: turn + 1], row) for press in row.presses)
        check_presses(rules, rows[:turn], [press for press in row.presses if press.found])
        assert list(row.notes) == [press.text for press in row.presses]
        assert list(row.cites) == sorted({lit.row for press in row.presses for lit in press.rows})
        assert (row.slip is None) == (row.verdict in ("best", "good") or rows[turn].exact == rules.pegs)
        reveals = turn == len(rows) - 1 and row.after <= 6 and rows[turn].exact < rules.pegs
        assert bool(row.notes) == bool(row.conflict or row.lost >= 0.03 or reveals)
    assert review.lost == pytest.approx(sum(row.lost for row in review.rows))
    if rows and rows[-1].exact == rules.pegs:
        assert review.par + review.lost - review.luck == pytest.approx(len(rows))
    else:
        assert review.luck is None
    poor = [row.lost for row in review.rows if row.slip]
    assert review.rows[review.worst - 1].lost == max(poor) if poor else review.worst is None
    if rows:
        broken = rows[-1].exact == rules.pegs
        assert review.headline.startswith(f"Broken in {len(rows)} " if broken else "Not broken")
        assert (
            "luck"
            if broken and len(rows) < 3
            else f"guess {review.worst} "
            if poor
            else "lucky"
            if review.rows[-1].lost >= 0.1
            else "every"
        ) in review.headline
    check_summary(review)
    return kinds


@st.composite
def games(draw):
    rules = draw(st.sampled_from(TINY))
    codes = st.sampled_from(every_code(rules))
    secret = draw(codes)
    guesses = [guess for guess in draw(st.lists(codes, max_size=5)) if guess != secret]
    return rules, rows_for(secret, *guesses, *[secret] * draw(st.booleans()))


@settings(max_examples=150)
@given(games())
def test_every_claim_is_true_in_games_small_enough_to_try_everything(played):
    rules, rows = played
    check_review(rules, rows)
    review, (least, after) = review_game(rules, rows), brute_force(rules)
    assert review.par_proven and review.par == least(every_code(rules)) / rules.size
    for turn, row in enumerate(review.rows):
        secrets = tuple(fitting(rules, rows[:turn]))
        lost = min(after(row.code, secrets) - least(secrets), len(secrets))  # telling nothing loses one each
        assert row.proven and row.lost == pytest.approx(lost / len(secrets))
        assert row.better is None or after(row.better, secrets) == least(secrets)


def random_games(rules, count):
    """By a player who mostly, but not always, heeds the marks."""
    random = Random(1)
    for played in range(count):
        secret, rows = random.choice(every_code(rules)), []
        while len(rows) < 3 + played % 4 and not (rows and rows[-1].code == secret):
            heeded = [row for row in rows if random.random() < 0.7]
            rows += rows_for(secret, random.choice(fitting(rules, heeded)))
        yield rows


@pytest.mark.slow
def test_every_kind_of_note_is_made_and_true():
    rules = game(4, 4)
    kinds = set().union(*(check_review(rules, rows) for rows in random_games(rules, 170)))
    assert kinds == {
        *("repeat", "impossible", "place", "count", "probe", "largest", "win", "average", "later"),
        *("better probe", "deduction", "Before one", "Before few", "After one", "After few"),
    }


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "count"), [("kata", 40), ("bulls", 10), ("super", 3)])
def test_notes_are_true_in_full_games(preset, count):
    rules = Rules.of(preset)
    assert "average" in set().union(*(check_review(rules, rows) for rows in random_games(rules, count)))


def test_luck_averages_nothing_over_every_secret_however_badly_one_plays():
    rules, luck = game(3, 3), 0
    for secret in every_code(rules):
        rows = []
        while not rows or rows[-1].code != secret:
            rows += rows_for(secret, fitting(rules, rows)[0])
        luck += review_game(rules, rows).luck
    assert luck == pytest.approx(0, abs=1e-9)


def test_a_classic_game_is_graded_against_the_optimum():
    review = review_game(CLASSIC, rows_for("3632", "5555", "1235", "1235", "3632"))
    first, second, third, _ = review.rows
    assert (review.par, first.lost) == pytest.approx((5625 / 1296, (6318 - 5625) / 1296))
    assert first.notes == (
        "Guessing 5555 usually leaves about 512 possible codes. Guessing 1123 leaves about 185.",
    )
    assert second.notes == (
        "If 1235 were the secret, row 1 would get ●, but it got no marks.",
        "Row 1 has no marks. So the secret has no 5.",
        "This guess ignores that the secret has no 5.",
    )
    assert (third.lost, third.cites) == (1, (2,))


def test_the_json_leaves_out_what_does_not_apply():
    empty, opened = (
        json.loads(msgspec.json.encode(review_game(CLASSIC, rows))) for rows in ([], [Row("6564", 0, 1)])
    )
    assert (empty["par"], empty["lost"], empty["rows"], "luck" in empty) == (5625 / 1296, 0, [], False)
    assert opened["rows"] == [
        {
            "code": "6564",
            "verdict": "best",
            "before": 1296,
            "after": 276,
            "lost": 0,
            "proven": True,
            "notes": [],
            "cites": [],
        }
    ]


@pytest.mark.parametrize(
    ("rules", "known"), [(game(4, 7), 11228), (Rules.of("super"), 178_388), (Rules.of("bulls"), 26274)]
)
def test_a_larger_game_is_an_estimate_and_says_so(rules, known):
    review = review_game(rules, rows_for(every_code(rules)[99], every_code(rules)[0]))
    assert not review.par_proven and not review.rows[0].proven and "about" in review.notes[0]
    assert review.par == pytest.approx(
        known / rules.size, abs=0.1 if rules.pegs == 4 and rules.repeats else 0.03
    )
    assert review.lost > 0.3 if rules.repeats else review.lost == 0


def test_rows_that_no_game_could_have_are_refused():
    with pytest.raises(Contradiction, match="row 1 broke the code"):
        review_game(CLASSIC, rows_for("1234", "1234", "1111"))
    with pytest.raises(Contradiction, match="rows 1 and 2 conflict"):
        review_game(CLASSIC, [Row("1111", 0, 0), Row("1111", 1, 0)])
    with pytest.raises(TooLarge, match="at most 50 rows"):
        review_game(CLASSIC, [Row("1111", 0, 0)] * 51)


def test_rows_that_teach_nothing_each_lose_one_guess_and_share_one_search(monkeypatch):
    searched = []

    def spy(search, rows, secrets, symmetry):
        searched.append(len(secrets))
        return choose(search, rows, secrets, symmetry)

    monkeypatch.setattr("mastermind_solver.review.choose", spy)
    review = review_game(CLASSIC, rows_for("3632", "1144", "1144", "1111", "4141", "1144", "3632"))
    assert [row.lost for row in review.rows[1:5]] == [1, 1, 1, 1]
    assert searched.count(4**4) == 1


def test_on_the_last_turn_only_a_code_that_can_win_is_hinted_or_praised():
    rules, rows = Rules.of(turns=4), [Row("1122", 0, 1), Row("3344", 0, 1), Row("5566", 1, 1)]
    secrets, probe = fitting(rules, rows), hint(CLASSIC, rows).code
    assert hint(rules, rows).code in secrets and probe not in secrets and not hint(rules, rows).probe
    last = review_game(rules, rows + rows_for(secrets[0], probe)).rows[-1]
    assert (last.verdict, last.better in secrets) == ("mistake", True) and "last turn" in " ".join(last.notes)
    for guess in secrets[:5]:
        assert review_game(rules, rows + rows_for(secrets[-1], guess)).rows[-1].verdict == "best"


@pytest.mark.parametrize(
    ("guess", "slip"),
    [("1344", "repeat"), ("1134", "kept"), ("5555", "dropped"), ("3333", "places"), ("6661", "vague")],
)
def test_a_poor_guess_is_given_its_kind(guess, slip):
    assert review_game(CLASSIC, rows_for("3632", "1344", guess)).rows[1].slip == slip


def test_the_winning_guess_is_never_the_one_to_learn_from():
    review = review_game(CLASSIC, rows_for("3456", "1123", "3345", "3465", "3456"))
    assert review.rows[-1].verdict in ("weak", "mistake") and review.worst != 4


def test_a_sound_opening_is_not_where_a_review_opens():
    review = review_game(CLASSIC, rows_for("3632", "1122", "1344", "6666", "3632"))
    assert (review.rows[0].verdict, review.worst) == ("good", 3)
