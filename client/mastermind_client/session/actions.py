"""The stages of a session, and the one place that decides what a player may do."""

from enum import Enum, auto
from typing import Literal

from mastermind_shared.protocol import State

from ..game_state import Need


class Stage(Enum):
    IDLE = auto()  # choosing a server or a game, or between two seats
    RETURNING = auto()  # to a saved seat, with no word from its server yet
    GIVING_UP = auto()  # a saved seat
    JOINING = auto()  # asking for a new seat
    WAITING = auto()  # for an opponent
    SEATED = auto()
    WATCHING = auto()

    @property
    def returning(self) -> bool:
        return self in (Stage.RETURNING, Stage.GIVING_UP)


# Seconds after a game ends in which Enter does not go on: it was meant for the last guess.
SLIP = 0.7

# `resign` gives up a game, and `forfeit` a match. Stepping away is always open.
Action = Literal["play", "go_on", "hint", "show_secret", "review", "resign", "forfeit"]


def refusal(action: Action, state: State | None, need: Need | None, solo: bool) -> str | None:
    """Why an action is not open, or None if it is."""
    seated = state is not None and state.role != "spectator"
    over = state is not None and state.phase == "over"
    match action:
        case "play" if need not in ("secret", "guess"):
            return "it is not your turn" if seated and not over else "you have no game to play just now"
        case "go_on" if need not in ("ready", "rematch"):
            return "there is nothing to go on to yet"
        case "hint" if not solo:
            return "hints are only for games against the computer"
        case "hint" if need != "guess":
            return "hints are for when it is your turn to guess"
        case "show_secret" if not (state and state.secret):
            return "you have no secret to show"
        case "review" if not over:
            return "a game can be reviewed once it is over"
        case "resign" if not seated or over:
            return "there is no game to resign"
        case "forfeit" if solo or not seated or (state and state.match.over):
            return "nobody is waiting for you to play on"
    return None
