"""Decides what the start screen offers. It needs no screen."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mastermind_shared.protocol import Lobby, WishedRole
from mastermind_shared.text import fold, plural, printable

from ...net.discovery import Found
from ...net.link import tables_in
from ...plan import Kind, Plan
from ...session import other_codes, people
from ...session.flow import Launch
from ...storage.seats import Saved, SeatFile
from ...text import challenges, invitations, races, saved_games, words
from ...text.names import name

LAST_HOUR = datetime.timedelta(hours=1)  # after midnight, in which yesterday's game still scores
SEATS_SHOWN = 2  # so that Play stays in view
JOINING = {"setter": " as the breaker", "breaker": " as the setter", "both": " head to head", "any": ""}
NAMELESS_TITLES = "duel", "solo", "racer"
GAMES_SHOWN = 3  # "Watch a game" lists the rest


Page = Literal["help", "history", "all seats"]


class Submenu(NamedTuple):
    question: str
    launches: dict[str, Launch]  # by their labels


class Entry(NamedTuple):
    key: str  # the same for as long as it means the same
    label: str
    does: Launch | Submenu | Page | None = None  # None for a heading
    detail: str = ""
    news: bool = False
    owner: str = ""  # of a saved game, if that is someone other than the person in the form


def entries(
    plan: Plan,
    seats: list[SeatFile],
    lobbies: Mapping[Found, Lobby],
    searching: str,
    all_seats: bool,
    tried: Sequence[Saved] = (),
) -> Iterator[Entry]:
    """`tried` has this user's attempts and the challenges that they have opened, the latest first."""
    yield from _to_resume(plan.name, seats, all_seats)
    yield from _to_play(plan, lobbies, tried)
    if not lobbies:
        yield Entry("network", "Network", detail=searching)
    for server, lobby in lobbies.items():
        is_quiet = not (lobby.seats or lobby.games or lobby.race or lobby.challenges)
        yield Entry(server.url, f"On {server.name}", detail="nobody is playing" if is_quiet else "")
        yield from _on_a_server(replace(plan, kind="duel", level=None, server=server.url), lobby, tried)


def is_overnight(saved: Saved, now: datetime.datetime) -> bool:
    """Says whether a try is from a day that no longer scores, as far as this device's clock can tell."""
    scoring_day = (now - LAST_HOUR).date()
    return saved.date is not None and saved.date < scoring_day


def _other_owner(name: str, saved: Saved) -> str:
    return "" if fold(saved.plan.name) == fold(name) else saved.plan.name


def first_choice(listed: Sequence[Entry]) -> int:
    """Returns where the highlight starts, which is never on someone else's game."""
    return next(
        index for index, entry in enumerate(listed) if isinstance(entry.does, Launch) and not entry.owner
    )


def _to_resume(name: str, seats: list[SeatFile], all_seats: bool) -> Iterator[Entry]:
    if seats:
        yield Entry("resume", "Resume")
    seats = sorted(seats, key=lambda seat: bool(_other_owner(name, seat.saved)))
    is_worth_folding = len(seats) > SEATS_SHOWN + 1 and not all_seats
    shown = seats[:SEATS_SHOWN] if is_worth_folding else seats
    is_shared = len(people.distinct([name, *(seat.saved.plan.name for seat in seats)])) > 1
    for seat in shown:
        saved = seat.saved
        launch = Launch(replace(saved.plan, name_given=saved.plan.in_challenge), "resume", chosen=seat)
        whose = f"{printable(saved.plan.name)}: " if is_shared and saved.plan.kind in NAMELESS_TITLES else ""
        label = whose + saved_games.title(saved)
        yield Entry(seat.path.stem, label, launch, saved_games.detail(saved), owner=_other_owner(name, saved))
    if folded := seats[len(shown) :]:  # It has the first one's key, so that the highlight stays where it is.
        yield Entry(folded[0].path.stem, f"{len(folded)} more saved games", "all seats")


def _to_play(form: Plan, lobbies: Mapping[Found, Lobby], tried: Sequence[Saved]) -> Iterator[Entry]:
    """Yields the eight entries that are always there. Anything new belongs one level down."""
    plan = replace(form, kind="duel", level=None)
    room = f"room {plan.room}" if plan.room else ""
    url = next((each.url for each in lobbies), plan.server)  # for the puzzles' links
    yield Entry("play", "Play")
    yield Entry("break", "Break the computer's code", Launch(_solo(form, "breaker")))
    yield _daily(plan, lobbies, tried)
    yield Entry(
        "friend", "Play a friend", Launch(replace(plan, role="both").stated()), room or "head to head"
    )
    yield _race(plan, lobbies)
    yield Entry("puzzles", "Puzzles", Launch(Plan("puzzle", server=url)), "only one code fits")
    yield Entry("more", "More ways to play", _more_ways(form, lobbies), "set, watch...")
    yield Entry("history", "Past games and stats", "history")
    yield Entry("help", "How to play", "help")


def _solo(form: Plan, role: WishedRole) -> Plan:
    return replace(form, kind="solo", role=role, server=None, room="")


def _more_ways(form: Plan, lobbies: Mapping[Found, Lobby]) -> Submenu:
    plan = replace(form, kind="duel", level=None)
    racing_at = next((server.url for server, lobby in lobbies.items() if lobby.race), plan.server)
    launches = {
        "Set a code for a friend to break": Launch(replace(plan, role="setter").stated()),
        "Break a friend's code": Launch(replace(plan, role="breaker").stated()),
        "Take turns with a friend, on either side": Launch(replace(plan, role="any").stated()),
        "Play the computer, head to head": Launch(_solo(form, "both").stated()),
        "Set a code for the computer": Launch(_solo(form, "setter")),
        "Set a challenge, for others to try at any time": _challenging(plan, "opener"),
        "Show a race on this screen": _racing(replace(plan, server=racing_at), "screen"),
        "Watch a game": Launch(replace(plan, kind="watch")),
    }
    return Submenu("More ways to play", launches)


def _on_a_server(plan: Plan, lobby: Lobby, tried: Sequence[Saved]) -> Iterator[Entry]:
    for waiter in dict.fromkeys(lobby.seats):
        terms = ("your own wait; " if waiter.yours else "") + invitations.terms_against(waiter, plan)
        label = f"Join {waiter.name}{JOINING[waiter.role]}"
        yield Entry(f"{plan.server} {waiter}", label, Launch(plan.against(waiter)), terms)
    for each in lobby.challenges:
        own = next((saved for saved in _own(plan, tried) if saved.plan.challenge == each.challenge), None)
        trying = _challenging(replace(plan, challenge=each.challenge), "attempt")
        left = challenges.time_left(each.seconds_left)
        detail = f"{_progress(own)}; {plural(each.players, 'player')}; {left} left"
        yield Entry(each.challenge, f"{each.by}'s challenge", trying, detail)
    for game in tables_in(lobby)[:GAMES_SHOWN]:
        watching = Launch(replace(plan, kind="watch", game=game.game))
        label = f"Watch {name(game, 'setter')} v {name(game, 'breaker')}"
        yield Entry(f"{plan.server} {game.game}", label, watching, words.rules_name(game.rules))


def _challenging(plan: Plan, kind: Kind) -> Launch:
    return Launch(replace(plan, kind=kind, role="any", games=None, clock=None, rounds=None))


def _progress(own: Saved | None) -> str:
    if not own:
        return "not played"
    if own.plan.kind == "opener":
        return "yours"
    return "played" if own.out else "unfinished"


def _daily(plan: Plan, lobbies: Mapping[Found, Lobby], tried: Sequence[Saved]) -> Entry:
    """Offers the daily code of the chosen room. A device that has played a room's is asked which."""
    server, today = next(
        ((each.url, lobby.daily) for each, lobby in lobbies.items() if lobby.daily), (plan.server, None)
    )
    plan = replace(plan, server=server)
    groups = [] if plan.room else other_codes.groups(tried)
    if groups:
        launches = {
            challenges.todays_code(room): _challenging(replace(plan, room=room), "attempt")
            for room in [*groups, ""]
        }
        return Entry("daily", "Today's code", Submenu("Which code?", launches), "a room's, or everyone's")
    progress = ""
    if today:
        wanted = today.date, fold(plan.room)
        own = (each for each in _own(plan, tried) if (each.date, fold(each.plan.room)) == wanted)
        progress = _progress(next(own, None))
    detail = ", ".join(filter(None, [progress, plan.room and f"in {printable(plan.room)}"]))
    return Entry("daily", "Today's code", _challenging(plan, "attempt"), detail)


def _own(plan: Plan, tried: Sequence[Saved]) -> list[Saved]:
    return [saved for saved in tried if fold(saved.plan.name) == fold(plan.name)]


def _race(plan: Plan, lobbies: Mapping[Found, Lobby]) -> Entry:
    for server, lobby in lobbies.items():
        if lobby.race:
            joining = _racing(replace(plan, server=server.url, rules=None), "racer")
            return Entry("race", "Join the race", joining, races.summary(lobby.race), news=True)
    return Entry(
        "race",
        "Open a race",
        _racing(plan, "racer"),
        f"room {plan.room}" if plan.room else "all break one code",
    )


def _racing(plan: Plan, kind: Kind) -> Launch:
    """Leaves out the form's match and clock, which are for two. A place already held is taken up."""
    shown_as = plan.name if kind == "racer" else ""
    return Launch(replace(plan, kind=kind, name=shown_as, role="any", games=None, clock=None), "resume")
