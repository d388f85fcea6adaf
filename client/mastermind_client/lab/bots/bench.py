"""Plays someone's program against every secret, one turn at a time."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from mastermind_shared import BadCode, MastermindError, Row, Rules, parse_code
from mastermind_shared.rows import is_code
from mastermind_shared.text import plural
from mastermind_solver import TooLarge
from mastermind_solver.space import Codes, space_of

from ..runner.failures import (
    debug_lines,
    explain_failure,
    explain_failure_at_end,
    fails_at_end,
    only_after_others,
    shown,
)
from ..runner.program import Program, Run
from ..wrong_command import advice_if_a_marker

MAX_SECRETS = 60_000
FIRST_POSITION = "The first position is an empty line: a game with no guesses yet."
PROTOCOL = (
    "A bot is not one game's player: each line that it reads is the rows of a different game so far,"
    " such as 1123=0,1 2445=1,1, and it prints one guess for each."
)
SLOW_OPENING = (
    "The first position is an empty line, and takes the longest to think about."
    " Its answer never changes, so choose an opening yourself and return it at once."
)
# How Python and JavaScript complain when asked for a code from an empty list.
_FOUND_NONE = re.compile(r"IndexError|StopIteration|\bempty\b|of undefined")
_WORD = re.compile("[a-z]{2}")
_PROMPT = re.compile(r"[a-z] ?[:?>]( |$)")
Rows = tuple[Row, ...]


class Misplayed(MastermindError):
    """The program gave no legal guess for some position. The message has several lines."""


class Move(NamedTuple):
    secrets: Codes  # those still possible
    guess: int
    rows: Rows = ()


class Score(NamedTuple):
    counts: list[int]  # the secrets broken in one guess, in two, and so on
    unsolved: int
    worst_secret: str
    worst_game: Rows
    debug_lines: list[str]  # about the last guess of that game
    moves: list[Move]


def position_line(rows: Rows) -> str:
    return " ".join(f"{row.code}={row.exact},{row.misplaced}" for row in rows)


def bench(
    command: list[str], rules: Rules, timeout: float, on_progress: Callable[[int, int, int], object]
) -> Score:
    """Plays every secret. `on_progress` is given the turn, its number of positions, and those answered."""
    if rules.size > MAX_SECRETS:
        raise TooLarge(
            f"{rules.size:,} codes is too many to play them all, and the limit is {MAX_SECRETS:,};"
            " try fewer pegs or symbols"
        )
    space = space_of(rules)
    player = _Player(command, rules, timeout)
    positions: dict[Rows, Codes] = {(): space.all}  # the secrets that lead to each
    counts: list[int] = []
    moves: list[Move] = []
    while positions and len(counts) < rules.turns:
        turn = len(counts) + 1
        guesses = player.guesses(list(positions), partial(on_progress, turn, len(positions)))
        next_positions = {}
        broken = 0
        for (rows, secrets), code in zip(positions.items(), guesses, strict=True):
            move = Move(secrets, space.number(code), rows)
            moves.append(move)
            for part in space.split(move.guess, secrets):
                next_positions[*rows, space.row(code, secret=part[0])] = part
            if move.guess in secrets:
                broken += 1
                worst_secret = code
                worst_game = (*rows, Row(code, exact=rules.pegs, misplaced=0))
        positions = next_positions
        counts.append(broken)
    if positions:  # A game that was not won is worse than any that was.
        worst_game, secrets = positions.popitem()
        worst_secret = space.text(secrets[-1])
    while counts and counts[-1] == 0:
        counts.pop()
    return Score(
        counts=counts,
        unsolved=rules.size - sum(counts),
        worst_secret=worst_secret,
        worst_game=worst_game,
        debug_lines=player.debug_lines(worst_game[:-1]),
        moves=moves,
    )


class _Player:
    def __init__(self, command: list[str], rules: Rules, timeout: float) -> None:
        env = {
            "MASTERMIND_PEGS": str(rules.pegs),
            "MASTERMIND_SYMBOLS": rules.symbols,
            "MASTERMIND_REPEATS": "1" if rules.repeats else "0",
        }
        self._program = Program(command, timeout, env)
        self._rules = rules
        self._has_been_warned = False
        self._writes_errors = False

    def guesses(self, positions: list[Rows], on_progress: Callable[[int], object]) -> list[str]:
        questions = list(map(position_line, positions))
        on_progress(0)
        run = self._program.ask(questions, on_progress)
        self._writes_errors |= bool(run.errors)
        extra_lines_are_blank = not any(run.lines[len(questions) :])
        lines = run.lines[: len(questions)] if extra_lines_are_blank else run.lines
        if run.ending == "crashed" and len(lines) == len(questions):
            # Every guess is there, so the games can go on.
            if not self._has_been_warned:
                print(*explain_failure_at_end(run), sep="\n", file=sys.stderr)
            self._has_been_warned = True
        elif lines and fails_at_end(self._program, run, len(questions)):
            raise Misplayed("\n".join(explain_failure_at_end(run)))
        elif run.ending != "finished" or not lines:
            raise Misplayed("\n".join(self._failure(run, positions)))
        if len(lines) != len(questions):
            raise Misplayed(self._miscount(lines, questions))
        return [self._code(line, rows) for line, rows in zip(lines, positions, strict=True)]

    def _failure(self, run: Run, positions: list[Rows]) -> list[str]:
        found_no_code = run.ending == "crashed" and _FOUND_NONE.search(" ".join(run.errors))

        def about(index: int) -> list[str]:
            return self._codes_that_fit(positions[index]) if found_no_code else []

        questions = list(map(position_line, positions))
        report = explain_failure(self._program, run, questions, noun="position", starter="bot", about=about)
        is_first_turn = not positions[0]
        if not (run.read_input and is_first_turn):
            return report
        if run.ending == "crashed" and (advice := advice_if_a_marker(self._program)):
            return advice  # The error's own lines would blame code that is right.
        return [*report, SLOW_OPENING if run.ending == "hung" else FIRST_POSITION]

    def debug_lines(self, rows: Rows) -> list[str]:
        if not self._writes_errors:
            return []
        return debug_lines(self._program.ask([position_line(rows)]), "that last guess")

    def _miscount(self, lines: list[str], questions: list[str]) -> str:
        count = f"The program printed {plural(len(lines), 'line')} for {plural(len(questions), 'position')}."
        if len(lines) < len(questions):
            return f"{count} Answer each line until the input ends.\n  position  {questions[len(lines)]}"
        first = [f"  position  {shown(questions[0])}", *(f"  printed   {shown(line)}" for line in lines[:3])]
        advice = f"{count} Print only guesses, and anything else to standard error."
        return "\n".join([advice, *first, PROTOCOL])

    def _code(self, line: str, rows: Rows) -> str:
        try:
            return parse_code(line, self._rules)
        except BadCode as error:
            raise Misplayed("\n".join(self._illegal(line, rows, error))) from None

    def _illegal(self, line: str, rows: Rows, error: BadCode) -> Iterator[str]:
        question = position_line(rows)
        returned_nothing = line in ("None", "undefined", "null")
        has_a_code = any(is_code(word, self._rules) for word in line.split())
        has_a_prompt = (has_a_code and _WORD.search(line)) or _PROMPT.search(line)
        if has_a_prompt:
            reason = "it has a prompt or a label. Print only the guess; nobody is there to type"
        elif returned_nothing:
            reason = "the function returned nothing"
        elif not line:
            reason = "it is empty"
        else:
            reason = str(error)
        yield f"An answer is not a legal code: {reason}."
        yield f"  position  {question or '(an empty line: the start of a game)'}"
        yield f"  answer    {shown(line)}"
        from_zero = "0123456789"[: len(self._rules.symbols)]
        if self._rules.symbols.isdigit() and is_code(line, replace(self._rules, symbols=from_zero)):
            yield f"If it counts colours from 0, put --symbols {from_zero} before the --."
        elif has_a_prompt:
            yield PROTOCOL
        alone = self._program.ask([question])
        if len(alone.lines) == 1 and is_code(alone.lines[0], self._rules):
            yield only_after_others("position")
        elif returned_nothing:
            yield from self._codes_that_fit(rows)
        yield from debug_lines(alone, "that position")
        if not rows:
            yield from advice_if_a_marker(self._program)

    def _codes_that_fit(self, rows: Rows) -> list[str]:
        space = space_of(self._rules)
        fitting = space.possible(rows)
        advice = (
            f"{plural(len(fitting), 'code')} would give those marks, such as {space.text(fitting[0])}."
            " If the function looked for one and found none, check how it compares marks."
        )
        return [advice] if rows else []
