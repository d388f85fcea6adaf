"""Decides what line mode asks for."""

import math

from mastermind_shared.protocol import State
from mastermind_shared.text import plural

from ..session.game_flow import GameFlow


def prompt(flow: GameFlow, *, timed: bool) -> str:
    """Returns the prompt, which is empty while nothing is needed."""
    state = flow.game.state
    if not state:
        return ""
    left = flow.game.seconds_left
    clock = f", {math.ceil(left)} s" if timed and left is not None else ""
    match flow.seat.need:
        case "secret":
            return f"Your secret (it stays hidden{clock}):"
        case "guess":
            return f"Your guess ({plural(state.rules.turns - len(state.rows), 'turn')} left{clock}):"
        case "ready":
            return "Press Enter for the next game (r to review this one):"
        case "rematch":
            theirs = ", t for theirs" if state.twin else ""
            return f"{_offer(flow, state)} (y/n, r to review{theirs}, f to challenge a friend)"
    return ""


def _offer(flow: GameFlow, state: State) -> str:
    if flow.has_company and not flow.can_rematch:
        return "Look for another opponent?"
    return "Play again? You swap sides." if state.tally and not state.twin else "Play again?"


def secret_is_next(flow: GameFlow) -> bool:
    """Says whether the next line may be a secret, which can be typed before it is asked for."""
    plan = flow.plan
    game = flow.game
    if plan.kind not in ("duel", "solo"):
        return False
    if game.state is None:
        return plan.role != "breaker"
    if game.has_ended:
        sets_next = game.state.role == "breaker"
        return sets_next and flow.seat.need is None
    return game.is_choosing
