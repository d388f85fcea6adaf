"""Describes the games and matches in the history."""

from datetime import datetime

from mastermind_shared.game import contest_points
from mastermind_shared.text import plural, printable

from ..storage.history import MatchResult, Record
from ..storage.meetings import Meeting, counted_guesses, is_between_people
from . import races
from .names import isolated
from .words import day, race_name, rules_name

OTHERS_HIDDEN = "Challenges and daily codes that were tried under another name are shown only to that name."
NOT_YET = "this review waits for its secret, which the start screen fetches once nobody can score with it"
COLUMNS = 24  # the width of a line's date and result
RESULTS: dict[MatchResult | None, str] = {"won": "won", "lost": "lost", "drawn": "drew"}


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


def line(meeting: Meeting) -> str:
    """Describes a meeting in columns: when, the result if there is one, and the rest."""
    game = meeting.games[-1]
    if is_between_people(game):
        result = RESULTS.get(meeting.result, "")
        rest = between_people(meeting)
    else:
        result, rest = _alone(game)
    rules = rules_name(game.rules) + (", hints" if any(each.hinted for each in meeting.games) else "")
    return f"{datetime.fromtimestamp(game.ended):%Y-%m-%d %H:%M}  {result:4}  {rest} ({rules})"


def _alone(game: Record) -> tuple[str, str]:
    """Returns a game's result, and the rest. A round of a race is neither won nor lost: it earns points."""
    if game.outcome == "broken":
        how = f"broken in {len(game.rows)}"
    elif game.outcome == "timeout":
        how = "unfinished" if game.race else "out of time"  # The host may have ended the round.
    else:
        how = printable(game.outcome or "")
    if game.race:
        return f"+{_points(game)}", f"{how:12}  {', '.join(filter(None, [_round(game), _place(game)]))}"
    return "won" if game.won else "lost", f"{how:12}  {_occasion(game)}"


def _occasion(game: Record) -> str:
    if game.date:
        return f"code of {day(game.date)}" + (f", room {printable(game.room)}" if game.room else "")
    part = "challenge" if game.challenge else game.role
    return f"{part} against {isolated(game.opponent)}"


def between_people(meeting: Meeting) -> str:
    against = f"against {isolated(meeting.games[0].opponent)}"
    if meeting.guesses:
        return f"{plural(meeting.guesses.own, 'guess')} to {meeting.guesses.theirs} {against}"
    if meeting.result:
        return against
    return f"{against}: {needed_in(meeting.games[0]) if len(meeting.games) == 1 else 'not finished'}"


def needed_in(game: Record) -> str:
    """Says what one game between two people counted as."""
    breaker = "you" if game.role == "breaker" else isolated(game.opponent)
    if game.outcome == "broken":
        return f"{breaker} needed {len(game.rows)}"
    if counted_guesses(game):
        return f"{breaker} did not break it"
    setter = "you" if game.role == "setter" else isolated(game.opponent)
    return f"{setter} {'hid no code in time' if game.outcome == 'timeout' else 'gave up'}"


def part_played(game: Record) -> str:
    secret = f"The secret was {game.secret or 'never set'}."
    if game.challenge and not game.secret:
        secret = "The secret is added when you next look, once nobody can score with it."
    if not game.race:
        return f"You were the {game.role} against {game.opponent}. {secret}"
    place = f", and stood {place}" if (place := _place(game)) else ""
    return f"You earned {plural(_points(game), 'point')} in {_round(game)}{place}. {secret}"
