"""Describes a game in the history."""

from datetime import datetime

from mastermind_shared.game import contest_points
from mastermind_shared.text import plural, printable

from ..storage.history import Record
from . import races
from .words import race_name, rules_name

COLUMNS = 38  # the width of a line's date and result


def _points(game: Record) -> int:
    return contest_points(game.rules, game.rows)


def _round(game: Record) -> str:
    stood = game.standing
    return (
        f"round {stood.round} of {stood.rounds} in {race_name(printable(stood.room))}" if stood else "a race"
    )


def _place(game: Record) -> str:
    if not (game.standing and game.standing.place):
        return ""
    among = f" of {game.standing.players:,}" if game.standing.players else ""
    return races.ordinal(game.standing.place) + among


def line(game: Record) -> str:
    """Describes a game in columns. A round of a race is neither won nor lost: it earns points."""
    if game.outcome == "broken":
        how = f"broken in {len(game.rows)}"
    elif game.outcome == "timeout":
        how = "unfinished" if game.race else "out of time"  # the host may have ended the round
    else:
        how = printable(game.outcome or "")
    if game.race:
        result = f"+{_points(game)}"
        company = ", ".join(filter(None, [_round(game), _place(game)]))
    else:
        result = "won" if game.won else "lost"
        company = f"{'challenge' if game.challenge else game.role} against {game.opponent}"
    rules = rules_name(game.rules) + (", hints" if game.hinted else "")
    return f"{datetime.fromtimestamp(game.ended):%Y-%m-%d %H:%M}  {result:4}  {how:12}  {company} ({rules})"


def part_played(game: Record) -> str:
    secret = f"The secret was {game.secret or 'never set'}."
    if game.challenge and not game.secret:
        secret = "The secret is added when you next look, once nobody can score with it."
    if not game.race:
        return f"You were the {game.role} against {game.opponent}. {secret}"
    place = f", and stood {place}" if (place := _place(game)) else ""
    return f"You earned {plural(_points(game), 'point')} in {_round(game)}{place}. {secret}"
