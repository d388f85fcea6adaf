"""Says how a game or a match ended, from the listener's side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from mastermind_shared.game import Role
from mastermind_shared.protocol import State, Tally
from mastermind_shared.text import plural

from ..game_state import winner
from . import tally as tallies
from .names import name, who


class Result(NamedTuple):
    headline: str
    why: list[str]
    secret: str | None
    score: str | None
    congratulate: bool


def result(state: State, twin: State | None = None) -> Result:
    """Words a finished game or, head to head, both of them."""
    return _in_guesses(state, twin, state.tally) if state.tally else _against_the_computer(state)


def _in_guesses(state: State, twin: State | None, tally: Tally) -> Result:
    games = [state]
    if twin:  # The headline's figures say it all for the codes that were broken.
        games = [game for game in (state, twin) if game.outcome != "broken"]
    why = [tallies.counted(game) for game in games if game.outcome != "abandoned"]
    if tally.result:
        headline = tallies.decision(state, tally)
    elif twin:
        headline = tallies.outlook(state, tally)
    else:
        headline = tallies.counted(state)
        why = [tallies.outlook(state, tally)]
    score = tallies.record(state) if tally.result else ""
    return Result(
        headline, why, secret=_secret(state), score=score or None, congratulate=tally.result == state.role
    )


def _against_the_computer(state: State) -> Result:
    """The server's computer only sets, so each game is won or lost by itself."""
    match = state.match
    why = [_how_it_ended(state)]
    if state.challenge and state.outcome == "broken":
        why.append(_earned(state.points or 0))
    if match.games > 1 and match.forfeited_by:
        left = f"{who(state, match.forfeited_by)} left, which forfeits the match."
        why = [left] if state.outcome == "abandoned" else [*why, left]
    victor = match.winner if match.over and match.games > 1 else winner(state)
    return Result(
        headline=_headline(state, victor),
        why=why,
        secret=_secret(state),
        score=None if match.forfeited_by else _games_won(state),
        congratulate=victor == state.role,
    )


def _earned(points: int) -> str:
    return f"You earn {plural(points, 'point')}." if points else "It was too late for points."


def _secret(state: State) -> str | None:
    if state.secret:
        return f"The secret was {state.secret}."
    return "The secret stays hidden while others can still play." if state.challenge else None


def _headline(state: State, victor: Role | None) -> str:
    match = state.match
    if not match.over:
        return f"Game {match.number} of {match.games} is over."
    if state.challenge and victor != state.role:
        return "You did not break it."
    what = " the match" if match.games > 1 else ""
    if victor is None:
        return "The match is a draw." if what else "Nobody wins."
    return f"You win{what}!" if victor == state.role else f"{name(state, victor)} wins{what}."


def _how_it_ended(state: State) -> str:
    if state.outcome == "broken":
        return f"{who(state, 'breaker')} broke the code in {plural(len(state.rows), 'guess')}."
    cause = tallies.failure(state)
    return f"{cause}." if cause else f"The game is over ({state.outcome})."


def _games_won(state: State) -> str | None:
    setter = state.players.setter
    breaker = state.players.breaker
    if state.match.games == 1 or not (setter.wins or breaker.wins):
        return None
    return f"Games won: {name(state, 'setter')} {setter.wins}, {name(state, 'breaker')} {breaker.wins}."


# In lines of text


def game_line(state: State) -> str:
    """Returns one game's end."""
    broke_it = state.role == "breaker" and state.outcome == "broken"
    decided_for = state.tally.result if state.tally else state.match.winner
    cheer = "Congratulations!" if broke_it and decided_for != "setter" else ""
    counts_as_more = state.tally and state.outcome != "broken" and not state.match.forfeited_by
    how = tallies.counted(state) if counts_as_more else _how_it_ended(state)
    return " ".join(filter(None, [cheer, how, _secret(state)]))


def twin_line(twin: State) -> str:
    """Returns the end of the other game, head to head."""
    if twin.role == "setter" and twin.outcome == "broken":
        return f"{name(twin, 'breaker')} broke your code in {plural(len(twin.rows), 'guess')}."
    return game_line(twin)


def match_line(state: State) -> str:
    """Returns where a finished game leaves the match, or nothing if that game says it all."""
    if tally := state.tally:
        if not tally.result:
            return tallies.outlook(state, tally)
        return f"{tallies.decision(state, tally)} {tallies.record(state)}".strip()
    said = _against_the_computer(state)
    ending = [*said.why[1:], said.headline] if state.match.over and state.match.games > 1 else []
    return " ".join(filter(None, [said.score, *ending]))


def in_full(games: Sequence[State]) -> str:
    """Words the finished games of someone who has gone, and so needs no word on a next game."""
    state = games[0]
    is_undecided = state.tally and not state.tally.result
    lines = [game_line(state), *(twin_line(twin) for twin in games[1:] if twin.phase == "over")]
    return " ".join(filter(None, [*lines, "" if is_undecided else match_line(state)]))


def of_a_saved_game(games: Sequence[State], *, giving_up: bool) -> str:
    """Says how a saved game ended, which may have been before it could be given up."""
    state = games[0]
    given_up = giving_up and state.role in (state.forfeited_by, state.match.forfeited_by)
    return f"{'Your saved game is given up.' if given_up else 'Your last match has ended.'} {in_full(games)}"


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
