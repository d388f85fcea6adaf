"""How a game or a match ended, from the listener's side."""

from typing import NamedTuple

from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_shared.text import plural

from ..game_state import winner

_FORFEITS = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "abandoned the game"}


class Result(NamedTuple):
    headline: str
    why: list[str]  # how the game ended, and then why the match did, if it was cut short
    secret: str | None
    score: str | None
    congratulate: bool


def name(state: State, role: str) -> str:
    """Told apart from an equal name: the second is the opponent or, to a spectator, who broke first."""
    own, theirs = state.players[role].name, state.players[other(role)].name
    first_breaker = "breaker" if state.match.number % 2 else "setter"
    second = first_breaker if state.role == "spectator" else other(state.role)
    return f"{own} (2)" if role == second and own.casefold() in (theirs.casefold(), "you") else own


def who(state: State, role: str) -> str:
    return "You" if role == state.role else name(state, role)


def by_points(state: State) -> bool:
    """Points decide only where both players set. The server's computer never lets the other one."""
    players = state.players
    return state.match.games > 1 and not (players.setter.name == "Computer" and players.breaker.score == 0)


def result(state: State) -> Result:
    match = state.match
    why = [_how_the_game_ended(state)]
    if match.games > 1 and match.forfeited_by:
        why.append(f"{who(state, match.forfeited_by)} left, which forfeits the match.")
    decided = match.over and match.games > 1
    return Result(
        headline=_headline(state),
        why=why,
        secret=f"The secret was {state.secret}." if state.secret else None,
        score=_score(state) if by_points(state) and not match.forfeited_by else None,
        congratulate=(match.winner if decided else winner(state)) == state.role,
    )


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
        return f"{who(state, 'breaker')} ran out of turns."
    if state.forfeited_by:
        return f"{who(state, state.forfeited_by)} {_FORFEITS.get(state.outcome or '', 'forfeited')}."
    return f"The game is over ({state.outcome})."


def _score(state: State) -> str:
    players = state.players
    alike = players.setter.name.casefold() == players.breaker.name.casefold()
    setter, breaker = (who(state, role) if alike else name(state, role) for role in ("setter", "breaker"))
    return f"Score: {setter} {players.setter.score}, {breaker} {players.breaker.score}."


def game_line(state: State) -> str:
    """A game's end on one line."""
    said = result(state)
    cheer = said.congratulate and winner(state) == state.role
    return " ".join(filter(None, ["Congratulations!" * cheer, said.why[0], said.secret]))


def match_line(state: State) -> str:
    """Empty unless a match of several games has ended."""
    said = result(state)
    return " ".join([*said.why[1:], said.headline]) if state.match.over and state.match.games > 1 else ""


def in_full(state: State) -> str:
    return " ".join(filter(None, [game_line(state), result(state).score, match_line(state)]))


def of_a_saved_game(state: State, giving_up: bool) -> str:
    """It may have ended before it could be given up."""
    given_up = giving_up and state.role in (state.forfeited_by, state.match.forfeited_by)
    return f"{'Your saved game is given up.' if given_up else 'Your last match has ended.'} {in_full(state)}"


def tally(state: State, won: int, lost: int, drawn: int) -> str:
    """Empty for a first match, whose result says it all."""
    if won + lost + drawn < 2:
        return ""
    opponent = name(state, other(state.role))
    return f"Matches so far: you {won}, {opponent} {lost}" + (f", {drawn} drawn." if drawn else ".")


def against_par(guesses: int | None, par: float, proven: bool) -> str:
    """`guesses` is None for a code that was not broken."""
    places = 2 if proven else 1
    said = f"Par is {'' if proven else 'about '}{par:.{places}f}"
    if guesses is None:
        return f"{said} guesses."
    over = round(guesses - round(par, places), places)
    return f"{said}: " + (f"{abs(over):.{places}f} {'over' if over > 0 else 'under'}." if over else "level.")
