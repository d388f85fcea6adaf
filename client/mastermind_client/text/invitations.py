"""Words the wait for an opponent, and the ways to invite one."""

from urllib.parse import urlencode, urlsplit

from mastermind_shared.address import is_loopback, page_url, short_address
from mastermind_shared.command import shell_join
from mastermind_shared.game import other
from mastermind_shared.protocol import LiveGame, OpenSeat

from ..plan import Plan, partner_of
from .words import live_game, terms


def waiting_for(plan: Plan) -> str:
    whom = f"a {other(plan.role)}" if plan.role in ("setter", "breaker") else "an opponent"
    where = f" in room {plan.room}" if plan.room else ""
    how = ", to play head to head" if plan.role == "both" else ""
    return f"Waiting for {whom}{where}{how}..."


def also_waiting(seat: OpenSeat, plan: Plan) -> str:
    if (seat.role == "both") != (plan.role == "both"):
        way = "play head to head" if seat.role == "both" else "take turns"
        return f"{seat.name} is waiting to {way} ({terms_against(seat, plan)})."
    if seat.role == plan.role and seat.role in ("setter", "breaker"):
        return f"{seat.name} is also waiting as a {seat.role}; one of you needs --role {other(seat.role)}."
    return f"{seat.name} is waiting with other rules: {terms_against(seat, plan)}."


def terms_against(seat: OpenSeat, plan: Plan) -> str:
    """Returns the terms that accepting this seat would bring, but for the shortest match and no clock."""
    offered = plan.against(seat).terms
    fewest_games = 2 if seat.role == "both" else 1
    return terms(
        offered.rules,
        games=offered.games if offered.games > fewest_games else None,
        clock=offered.clock or None,
    )


def under_way(game: LiveGame, plan: Plan) -> str:
    watch = shell_join(["mastermind-client", "--watch", f"--room={plan.room}"])
    return f"A game is under way in this room: {live_game(game)}. To watch it instead, run: {watch}"


def command(plan: Plan, url: str) -> str:
    """Returns the command that the other player should run."""
    address = short_address(url)
    # With no address, a client finds that server from any machine.
    server = [] if address == "127.0.0.1" else ["--server", address]
    if plan.in_race:
        race = _flag("--race", plan.room) if plan.room else ["--race"]
        return shell_join(["mastermind-client", *race, *server])
    role = "breaker" if plan.role == "any" else partner_of(plan.role)
    room = _flag("--room", plan.room) if plan.room else []
    return shell_join(["mastermind-client", "--role", role, *server, *room])


def _flag(name: str, value: str) -> list[str]:
    """A value that starts with a dash would be taken for another flag, unless it is joined to its own."""
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def link(plan: Plan, url: str) -> str:
    if plan.in_race:
        return f"{page_url(url)}?{urlencode({'race': plan.room}).removesuffix('=')}"
    query: dict[str, str] = {"role": partner_of(plan.role)}
    if plan.room:
        query["room"] = plan.room
    return f"{page_url(url)}?{urlencode(query)}"


def is_private(link: str) -> bool:
    """Says whether a link carries a seat, or the start of one."""
    return "#" in link


def about_private_link(link: str) -> list[str]:
    said = [
        "Open this link on the other device, or give it to mastermind-client there.",
        "Keep it to yourself: whoever has it can play as you.",
        caveat(link, hosting=False),
    ]
    return [text for text in said if text]


def caveat(url: str, *, hosting: bool) -> str:
    """Warns of an address that works only on this machine."""
    if not is_loopback(urlsplit(url).hostname or ""):
        return ""
    if hosting:
        return "Only this machine can join: there is no network, or MASTERMIND_HOST keeps it out."
    return "From another machine, use the address that the server printed."
