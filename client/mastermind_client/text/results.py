"""Says how a game or a match ended, from the listener's side."""

import math
from typing import NamedTuple

from mastermind_shared.game import other
from mastermind_shared.protocol import LiveGame, State
from mastermind_shared.text import plural

from ..game_state import winner

_FORFEITS = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "abandoned the game"}


class Result(NamedTuple):
    headline: str
    why: list[str]  # how the game ended, and then why the match did, if it was cut short
    secret: str | None
    score: str | None
    congratulate: bool


def name(state: State | LiveGame, role: str) -> str:
    return state.players[role].shown_as or state.players[role].name


def who(state: State, role: str) -> str:
    return "You" if role == state.role else name(state, role)


def result(state: State) -> Result:
    match = state.match
    why = [_how_the_game_ended(state)]
    if match.games > 1 and match.forfeited_by:
        left = f"{who(state, match.forfeited_by)} left, which forfeits the match."
        why = [left] if state.outcome == "abandoned" else [*why, left]
    decided = match.over and match.games > 1
    return Result(
        headline=_headline(state),
        why=why,
        secret=_secret(state),
        score=None if match.forfeited_by else _score(state),
        congratulate=(match.winner if decided else winner(state)) == state.role,
    )


def _secret(state: State) -> str | None:
    if state.secret:
        return f"The secret was {state.secret}."
    return "The secret stays hidden while others can still play." if state.challenge else None


def _headline(state: State) -> str:
    match = state.match
    if not match.over:
        return f"Game {match.number} of {match.games} is over."
    victor, what = (match.winner, " the match") if match.games > 1 else (winner(state), "")
    if victor is None:
        return "The match is a draw." if what else "Nobody wins."
    return f"You win{what}!" if victor == state.role else f"{name(state, victor)} wins{what}."


def _how_the_game_ended(state: State) -> str:
    if state.outcome == "broken":
        return f"{who(state, 'breaker')} broke the code in {plural(len(state.rows), 'guess')}."
    if state.outcome == "unbroken":
        how = f"{who(state, 'breaker')} ran out of turns"
    elif state.forfeited_by:
        how = f"{who(state, state.forfeited_by)} {_FORFEITS.get(state.outcome or '', 'forfeited')}"
    else:
        return f"The game is over ({state.outcome})."
    if state.points and not state.challenge and not state.match.forfeited_by:
        return f"{how}, so the setter gets the most points there are: {state.points}."
    return f"{how}."


def _score(state: State) -> str | None:
    setter = state.players.setter
    breaker = state.players.breaker
    called = who if setter.shown_as or breaker.shown_as else name
    first = called(state, "setter")
    second = called(state, "breaker")
    if state.match.by_points:
        return f"Score: {first} {setter.score}, {second} {breaker.score}."
    if state.match.games > 1 and setter.wins + breaker.wins:
        return f"Games won: {first} {setter.wins}, {second} {breaker.wins}."
    return None


def game_line(state: State) -> str:
    """Returns a game's end on one line."""
    said = result(state)
    cheer = "Congratulations!" if said.congratulate and winner(state) == state.role else ""
    return " ".join(filter(None, [cheer, said.why[0], said.secret]))


def match_line(state: State) -> str:
    """Returns how a match of several games has ended, or nothing if it has not."""
    said = result(state)
    return " ".join([*said.why[1:], said.headline]) if state.match.over and state.match.games > 1 else ""


def in_full(state: State) -> str:
    return " ".join(filter(None, [game_line(state), result(state).score, match_line(state)]))


def of_a_saved_game(state: State, giving_up: bool) -> str:
    """Says how a saved game ended, which may have been before it could be given up."""
    given_up = giving_up and state.role in (state.forfeited_by, state.match.forfeited_by)
    return f"{'Your saved game is given up.' if given_up else 'Your last match has ended.'} {in_full(state)}"


def tally(state: State, won: int, lost: int, drawn: int) -> str:
    """Says how the matches so far stand, or nothing after a first match, whose result says it all."""
    if won + lost + drawn < 2:
        return ""
    opponent = name(state, other(state.role))
    return f"Matches so far: you {won}, {opponent} {lost}" + (f", {drawn} drawn." if drawn else ".")


def against_par(guesses: int | None, par: float, proven: bool) -> str:
    """Compares a game with perfect play. `guesses` is None for a code that was not broken."""
    needs = f"perfect player needs {'' if proven else 'about '}{par:.1f} guesses on average."
    return f"A good game! Even a {needs}" if guesses and guesses < par + 1 else f"A {needs}"


def too_late(code: str, outcome: str | None) -> str:
    """Explains a guess that reached the server after its game was over."""
    when = "time was up" if outcome == "timeout" else "the game was over"
    return f"Your guess {code} did not count: {when} before it reached the server."


def next_game_in(seconds: float) -> str:
    return f"The next game starts in {plural(math.ceil(seconds), 'second')} at the latest."
