"""Decides which of the board's keys the footer shows."""

from collections.abc import Callable

from textual.binding import Binding

from ...session.session import Session
from .controls import Controls

KEYS = [
    Binding("enter", "play", "Play"),
    Binding("enter", "go_on", "Continue"),
    Binding("enter", "start", "Start"),
    Binding("up", "recall", "Last"),
    Binding("asterisk", "hold", "Hold"),
    Binding("exclamation_mark", "cross_out", "Cross out"),
    Binding("question_mark", "hint", "Hint"),
    Binding("tab", "secret", "Show/hide secret"),
    Binding("tab", "standings", "Standings"),
    Binding("r", "review", "Review"),
    Binding("f", "challenge", "Challenge a friend"),
    Binding("d", "debrief", "Debrief"),
    Binding("a", "accept", "Accept"),
    Binding("c", "copy", "Copy the link"),
    Binding("ctrl+r", "resign", "Resign"),
    Binding("ctrl+o", "host", "Host's controls"),
    Binding("f1", "help", "Help"),
    Binding("escape", "back", "Back to your board"),
    Binding("escape", "leave", "Quit"),
]
# The order in which a narrow footer drops them. They all still work.
SPARE = "copy", "challenge", "cross_out", "hold", "recall", "resign", "standings", "secret", "hint", "review"


def inviting(session: Session, controls: Controls) -> bool:
    game = session.game
    return not controls.drafting and (game.race or game.waiting) is not None and session.plan.kind != "solo"


def holds_the_secret(session: Session) -> bool:
    """Says whether this player has set the secret of a game in play, or is choosing it."""
    state = session.game.state
    return state is not None and state.role == "setter" and state.phase != "over"


def offered(session: Session, controls: Controls, before: set[str], in_standings: bool) -> set[str]:
    state = session.game.state
    breaker = state is not None and state.role == "breaker"
    offers = {
        "play": controls.drafting,
        "go_on": session.can("go_on") and controls.settled,
        **dict.fromkeys(["recall", "hold", "cross_out"], controls.drafting and breaker),
        "hint": session.can("hint") or (session.sending and controls.drafting and "hint" in before),
        "secret": holds_the_secret(session),
        "review": session.can("review"),
        "challenge": session.can("challenge"),
        "debrief": session.debrief,
        "copy": inviting(session, controls),
        "start": session.can("start") and controls.settled,
        "standings": state and state.race and state.phase == "over" and not in_standings,
        "accept": session.can("accept"),
        "host": session.game.hosting or session.can("afresh"),
        "resign": session.can("resign"),
    }
    return {
        "help",
        "back" if in_standings else "leave",
        *(action for action, offered in offers.items() if offered),
    }


def fitting(offers: set[str], width: int, key_display: Callable[[Binding], str]) -> set[str]:
    widths = {key.action: len(key_display(key) + key.description) + 3 for key in KEYS}
    kept = set(offers)
    for action in SPARE:
        if sum(widths[offer] for offer in kept) > width:
            kept.discard(action)
    return kept
