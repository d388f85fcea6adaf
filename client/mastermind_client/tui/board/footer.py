"""Decides which of the board's keys the footer shows."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding

from ...session import commands
from ...session.game_flow import GameFlow
from ..widgets.drawing import GOLD
from .controls import Controls

KEYS = [
    Binding("enter", "play", "Play"),
    Binding("enter", "go_on", "Continue"),
    Binding("enter", "start", "Start"),
    Binding("up", "recall", "Last"),
    Binding("asterisk", "hold", "Hold"),
    Binding("exclamation_mark", "cross_out", "Cross out"),
    Binding("question_mark", "hint", "Hint"),
    Binding("tab", "secret", "Show/hide"),
    Binding("tab", "standings", "Standings"),
    Binding("r", "review", "Review"),
    Binding("t", "theirs", "Theirs"),
    Binding("f", "challenge", "Challenge a friend"),
    Binding("d", "debrief", "Debrief"),
    Binding("a", "accept", "Accept"),
    Binding("c", "link", "Copy the link"),
    Binding("ctrl+r", "resign", "Resign"),
    Binding("ctrl+o", "host", "Host's controls"),
    Binding("f1", "help", "Help"),
    Binding("escape", "back", "Back to your board"),
    Binding("escape", "leave", "Quit"),
]
COMMANDS_WITH_KEYS = [key.action for key in KEYS if key.action in commands.COMMANDS]
# The order in which they move up to a second line, where one is too narrow.
SPARE = (
    "link",
    "challenge",
    "cross_out",
    "hold",
    "recall",
    "resign",
    "standings",
    "secret",
    "hint",
    "theirs",
    "review",
)


class Fitted(NamedTuple):
    in_footer: set[str]
    compact: bool
    above: Text  # the keys that the footer has no room for


def offered(flow: GameFlow, controls: Controls, before: set[str], *, in_standings: bool) -> set[str]:
    """Returns the actions to show. With those shown `before`, none blinks while a guess is sent."""
    state = flow.game.state
    has_pencil = controls.drafting and flow.game.is_breaking
    offers = {name: commands.is_open(flow, name) for name in COMMANDS_WITH_KEYS}
    offers["hint"] |= flow.seat.sending and controls.drafting and "hint" in before
    offers["start"] &= controls.may_go_on
    for typed_as_a_peg in "link", "review", "theirs":
        offers[typed_as_a_peg] &= not controls.drafting
    offers["secret"] &= flow.holds_the_secret
    offers["standings"] &= state is not None and state.phase == "over" and not in_standings
    offers |= {
        "play": controls.drafting,
        "go_on": flow.can_go_on and controls.may_go_on,
        "recall": has_pencil,
        "hold": has_pencil,
        "cross_out": has_pencil,
        "host": bool(commands.host_menu(flow)),
        "back": in_standings,
        "leave": not in_standings,
    }
    return {action for action, is_offered in offers.items() if is_offered}


def fitting(offers: set[str], width: int, key_display: Callable[[Binding], str]) -> Fitted:
    widths = {key.action: len(f"{key_display(key)} {key.description} ") for key in KEYS}
    kept = set(offers)
    for action in SPARE:
        if sum(widths[offer] for offer in kept) > width:
            kept.discard(action)
    above = Text()
    for key in KEYS:
        if key.action in offers - kept:
            above.append(key_display(key), f"bold {GOLD}").append(f" {key.description} ")
    roomy_width = sum(widths[offer] + 1 for offer in offers)
    return Fitted(kept, compact=roomy_width > width, above=above)
