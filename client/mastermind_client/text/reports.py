"""Prints what `review`, `history` and `stats` draw from the record of finished games."""

import math
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.text import plural
from mastermind_solver import check_size
from mastermind_solver.advice import SMALL_GAME, hint
from mastermind_solver.phrases import listed

from ..storage import losses
from ..storage.history import Record, records
from ..storage.seats import free_seats
from . import past, progress, stats, verdicts, words
from .histogram import histogram
from .pegs import plain_marks

NOTE_WIDTH = 74  # so that a review fits in 80 columns
PATIENCE = 1  # seconds that `stats` spends on further reviews, after its first
NO_GAMES = "You have no finished games yet. Play one with mastermind-client --solo."


def review_lines(
    rules: Rules,
    rows: Sequence[Row],
    game: str | None = None,
    hints: Collection[int] = (),
    figures: bool = True,
) -> Iterator[str]:
    if not rows:
        yield "No guess was made, so there is nothing to review."
        return
    try:
        review = progress.reviewed(rules, rows, game)
    except MastermindError as error:
        yield words.sentence(str(error))
        return
    kata = rules.preset == "kata"
    marks = [" ".join(row.marks.kata()) or "(none)" if kata else plain_marks(row.marks) for row in rows]
    width, digits = max(map(len, marks)), len(f"{rules.size:,}")
    yield review.headline or ""
    for number, row in enumerate(review.rows, 1):
        codes = f"{row.before:>{digits},} -> {row.after:<{digits},}"
        said = verdicts.verdict(row, number, hints) + (
            f"; {verdicts.better(row)}: {row.better}" if row.better else ""
        )
        yield f"{number:2}. {row.code}  {marks[number - 1]:{width}}  {codes}  {said}"
        for note in row.notes:
            yield from textwrap.wrap(note, NOTE_WIDTH, initial_indent="    ", subsequent_indent="    ")
    yield "The numbers are the codes possible before and after each guess."
    if figures:
        costs = [
            f"{verdicts.cost(row)} in row {number}" for number, row in enumerate(review.rows, 1) if row.lost
        ]
        yield from [
            "",
            *review.notes[:2],
            *textwrap.wrap(f"That is {listed(costs)}." if costs else "", NOTE_WIDTH),
        ]
        yield from review.notes[2:]


def _games() -> list[Record]:
    games, unreadable = records()
    for path in unreadable:
        print(f"Skipped {path}: it is damaged, or from a later version.", file=sys.stderr)
    return games


def show_review(game_id: str | None) -> None:
    games = [game for game in _games() if game.game.startswith((game_id or "").lower())]
    if not games:
        raise MastermindError(
            f"there is no finished game {game_id!r} in your history; mastermind-client history lists them"
            if game_id
            else "you have no finished games yet; play one with mastermind-client --solo"
        )
    game = games[-1]
    check_size(game.rules)
    ended = datetime.fromtimestamp(game.ended)
    print(f"Game {game.game}, {ended:%Y-%m-%d %H:%M}, {words.rules_name(game.rules)}.")
    print(past.part_played(game) + "\n")
    for line in review_lines(game.rules, game.rows, game.game, game.hints):
        print(line, flush=True)


def show_history() -> None:
    print("\n".join(f"{game.game}  {past.line(game)}" for game in _games()) or NO_GAMES)


def show_stats() -> None:
    games, deadline = _games(), math.inf
    for _ in work_out(games):
        deadline = min(deadline, time.monotonic() + PATIENCE)  # from the first, which makes the others quick
        if time.monotonic() > deadline:
            break
    print("\n\n".join(map("\n".join, stats_sections(games))) or NO_GAMES)


def work_out(games: list[Record]) -> Iterator[Record]:
    """Reviews the games that the charts still lack, the newest first, and yields after each."""
    charted = [game for kind in stats.by_kind(games) for game in progress.charted(kind)]
    for game in sorted(charted, key=lambda game: game.ended, reverse=True):
        if losses.recall(game.game) is None:
            with suppress(MastermindError):  # rows that no game could have
                progress.reviewed(game.rules, game.rows, game.game)
            yield game


def stats_sections(games: list[Record]) -> Iterator[list[str]]:
    """Yields the lines on each kind of game. The first line of each is its title."""
    for kind in stats.by_kind(games):
        charted = progress.charted(kind)
        yield [*_summary(kind), *progress.chart(charted, [losses.recall(game.game) for game in charted])]
    unfinished = sum(seat.unfinished for seat in free_seats())
    if games and unfinished:
        yield [f"Not counted until resumed or given up: {plural(unfinished, 'saved game')}."]


@cache
def _optimum(rules: Rules) -> float | None:
    return hint(rules, []).expected


def _summary(games: list[Record]) -> Iterator[str]:
    first, totals = games[0], stats.totals(games)
    how = ", in races" if first.race else ", with hints" if first.hinted else ""
    yield f"{words.rules_name(first.rules)}, as the {first.role}{how}"
    share, streak = f"{totals.won / len(games):.0%}", f"streak {totals.streak}, best {totals.best}"
    if first.race:
        yield f"  {plural(len(games), 'round')}, {totals.won} broken ({share}); {streak}"
    else:
        yield f"  {plural(len(games), 'game')}, win rate {share} ({totals.won} won); {streak}"
    if first.role == "setter":
        return
    optimum = _optimum(first.rules) if first.rules.size <= SMALL_GAME else None
    average = f"{totals.average:.2f} guesses when broken" if totals.average else "No code broken yet"
    yield f"  {average}; a perfect player needs {optimum:.2f} guesses" if optimum else f"  {average}"
    counts = Counter(totals.guesses)
    yield "  Games, by the guesses that they took:"
    bars = {str(turn): counts[turn] for turn in range(1, max(totals.guesses, default=0) + 1)}
    yield from histogram(bars | {"lost": len(games) - totals.won})
