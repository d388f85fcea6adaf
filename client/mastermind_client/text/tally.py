"""Words how two people stand in guesses, which is how the server tallies their games."""

from typing import NamedTuple

from mastermind_shared.game import Role, other
from mastermind_shared.protocol import State, Tally
from mastermind_shared.text import plural

from ..game_state import is_running, next_turn
from .names import name, who, whom

CLEARLY_BETTER = 0.1  # guesses lost
CLEARLY_LUCKIER = 0.5  # guesses
_FORFEITS = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "abandoned the game"}


def failure(state: State) -> str:
    """Says why a code was not broken, with no full stop. An outcome from a later version gets nothing."""
    if state.outcome == "unbroken":
        return f"{who(state, 'breaker')} ran out of turns"
    if state.forfeited_by:
        return f"{who(state, state.forfeited_by)} {_FORFEITS.get(state.outcome or '', 'forfeited')}"
    return ""


def counted(state: State) -> str:
    """Says how a game ended, and what it counts as where that is not the number of its rows."""
    if state.outcome == "broken":
        return f"{who(state, 'breaker')} needed {plural(len(state.rows), 'guess')}."
    if not (cause := failure(state)):
        return f"The game is over ({state.outcome})."
    if state.forfeited_by == "setter":
        if state.outcome == "timeout":
            cause = f"{who(state, 'setter')} hid no code in time"
        return f"{cause}, which counts as 0 for {whom(state, 'breaker')}."
    return f"{cause}, which counts as {state.rules.turns + 1}."


def cost_of_resigning(state: State) -> str:
    if not state.tally:
        return ""
    if state.role == "setter":
        return f"It counts as if {name(state, 'breaker')} had needed no guesses at all."
    return f"It counts as {state.rules.turns + 1} guesses."


# What is needed


def _is_decider(tally: Tally) -> bool:
    """Says whether the game that is running, or the next, is the last of those that count together."""
    return tally.played + 1 == tally.games


def _aims(tally: Tally) -> tuple[str, str]:
    """Returns what needing fewer guesses would do, and what needing as many would."""
    return ("win", "draw") if _is_decider(tally) else ("take the lead", "stay level")


def _ahead(state: State, tally: Tally, leader: Role) -> str:
    if not _is_decider(tally):
        return f"{who(state, leader)} will be ahead"
    return "You have won" if leader == state.role else f"{name(state, leader)} has won"


def _fewer_than(guesses: int) -> str:
    return "1 guess" if guesses == 2 else f"{guesses - 1} or fewer"


def needed(state: State) -> str:
    """Says what the breaker of a running game needs, once the other player has played a game more."""
    tally = state.tally
    if not tally or tally.to_draw is None or not is_running(state):
        return ""
    level = tally.to_draw
    turns = state.rules.turns
    turn = next_turn(state)
    if turn > level and _is_decider(tally) and state.role == "breaker":
        return f"{_ahead(state, tally, 'setter')}. Break it anyway, or resign to go on."
    if turn > level:
        return f"{_ahead(state, tally, 'setter')}, but {whom(state, 'breaker')} can still break it."
    if level > turns + 1:
        return f"{_ahead(state, tally, 'breaker')}, whatever happens."
    better, equal = _aims(tally)
    order = "Break it" if state.role == "breaker" else f"{name(state, 'breaker')} must break it"
    if level > turns and turn == turns:
        return f"{order} with this guess to {better}."
    if level > turns:
        needs = "You need" if state.role == "breaker" else f"{name(state, 'breaker')} needs"
        return f"{needs} only to break it to {better}."
    if turn == level:
        return f"{order} with this guess to {equal}."
    if turn == level - 1:
        return f"{order} with this guess to {better}, or the next to {equal}."
    return f"{order} in {_fewer_than(level)} to {better}, or {level} to {equal}."


def is_tense(state: State) -> bool:
    """Says whether the next guess is the last to win, the one to draw, or the first to be too late."""
    level = state.tally.to_draw if state.tally else None
    return level is not None and abs(next_turn(state) - level) <= 1


def goal_at(state: State, turn: int) -> str:
    """Returns a word for an empty row, if it is the last that wins or the one that draws."""
    tally = state.tally
    if not tally or tally.to_draw is None or not is_running(state) or turn <= len(state.rows):
        return ""
    if turn == tally.to_draw - 1:
        return "win" if _is_decider(tally) else "lead"
    if turn == tally.to_draw:
        return "draw" if _is_decider(tally) else "level"
    return ""


# How it stands


def outlook(state: State, tally: Tally) -> str:
    """Says, after a game that has not decided it, who is ahead or what its setter needs in the next."""
    level = tally.to_draw
    if level is None:
        return _standing(state, tally)
    if level < 1:
        return f"{_ahead(state, tally, 'breaker')}, whatever happens next."
    if level > state.rules.turns + 1:
        return f"{_ahead(state, tally, 'setter')}, whatever happens next."
    better, equal = _aims(tally)
    needs = "Swap sides: you need" if state.role == "setter" else f"{name(state, 'setter')} needs"
    if level > state.rules.turns:
        return f"{needs} only to break it to {better}."
    if level == 1:
        return f"{needs} 1 guess to {equal}."
    return f"{needs} {_fewer_than(level)} to {better}, or {level} to {equal}."


def _margin(tally: Tally, leader: Role) -> str:
    return f"{plural(tally.guesses[leader], 'guess')} to {tally.guesses[other(leader)]}"


def _standing(state: State, tally: Tally) -> str:
    guesses = tally.guesses
    if guesses.setter == guesses.breaker:
        return f"Level, at {plural(guesses.setter, 'guess')} each."
    leader: Role = "setter" if guesses.setter < guesses.breaker else "breaker"
    is_ahead = "You are ahead" if leader == state.role else f"{name(state, leader)} is ahead"
    return f"{is_ahead}, {_margin(tally, leader)}."


def earlier_rounds(state: State) -> str:
    """Says who is ahead from a head to head's earlier rounds, while both games of another are running."""
    tally = state.tally
    if not (state.twin and tally) or tally.result or state.phase == "over":
        return ""
    return _standing(state, tally) if tally.played and tally.played % 2 == 0 else ""


def decision(state: State, tally: Tally) -> str:
    """Says who has won, or nothing while that is not decided."""
    winner = tally.result
    if winner is None:
        return ""
    # The figures would only confuse if even the lower one is not of guesses that were made.
    fewest = min(tally.guesses.setter, tally.guesses.breaker)
    has_figures = tally.games > 2 or 1 <= fewest <= state.rules.turns
    if winner == "draw":
        both_left = state.players.setter.left and state.players.breaker.left and state.outcome == "abandoned"
        if both_left:
            return "A draw: both left."
        return f"A draw: {plural(tally.guesses.setter, 'guess')} each." if has_figures else "A draw."
    wins = "You win" if winner == state.role else f"{name(state, winner)} wins"
    if quitter := state.match.forfeited_by:
        return f"{wins}: {whom(state, quitter)} left."
    margin = f", {_margin(tally, winner)}" if has_figures else ""
    return f"{wins}{margin}{'!' if winner == state.role else '.'}"


def record(state: State, *, least: int = 2) -> str:
    """Gives the results since these two sat down, once there are that many. One alone says it all."""
    tally = state.tally
    if not tally or tally.won.setter + tally.won.breaker + tally.drawn < least:
        return ""
    roles = ["setter", "breaker"] if state.role == "setter" else ["breaker", "setter"]
    counts = [f"{whom(state, role)} {tally.won[role]}" for role in roles]
    if tally.drawn:
        counts.append(f"{tally.drawn} drawn")
    return f"So far: {', '.join(counts)}."


# The coach's line


class Judged(NamedTuple):
    who: str  # "You" for the listener
    lost: float
    luck: float | None  # It is known only for a code that was broken.


def compared(one: Judged, another: Judged) -> str:
    """Says who chose better in their game, and who was luckier."""
    careful, careless = sorted([one, another], key=lambda each: each.lost)
    better = careful if careless.lost - careful.lost >= CLEARLY_BETTER else None
    luckier = _luckier(one, another)
    both = "You" if "You" in (one.who, another.who) else "They"
    chose = f"{better.who} chose better" if better else f"{both} chose equally well"
    if not luckier:
        return f"{chose}."
    if luckier is better:
        return f"{chose}, and {'were' if luckier.who == 'You' else 'was'} luckier too."
    lucky = "you were" if luckier.who == "You" else f"{luckier.who} was"
    return f"{chose}, {'but' if better else 'and'} {lucky} luckier."


def _luckier(one: Judged, another: Judged) -> Judged | None:
    if one.luck is None or another.luck is None or abs(one.luck - another.luck) < CLEARLY_LUCKIER:
        return None
    return one if one.luck > another.luck else another
