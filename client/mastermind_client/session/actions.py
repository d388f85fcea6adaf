"""Names the stages of a session, and alone decides what a player may do."""

from enum import Enum, auto
from typing import Literal

from mastermind_shared.protocol import RaceState

from ..game_state import GameState, Need, sealed
from ..plan import Kind


class Stage(Enum):
    IDLE = auto()  # choosing a server or a game, or between two seats
    RETURNING = auto()  # to a saved seat, with no word from its server yet
    GIVING_UP = auto()  # A saved seat is being given up.
    JOINING = auto()  # asking for a new seat
    WAITING = auto()  # for an opponent
    SEATED = auto()
    WATCHING = auto()
    LEAVING = auto()  # A race is being left for good.

    @property
    def returning(self) -> bool:
        return self in (Stage.RETURNING, Stage.GIVING_UP)


# Seconds after a game ends in which Enter does not go on: it was meant for the last guess.
STRAY_ENTER = 0.7

UNANSWERED = "your last move is still waiting for the server"

# `resign` gives up a game, and `forfeit` a match or a race. Stepping away is always open.
HostAction = Literal["start", "stop", "finish", "lock", "remove", "choose_terms"]
Action = Literal[
    "play",
    "go_on",
    "hint",
    "show_secret",
    "review",
    "resign",
    "forfeit",
    "standings",
    "accept",
    "afresh",
    "challenge",
    HostAction,
]


def refusal(action: Action, kind: Kind, game: GameState, need: Need | None) -> str | None:
    """Returns why an action is not open, or None if it is."""
    state, race, solo = game.state, game.race, kind == "solo"
    seated = state is not None and state.role != "spectator"
    over = state is not None and state.phase == "over"
    match action:
        case "start" | "stop" | "finish" | "lock" | "remove" | "choose_terms":
            return _host_refusal(action, race)
        case "afresh" if kind != "screen" or not race:
            return "only a race's screen can open a new race of its own"
        case "accept" if not (game.waiting and game.waiting.others):
            return "nobody else is waiting here"
        case "standings" if not race:
            return "only a race has standings"
        case "hint" if race:
            return "there are no hints in a race"
        case "hint" if kind == "attempt":
            return "there are no hints in a challenge, or in today's code"
        case "challenge" if not seated or not over or game.playing:
            return "you can challenge a friend once this is over"
        case "forfeit" if race:
            return "this race is over" if race.phase == "over" and not race.hosting else None
        case "review" | "show_secret" if state and sealed(state):
            return "that must wait until the round ends and its secret is shown"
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
        case "forfeit" if kind != "duel" or not seated or (state and state.match.over):
            return "nobody is waiting for you to play on"
    return None


def _host_refusal(action: HostAction, race: RaceState | None) -> str | None:
    if not race:
        return "that is for the host of a race"
    if not race.hosting:
        named = race.host and not race.host_anonymous
        return (
            f"only the host can do that, and the host is {race.host}"
            if named
            else "only the host can do that"
        )
    match action:
        case "finish" | "lock" if race.ranked is None:
            return "this server is too old for that, so it needs upgrading"
        case "finish" | "lock" if race.phase == "over":
            return "this race is over"
        case "finish" if race.phase == "gathering":
            return "this race has not started"
        case "start" if race.phase == "racing":
            return f"round {race.round} is still being played"
        case "start" if not race.players:
            return "nobody has entered to play yet"
        case "stop" if race.phase != "racing":
            return "no round is being played"
        case "remove" if all(line == race.you for line in race.standings):
            return "there is nobody to remove"
        case "choose_terms" if race.phase not in ("gathering", "over"):
            return "the rules, rounds and clock are fixed until this race is over"
    return None
