"""Decides what line mode asks for."""

import math

from mastermind_shared.text import plural

from ..session.game_flow import GameFlow


def prompt(flow: GameFlow, timed: bool) -> str:
    """Returns the prompt, which is empty while nothing is needed."""
    state = flow.game.state
    left = flow.game.seconds_left
    if not state or not flow.seat.need:
        return ""
    clock = f", {math.ceil(left)} s" if timed and left is not None else ""
    turns_left = plural(state.rules.turns - len(state.rows), "turn")
    return {
        "secret": f"Your secret (it stays hidden{clock}):",
        "guess": f"Your guess ({turns_left} left{clock}):",
        "ready": "Press Enter for the next game (r to review this one):",
        "rematch": "Play again? (y/n, r to review, f to challenge a friend)",
    }[flow.seat.need]


def secret_is_next(flow: GameFlow) -> bool:
    """Says whether the next line may be a secret, which can be typed before it is asked for."""
    plan = flow.plan
    state = flow.game.state
    if plan.in_race or plan.in_challenge:
        return False
    if state is None:
        return plan.role != "breaker" and plan.kind != "watch"
    if state.phase == "over":
        return state.role == "breaker" and flow.seat.need is None
    return state.role == "setter" and state.phase == "setting"
