"""Words what the lab and both front ends say about a puzzle."""

from urllib.parse import urlencode

from mastermind_shared import Rules
from mastermind_shared.address import page_url
from mastermind_shared.rules import PRESETS, palette
from mastermind_shared.text import plural
from mastermind_solver.results import Explanation

from .pegs import legend

HOW_TO_OPEN = "A browser needs a server at that address. A terminal does not: mastermind-client 'LINK'"


def shape(rules: Rules) -> str:
    return (
        f"{rules.pegs} pegs from {palette(rules)}, {'which may repeat' if rules.repeats else 'all different'}"
    )


def what_marks_mean(rules: Rules) -> str:
    exact, misplaced = legend(rules)
    return f"{exact} is a right peg in the right place; {misplaced} is one in a wrong place."


def task(remaining: int = 1) -> str:
    if remaining > 1:
        return f"{plural(remaining, 'code')} fit every row. Find one."
    return "Find the one code that fits every row."


def how_to_solve(rules: Rules, remaining: int = 1) -> str:
    return f"{task(remaining)} {what_marks_mean(rules)} Marks say how many, never which."


def link(puzzle: Explanation, server: str) -> str:
    """Returns the puzzle's link, which carries its rows and so works on any server."""
    rules = puzzle.rules
    preset = PRESETS[puzzle.rules.preset]
    changes = [
        field for field in ("pegs", "symbols", "repeats") if getattr(rules, field) != getattr(preset, field)
    ]
    fields = [("preset", rules.preset), *((field, str(getattr(rules, field)).lower()) for field in changes)]
    fields += [("row", f"{row.code}={row.exact},{row.misplaced}") for row in puzzle.rows]
    return f"{page_url(server)}?puzzle&{urlencode(fields, safe='=,')}"
