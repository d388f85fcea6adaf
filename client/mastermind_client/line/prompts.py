"""Decides what line mode asks for."""

import math

from mastermind_shared.text import plural

from ..session.session import Session


def prompt(session: Session, timed: bool) -> str:
    """Returns the prompt, which is empty while nothing is needed."""
    state, left = session.game.state, session.game.seconds_left
    if not state or not session.need or session.attempt_is_over:
        return ""
    clock = f", {math.ceil(left)} s" if timed and left is not None else ""
    turns_left = plural(state.rules.turns - len(state.rows), "turn")
    return {
        "secret": f"Your secret (it stays hidden{clock}):",
        "guess": f"Your guess ({turns_left} left{clock}):",
        "ready": "Press Enter for the next game (r to review this one):",
        "rematch": "Play again? (y/n, r to review, f to challenge a friend)",
    }[session.need]


def secret_is_next(session: Session) -> bool:
    """Says whether the next line may be a secret, which can be typed before it is asked for."""
    plan, state = session.plan, session.game.state
    if plan.in_race or plan.in_challenge:
        return False
    if state is None:
        return plan.role != "breaker" and plan.kind != "watch"
    if state.phase == "over":
        return state.role == "breaker" and session.need is None
    return state.role == "setter" and state.phase == "setting"
