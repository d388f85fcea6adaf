"""`review` and `stats`: what the record of finished games can teach."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby

from mastermind_shared import MastermindError, Row, Rules
from mastermind_shared.rules import essence
from mastermind_shared.text import plural
from mastermind_solver import check_size
from mastermind_solver.advice import SMALL_GAME, hint
from mastermind_solver.review import Verdict, review

from ..storage.history import Record, records
from . import words
from .histogram import histogram
from .pegs import plain_marks


def review_lines(rules: Rules, rows: Sequence[Row]) -> Iterator[str]:
    if not rows:
        yield "No guess was made, so there is nothing to review."
        return
    kata = rules.preset == "kata"
    marks = [" ".join(row.marks.kata()) or "(none)" if kata else plain_marks(row.marks) for row in rows]
    width, digits = max(map(len, marks)), len(f"{rules.size:,}")
    lost, proven = 0.0, True
    try:
        for turn, verdict in enumerate(review(rules, rows), 1):
            codes = f"{verdict.before:>{digits},} -> {verdict.after:<{digits},}"
            yield f"{turn:2}. {verdict.row.code}  {marks[turn - 1]:{width}}  {codes}  {_judgement(verdict)}"
            if verdict.ruled_out_by:
                yield f"    {verdict.row.code} cannot be the secret: row {verdict.ruled_out_by}"
            lost, proven = lost + verdict.lost, proven and verdict.proven
    except MastermindError as error:
        yield words.sentence(str(error))
        return
    yield "The numbers are the codes possible before and after each guess."
    caveat = "" if proven else " (partly an estimate)"
    yield f"Expected guesses lost against optimal play: {lost:.2f}{caveat}."


def _judgement(verdict: Verdict) -> str:
    if not verdict.better:
        return "optimal" if verdict.proven else "as good as any found"
    amount = f"{verdict.lost:.2f}" if verdict.lost >= 0.005 else "under 0.01"
    probe = " (a probe)" if verdict.better_is_probe else ""
    return f"lost {'' if verdict.proven else 'about '}{amount}; better: {verdict.better}{probe}"


def _games() -> list[Record]:
    games, unreadable = records()
    for path in unreadable:
        print(f"Skipped {path}: it is damaged, or from a later version.", file=sys.stderr)
    return games


def show_review(game_id: str | None) -> None:
    games = [game for game in _games() if game.game.startswith((game_id or "").lower())]
    if not games:
        raise MastermindError(
            f"there is no finished game {game_id!r} in your history"
            if game_id
            else "you have no finished games yet; play one with mastermind-client --solo"
        )
    game = games[-1]
    check_size(game.rules)
    ended = datetime.fromtimestamp(game.ended)
    print(f"Game {game.game}, {ended:%Y-%m-%d %H:%M}, {words.rules_name(game.rules)}.")
    print(f"You were the {game.role} against {game.opponent}. The secret was {game.secret or 'never set'}.\n")
    for line in review_lines(game.rules, game.rows):
        print(line, flush=True)


def show_stats() -> None:
    groups = defaultdict(list)
    for game in _games():
        groups[essence(game.rules), game.role, game.hinted].append(game)
    if not groups:
        print("You have no finished games yet. Play one with mastermind-client --solo.")
    print("\n\n".join("\n".join(_summary(groups[key])) for key in sorted(groups)))


def _summary(games: list[Record]) -> Iterator[str]:
    first, wins = games[0], sum(game.won for game in games)
    runs = [len(list(run)) * won for won, run in groupby(game.won for game in games)]
    yield f"{words.rules_name(first.rules)}, as the {first.role}{', with hints' * first.hinted}"
    streak = f"streak {runs[-1]}, best {max(runs)}"
    yield f"  {plural(len(games), 'game')}, win rate {wins / len(games):.0%} ({wins} won); {streak}"
    guesses = [len(game.rows) for game in games if game.outcome == "broken"]
    if first.role == "setter":
        return
    optimum = hint(first.rules, []).expected if first.rules.size <= SMALL_GAME else None
    averages = [
        f"{sum(guesses) / len(guesses):.2f} guesses when broken" if guesses else "",
        f"the optimum is {optimum:.2f}" if optimum else "",
    ]
    if any(averages):
        yield "  " + "; ".join(filter(None, averages))
    counts = Counter(guesses)
    bars = {str(turn): counts[turn] for turn in range(1, max(guesses, default=0) + 1)}
    yield from histogram(bars | {"lost": len(games) - wins})
