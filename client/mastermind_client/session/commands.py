"""Holds the one table of a game's commands: when each is open, what it asks first, and what it does.

The footer, the host's menu, `/help`, and typed commands in both front ends all read it. A command with
nothing that it `does` only shows something, and each front end shows that in its own way.
"""

from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Any, Generic, TypeVar

from msgspec import Struct

from mastermind_shared.errors import NotAllowed

from . import orders
from .game_flow import GameFlow
from .match import Match
from .player_flow import PlayerFlow
from .race import Race
from .solo import Solo
from .ui import Decision

F = TypeVar("F", bound=GameFlow)


class Command(Struct, Generic[F], frozen=True):
    name: str
    about: str
    kind: type[F]  # of the flows that have it
    check: Callable[[F], object] = lambda flow: None  # raises `NotAllowed` unless it is open now
    asks: Callable[[F], Decision | None] = lambda flow: None  # a person, who goes on with the way `y`
    does: Callable[[F], Awaitable[None] | None] | None = None
    does_with: Callable[[F, str], Awaitable[None] | None] | None = None  # what was typed after its name
    or_does: Callable[[F], None] | None = None  # if its question is answered with the way `c`
    takes: str = ""  # what may be typed after its name, as `/help` shows it
    menu: str = ""  # its label among the host's controls

    @property
    def only_shows(self) -> bool:
        return not (self.does or self.does_with)


TABLE: list[Command[Any]] = [
    Command("hint", "the coach's help with your next guess", Solo, check=Solo.check_hint),
    Command("secret", "show your secret", GameFlow, check=GameFlow.check_secret),
    Command("review", "go over the game that just ended", GameFlow, check=GameFlow.check_review),
    Command(
        "again",
        "try its costliest row again, or that row",
        GameFlow,
        check=GameFlow.check_review,
        takes="ROW",
    ),
    Command("theirs", "head to head: go over the other game", GameFlow, check=GameFlow.check_theirs),
    Command("figures", "the review, with its figures", GameFlow, check=GameFlow.check_review),
    Command(
        "challenge",
        "after a game: set a code for a friend",
        GameFlow,
        check=GameFlow.check_challenge,
        does=GameFlow.challenge_a_friend,
    ),
    Command("link", "the link to hand to others", GameFlow, check=GameFlow.check_link),
    Command(
        "elsewhere",
        "a private link that takes this game to another device",
        PlayerFlow,
        check=lambda flow: flow.check_elsewhere(),
        does=PlayerFlow.go_on_elsewhere,
    ),
    Command(
        "accept",
        "take the rules of someone else who is waiting",
        Match,
        check=Match.check_accept,
        does=Match.accept,
    ),
    Command(
        "resign",
        "give up this game",
        GameFlow,
        check=GameFlow.check_resign,
        asks=lambda flow: flow.before_resigning(),
        does=GameFlow.resign,
    ),
    Command("help", "this list", GameFlow),
    Command(
        "quit", "stop playing (Ctrl-C steps away and keeps your seat)", GameFlow, does=GameFlow.ask_to_leave
    ),
    Command("standings", "who is where", Race, check=Race.check_entered),
    Command(
        "debrief", "after a round: how the room did, and a game to discuss", Race, check=Race.check_debrief
    ),
    Command(
        "start",
        "as the host: begin the next round",
        Race,
        check=orders.check_start,
        asks=orders.before_start,
        does=orders.start,
        or_does=orders.dismiss,
    ),
    Command(
        "dismiss",
        "as the host, after a race: open it for the next class",
        Race,
        check=orders.check_dismiss,
        asks=orders.before_dismiss,
        does=orders.dismiss,
        menu="Next class: everyone else leaves",
    ),
    Command(
        "terms",
        "as the host: the rules, rounds and clock",
        Race,
        check=orders.check_terms,
        menu="Choose the rules, rounds and clock",
    ),
    Command(
        "rules",
        "as the host: choose the rules",
        Race,
        check=orders.check_terms,
        does_with=orders.choose_rules,
        takes="PRESET",
    ),
    Command(
        "rounds",
        "as the host: choose how many rounds",
        Race,
        check=orders.check_terms,
        does_with=orders.choose_rounds,
        takes="N",
    ),
    Command(
        "clock",
        "as the host: choose the time for a round",
        Race,
        check=orders.check_terms,
        does_with=orders.choose_clock,
        takes="SECONDS",
    ),
    Command(
        "stop",
        "as the host: end this round now",
        Race,
        check=orders.check_stop,
        asks=orders.before_stop,
        does=orders.stop,
        menu="End this round",
    ),
    Command(
        "finish",
        "as the host: make this round the last",
        Race,
        check=orders.check_finish,
        asks=orders.before_finish,
        does=orders.finish,
        menu="Finish the race now",
    ),
    Command(
        "lock",
        "as the host: let nobody new in",
        Race,
        check=orders.check_lock,
        does=orders.lock,
        menu="Lock: let nobody new in",
    ),
    Command(
        "unlock",
        "as the host: let them in again",
        Race,
        check=orders.check_unlock,
        does=orders.unlock,
        menu="Unlock: let new players in",
    ),
    Command(
        "remove",
        "as the host: drop someone from the race",
        Race,
        check=orders.check_remove,
        does_with=orders.remove,
        takes="NAME",
        menu="Remove someone",
    ),
    Command(
        "afresh",
        "on a screen: open a new race with a new link",
        Race,
        check=orders.check_afresh,
        asks=orders.before_afresh,
        does=Race.start_afresh,
        menu="Open a new race, with a new link",
    ),
]
COMMANDS = {command.name: command for command in TABLE}
_ALSO_MEANS = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}


def commands_of(flow: GameFlow) -> list[Command[Any]]:
    return [command for command in TABLE if isinstance(flow, command.kind)]


def check(flow: GameFlow, name: str) -> None:
    """Raises `NotAllowed`, with the reason, unless that command is open now."""
    command = COMMANDS[name]
    if isinstance(flow, command.kind):
        command.check(flow)
    elif command.kind is Solo:
        raise NotAllowed(flow.why_no_hints)
    else:
        raise NotAllowed(f"/{name} is for {'a race' if command.kind is Race else 'a game with a person'}")


def is_open(flow: GameFlow, name: str) -> bool:
    with suppress(NotAllowed):
        check(flow, name)
        return True
    return False


def host_menu(flow: GameFlow) -> list[Command[Any]]:
    return [command for command in TABLE if command.menu and is_open(flow, command.name)]


def read(flow: GameFlow, typed: str) -> tuple[Command[Any], str]:
    """Returns the typed command, and what follows its name. Raises `NotAllowed` unless it is open."""
    name, *rest = typed.removeprefix("/").split(maxsplit=1) or [""]
    argument = "".join(rest).strip()
    if not (command := COMMANDS.get(name.lower())):
        raise NotAllowed("there is no such command. Type /help for the list")
    check(flow, command.name)
    if argument and not command.takes:
        raise NotAllowed(f"/{command.name} takes nothing after it. Type /help for the commands")
    return command, argument


async def carry_out(flow: GameFlow, command: Command[Any], argument: str = "") -> None:
    """Asks a person first, where the command has a question. A pipe is asked nothing."""
    decision = command.asks(flow) if flow.ui.interactive else None
    if decision:
        moment = flow.moment
        way = await flow.ui.decide(decision)
        if way not in ("y", "c"):
            return
        if flow.moment != moment:
            raise NotAllowed("play has moved on since that was asked, so nothing was done")
        if way == "c" and command.or_does:
            command.or_does(flow)
            return
    if command.does_with:
        work = command.does_with(flow, argument)
    else:
        assert command.does
        work = command.does(flow)
    if work:
        await work


def did_you_mean(typed: str, names: Container[str] = COMMANDS) -> str:
    """Suggests the command that was typed without its slash, if one was."""
    word = typed.strip().lower()
    name = _ALSO_MEANS.get(word, word)
    return f"Did you mean /{name}? Commands start with a slash." if name in names else ""
