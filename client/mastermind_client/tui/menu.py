"""What the start screen offers. It needs no screen."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mastermind_shared.game import other
from mastermind_shared.protocol import Lobby, OpenSeat

from ..net.discovery import Found
from ..plan import Plan, choices_for
from ..session.seating import IfSaved
from ..storage.seats import SeatFile
from ..text import races, words

GAMES_SHOWN = 3  # "Watch a game" lists the rest


class Launch(NamedTuple):
    plan: Plan
    if_saved: IfSaved = "ignore"
    seat: SeatFile | None = None


Page = Literal["help", "history", "stats"]


class Entry(NamedTuple):
    key: str  # the same for as long as it means the same
    label: str
    does: Launch | Page | None = None  # None for a heading
    detail: str = ""
    news: bool = False


def entries(
    plan: Plan, seats: list[SeatFile], lobbies: Mapping[Found, Lobby], searching: str
) -> Iterator[Entry]:
    if seats:
        yield Entry("resume", "Resume")
    for seat in seats:
        saved = seat.saved
        launch = Launch(saved.plan, "resume", seat)
        yield Entry(seat.path.stem, words.saved_game(saved), launch, words.saved_game_detail(saved))

    solo = replace(plan, mode="solo", server=None, room="")
    plan = replace(plan, level=None)
    room = f"room {plan.room}" if plan.room else ""
    yield Entry("play", "Play")
    yield Entry("break", "Break the computer's code", Launch(replace(solo, role="breaker")))
    yield Entry("set", "Set a code for the computer", Launch(replace(solo, role="setter")))
    yield Entry("find", "Find an opponent", Launch(replace(plan, mode="join")), room)
    yield Entry("host", "Host a game", Launch(replace(plan, mode="serve", server=None)), room)
    yield _race(plan, lobbies)
    yield Entry("watch", "Watch a game", Launch(replace(plan, mode="watch")), room)

    if not lobbies:
        yield Entry("network", "Network", detail=searching)
    for server, lobby in lobbies.items():
        quiet = "" if lobby.seats or lobby.games or lobby.race else "nobody is playing"
        yield Entry(server.url, f"On {server.name}", detail=quiet)
        there = replace(plan, server=server.url)
        if lobby.race:
            screen = _racing(replace(there, name=races.SCREEN), "screen")
            yield Entry(f"{server.url} screen", "Show the race on this screen", screen)
        for waiter in dict.fromkeys(lobby.seats):
            side = "" if waiter.role == "any" else f" as the {other(waiter.role)}"
            terms = words.terms(waiter.rules, waiter.games, waiter.clock)
            yield Entry(f"{server.url} {waiter}", f"Join {waiter.name}{side}", _joining(there, waiter), terms)
        for game in lobby.games[:GAMES_SHOWN]:
            players, watching = game.players, Launch(replace(there, mode="watch", game=game.game))
            label = f"Watch {players.setter.name} v {players.breaker.name}"
            yield Entry(f"{server.url} {game.game}", label, watching, words.rules_name(game.rules))

    yield Entry("learn", "Learn")
    yield Entry("help", "How to play", "help")
    yield Entry("history", "Past games", "history")
    yield Entry("stats", "Stats", "stats")


def _race(plan: Plan, lobbies: Mapping[Found, Lobby]) -> Entry:
    for server, lobby in lobbies.items():
        if lobby.race:
            joining = _racing(replace(plan, server=server.url, rules=None), "play")
            return Entry("race", "Join the race", joining, races.summary(lobby.race), news=True)
    return Entry(
        "race",
        "Open a race",
        _racing(plan, "play"),
        f"room {plan.room}" if plan.room else "all break one code",
    )


def _racing(plan: Plan, part: Literal["play", "screen"]) -> Launch:
    """The form's match and clock are for two players. A place already held is taken up, not doubled."""
    return Launch(replace(plan, mode="join", role="any", games=None, clock=None, race=part), "resume")


def _joining(plan: Plan, waiter: OpenSeat) -> Launch:
    """On the waiting player's terms, whatever the form says."""
    role = plan.role if waiter.role == "any" else other(waiter.role)
    rules = choices_for(waiter.rules) if waiter.rules else None
    return Launch(replace(plan, mode="join", role=role, rules=rules, games=waiter.games, clock=waiter.clock))
