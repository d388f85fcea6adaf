"""Makes and takes up the private links that bring a game to another device. The page has the same ones."""

import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import invitation_in, page_url, server_url
from mastermind_shared.errors import UsageError
from mastermind_shared.game import other

from ..net.exchange import Refused
from ..net.link import ask_once
from ..plan import Plan, Terms
from ..storage.seats import Saved, SeatFile, all_seats
from .flow import Launch

CUT_SHORT = "that private link is cut short or changed; copy all of it again"
GONE = "the game of that private link is gone from its server"


def link_to(saved: Saved, url: str) -> str:
    plan = saved.plan
    query = ""
    if plan.in_challenge:
        query = f"?challenge={plan.challenge}"
        if saved.date and plan.room:  # The server tells nobody a room's word.
            query += "&" + urlencode({"room": plan.room})
    elif plan.in_race:
        query = "?" + urlencode({"race": plan.room}).removesuffix("=")
    return f"{page_url(url)}{query}#{'set' if plan.kind == 'opener' else 'seat'}={saved.token}"


async def take_up(link: str) -> Launch:
    """Saves the link's seat on this device, and returns the way into it."""
    fragment = dict(parse_qsl(link.strip().partition("#")[2]))
    token = (fragment.get("seat") or fragment.get("set") or "").lower()
    query = invitation_in(link)
    lacks_its_challenge = "set" in fragment and not query.get("challenge")
    if not re.fullmatch("[0-9a-f]{32,64}", token) or lacks_its_challenge:
        raise UsageError(CUT_SHORT)
    url = server_url(link)
    try:
        if "set" in fragment:
            file = await _set_challenge(url, token, query["challenge"])
        elif "race" in query:
            file = await _place_in_race(url, token, query["race"])
        else:
            file = await _game(url, token, query.get("room", ""))
    except Refused as refusal:
        if refusal.code in ("unknown_token", "unknown_game"):
            raise MastermindError(GONE) from None
        raise
    with suppress(OSError):  # The sitting says so, if the seat cannot be saved.
        file.save()
    file.release()
    return Launch(replace(file.saved.plan, name_given=True), "resume", chosen=file).as_a_visit()


async def _set_challenge(url: str, token: str, challenge: str) -> SeatFile:
    standings = await ask_once(url, p.Results(challenge, token=token), p.Standings)
    if not standings.secret or standings.you:
        raise UsageError(CUT_SHORT)
    plan = Plan("opener", "setter", url, name=standings.by or "", challenge=standings.challenge)
    file = _file_for(token, plan, url)
    file.saved.out = "finished"
    return file


async def _place_in_race(url: str, token: str, room: str) -> SeatFile:
    race = await ask_once(url, p.Resume(token), p.RaceState)
    plan = Plan(
        "racer" if race.you else "screen", server=url, room=room, name=race.you.name if race.you else ""
    )
    file = _file_for(token, plan, url)
    file.saved.terms = Terms(race.rules, race.rounds, race.clock)
    return file


async def _game(url: str, token: str, room: str) -> SeatFile:
    state = await ask_once(url, p.Resume(token), p.State)
    assert state.role != "spectator"
    name = state.players[state.role].name
    if state.challenge:
        plan = Plan("attempt", server=url, room=room, name=name, challenge=state.challenge)
    elif state.players[other(state.role)].computer:
        plan = Plan("solo", "breaker", url, name=name)
    else:
        plan = Plan("duel", "both" if state.twin else state.role, url, name=name)
    file = _file_for(token, plan, url)
    file.saved.terms = Terms(state.rules, state.match.games, state.clock or 0)
    file.saved.date = state.date
    return file


def _file_for(token: str, plan: Plan, url: str) -> SeatFile:
    """Returns the seat that this device has for the token, if the game is coming back, or else a new one."""
    file = next((each for each in all_seats() if each.saved.token == token), None)
    if not file:
        file = SeatFile.new(plan, url)
        file.saved.token = token
    elif not file.hold():
        raise MastermindError("that game is open in another terminal on this machine; quit it there first")
    file.saved.url = url
    file.saved.out = None
    return file
