"""Wrong markers, each with a known mistake, and right ones with ordinary habits."""

import sys

import pytest

from mastermind_client.lab.marker.check import LIKELY_CAUSE, check
from tests.support.processes import PATIENCE, program, run
from tests.support.pupil import filled_in, starter

EXACT = "e = sum(map(str.__eq__, s, g))"
RIGHT = f"{EXACT}; m = sum(min(s.count(c), g.count(c)) for c in set(g)) - e"
KATA = "['p'] * e + ['m'] * m"
REST = f"{EXACT}; S = [a for a, b in zip(s, g) if a != b]; G = [b for a, b in zip(s, g) if a != b]"
ONE_PASS = """left = list(s); e = m = 0
    for a, b in zip(s, g):
        if b in left:
            left.remove(b); e += a == b; m += a != b"""
CROSSING_OFF = """left = list(s); e = m = 0
    for i, b in enumerate(g):
        if left[i] == b: e += 1; left[i] = 0
        elif b in left: m += 1; left[left.index(b)] = 0"""
IN_PEG_ORDER = f"""{REST}; out = []
    for a, b in zip(s, g):
        if a == b: out += 'p'
        elif b in S: S.remove(b); out += 'm'"""

THREE_PLACES = f"""{REST}; m = 0
    for i in range(3):
        if s[i] != g[i] and g[i] in S: S.remove(g[i]); m += 1"""


def marker(body=RIGHT, answer=KATA, before="", after="", lines="sys.stdin"):
    source = f"import os, sys\n{before}\nfor line in {lines}:\n    s, g = line.split()\n    {body}\n"
    return python(f"{source}    print({answer})\n{after}")


def python(source):
    return [sys.executable, "-S", "-c", source]


def report_on(command, style="kata", timeout=PATIENCE):
    agreed, report = check(command, style, timeout)
    assert not agreed
    return report


def named(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("style", "command"),
    [
        ("kata", marker()),
        ("kata", marker(answer="'P' * e + 'M' * m, end=' \\r\\n'", before="print(end='\\ufeff')")),
        ("kata", marker(answer=f"*{KATA}, sep=', '", body=f"{RIGHT}; print(s, g, file=sys.stderr)")),
        ("kata", marker(answer=f"'\\x1b[32m', {KATA}, '\\x1b[0m'")),
        ("dots", marker(answer="'●' * e + '○' * m")),
        ("dots", marker(answer="'X' * e + 'O' * m or '-'")),
        ("counts", marker(answer="(e, m)")),
        ("counts", marker(answer="e, m, sep='\\t', flush=True")),
    ],
    ids=named,
)
def test_a_right_marker_passes(style, command, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # as for a pipe on Windows
    agreed, report = check(command, style, PATIENCE)
    assert agreed and "All 4,611 cases agree" in report


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (marker(body=f"{RIGHT}\n    if not e + m: continue"), "Each case needs a line"),
        (marker(answer=f"{KATA}, end=''"), "Each case needs a line"),
        (marker(answer=f"*{KATA}, sep='\\n'"), "Each case needs a line"),
        (marker(before="print()"), "a blank line before the first answer"),
        (marker(after="print()"), "a blank line after the last answer"),
        (marker(before="print('Welcome!')"), "'Welcome!', before the first answer"),
        (marker(answer=f"{KATA}, '\\n'"), "2 lines for each case"),
        (marker(body=f"{RIGHT}; print('checking', s)"), "2 lines for each case"),
        (marker(lines="iter(input, None)"), "stop at the end of input"),
        (marker(lines="iter(lambda: input('Codes? '), None)"), "'Codes?' before each answer"),
        (marker(answer=f"s, g, '->', {KATA}"), "the case before each answer"),
        (marker(body=f"{RIGHT}; print(e, m)"), "but it prints 2 lines for each case. Print only the answer"),
        (marker(answer="(e, m)"), "use --format counts"),
        (marker(answer="{'exact': e, 'misplaced': m}"), "just the two numbers"),
        (marker(answer="'+' * e + '-' * m"), "+ for exact and - for misplaced"),
        (marker(answer="['black'] * e + ['white'] * m"), "black for exact and white for misplaced"),
    ],
    ids=named,
)
@pytest.mark.slow
def test_a_right_marker_is_told_only_of_its_habit(command, says):
    report = report_on(command)
    assert report.startswith("Its answers are right") and says in report and LIKELY_CAUSE not in report


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (marker(answer="[]"), "it always answers no marks"),
        (marker(answer="None"), "it prints None"),
        (marker(answer="'pppp'"), "it gives the same answer"),
        (marker(answer="['p'] * e"), "it never counts misplaced"),
        (marker(answer="['m'] * m"), "it never counts exact"),
        (marker(answer="['p'] * m + ['m'] * e"), "exact and misplaced are swapped"),
        (marker(answer="['m'] * (e + m)"), "it calls every pair misplaced"),
        (marker(answer="['p'] * (e + m)"), "it calls every pair exact"),
        (marker(answer="['p'] * e + ['m'] * (e + m)"), "exact pegs are counted again"),
        (marker(answer="['m'] * m + ['p'] * e"), "misplaced marks come first"),
        (marker(IN_PEG_ORDER, "out"), "marks are in the order of the pegs"),
        (marker(f"{EXACT}; m = sum(c in s for c in g) - e"), "a duplicate is counted twice"),
        (marker(f"{REST}; m = sum(c in G for c in S)"), "a duplicate is counted twice"),
        (marker(f"{REST}; m = len(set(S) & set(G))"), "it counts each misplaced colour once"),
        (marker(f"{EXACT}; m = len(set(s) & set(g)) - e"), "it counts each misplaced colour once"),
        (marker(f"{EXACT}; m = sum(a == b for a in s for b in g) - e"), "it counts more marks than"),
        (marker(f"{RIGHT}; e += 1"), "it always counts one exact too many"),
        (marker(f"{RIGHT}; m += 1"), "it always counts one misplaced too many"),
        (marker(f"{RIGHT}; e = min(e, 1)"), "it counts one exact at most. Is there =+"),
        (marker(f"{RIGHT}; m = min(m, 1)"), "it counts one misplaced at most"),
        (marker(f"{EXACT}; m = 4 - e"), "every peg that is not exact is called misplaced"),
        (marker(RIGHT.replace("s, g))", "s[:3], g))")), "the last peg is never counted as exact"),
        (marker(THREE_PLACES), "the last peg is never counted as misplaced"),
        (marker("e = int(s[0] == g[0]); m = 0"), "only the first peg is looked at. Is there a return"),
        (marker(RIGHT.replace("set(g)", "'rgby'")), "it never pairs the colour c, o or p"),
        (marker(RIGHT.replace("set(g)", "'o'")), "it pairs only the colour o. Is there =+"),
        (marker(ONE_PASS), "exact matches are not taken first"),
        (marker(CROSSING_OFF), "exact matches are not taken first"),
        (marker(f"s, g = s[:3], g[:3]; {RIGHT}"), "the last peg"),
        (marker(f"s, g = s[1:], g[1:]; {RIGHT}"), "the first peg"),
        (
            marker("e = sum(s.find(c) == i for i, c in enumerate(g)); m = sum(c in s for c in g) - e"),
            "it looks only at the first place",
        ),
    ],
    ids=named,
)
@pytest.mark.slow
def test_a_wrong_marker_gets_its_own_cause(command, cause):
    report = report_on(command)
    assert f"Likely cause: {cause}" in report and report.count(LIKELY_CAUSE) == 1


@pytest.mark.parametrize(
    "command",
    [
        marker(f"{RIGHT}; m -= (s, g) == ('rryy', 'yyrr')"),
        marker(f"g = g[::-1]; {RIGHT}"),
        marker(f"{RIGHT}; m = min(m, 2)"),
        marker(f"{RIGHT}; m *= 'o' not in s"),
    ],
)
def test_a_mistake_that_is_not_known_gets_a_case_and_no_cause(command):
    report = report_on(command)
    assert "The simplest case" in report and LIKELY_CAUSE not in report


def test_a_mistake_and_a_habit_are_both_named():
    report = report_on(marker(ONE_PASS, "e, m", before="print()"))
    assert all(says in report for says in ("not taken first", "a blank line", "--format counts"))


def test_two_mistakes_are_both_named():
    report = report_on(marker(EXACT, "['p'] * (e + 1)"))
    assert (
        "one exact too many" in report
        and "never counts misplaced" in report
        and report.count(LIKELY_CAUSE) == 2
    )


def test_debugging_is_shown_for_the_case_that_is_reported():
    report = report_on(marker(f"{EXACT}; m = 0; print('saw', s, g, file=sys.stderr)"))
    assert "secret    rrry\n  guess     rryr" in report and report.endswith("that case:\n  | saw rrry rryr")


def test_a_count_that_is_carried_from_case_to_case_is_suspected():
    assert "global variable" in report_on(marker(f"{RIGHT}; m += old; old = e == 4", before="old = 0"))
    assert "global variable" not in report_on(marker(ONE_PASS))


@pytest.mark.slow
def test_the_javascript_starter_survives_a_count_below_nothing():
    source = filled_in(starter("marker", "javascript"), "marker", "javascript").replace(
        ".length;", ".length + 1;"
    )
    report = report_on([program("node"), "-e", source])
    assert "one exact too many" in report and report.count(LIKELY_CAUSE) == 1


def test_too_many_marks_are_not_a_matter_of_format():
    pairs = marker(f"{EXACT}; m = sum(a == b for a in s for b in g) - e", "'[ %d, %d ]' % (e, m)")
    report = report_on(pairs, "counts")
    assert "[ 4, 12 ]" in report and "more marks than" in report and "--format" not in report


BUFFERED = "sys.stdout = open(1, 'w', 1 << 13)"


@pytest.mark.parametrize(
    ("command", "says"),
    [
        (python("def mark(secret, guess): pass"), "did not read standard input.\nEach case"),
        (python("print(['p', 'm'])"), "starter marker"),
        (python("import sys; sys.stdin.read()"), "read its input but printed nothing"),
        (python("import sys; sys.argv[2]"), "before it read any input.\nEach case is a line"),
        (python("def mark("), "SyntaxError"),
        (marker(lines="[input()]"), "right so far, but it printed 1 line"),
        (marker(answer="'hello'"), "not in the kata format"),
        (marker(f"{RIGHT}; 1 / (e != 1)"), "division by zero\nThe case that does it: rrrr ryyy"),
        (marker(f"print(s); {RIGHT}; 1 / (e != 1)"), "The case that does it: rrrr ryyy"),
        (marker(f"{RIGHT}; line == 'rygc cgyr\\n' and os._exit(3)", before=BUFFERED), "does it: rygc cgyr"),
        (python("while True: print('[]')"), "floods"),
        (python("while True: print(end='p' * 99)"), "floods"),
    ],
    ids=named,
)
@pytest.mark.slow
def test_a_program_that_does_not_get_through_is_told_why(command, says):
    report = report_on(command)
    assert says in report and LIKELY_CAUSE not in report


def test_a_hang_is_reported():
    done = run("mastermind-lab", "check", "--timeout", "0.1", "--", *python("import signal; signal.pause()"))
    assert done.returncode == 1 and "hangs" in done.stdout


@pytest.mark.slow
def test_the_case_that_hangs_a_buffered_program_is_found():
    command = marker(f"{RIGHT}; line == 'rrrr ryrr\\n' and time.sleep(99)", before=f"import time; {BUFFERED}")
    assert "does it: rrrr ryrr" in report_on(command, timeout=3)


def test_a_crash_in_node_shows_its_error():
    source = "require('fs').readFileSync(0, 'utf8').split('\\n').forEach((line) => line && line.pegs.length)"
    report = report_on([program("node"), "-e", source])
    assert "TypeError: Cannot read" in report and "Node.js v" not in report and report.count(" at ") == 1


@pytest.mark.slow
def test_a_crash_in_java_shows_its_error(tmp_path):
    (tmp_path / "Marker.java").write_text("""class Marker {
        public static void main(String[] args) {
            var input = new java.util.Scanner(System.in);
            while (input.hasNext()) System.out.println(input.next().charAt(4));
        }
    }""")
    report = report_on([program("java"), str(tmp_path / "Marker.java")])
    assert "StringIndexOutOfBoundsException" in report and "does it: rrrr rrrr" in report


def test_a_marker_for_codes_with_no_repeats_passes_with_that_flag():
    command = marker(f"{EXACT}; m = sum(c in s for c in g) - e")
    assert check(command, "kata", 10, repeats=False)[0] and not check(command, "kata", 10)[0]
