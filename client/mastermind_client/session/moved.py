"""Lets saved seats follow their server to a new address."""

from contextlib import suppress

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p

from ..net.discovery import answers, find_servers
from ..net.link import ask_lobby, ask_once
from ..storage.seats import Saved, SeatFile, all_seats

PATIENCE = 2  # seconds


async def follow_to(url: str, *, named: bool) -> None:
    """Moves the seats that are this server's. `named` says that the player gave its address."""
    elsewhere = [file for file in all_seats() if _is_worth_moving(file.saved) and file.saved.url != url]
    if not elsewhere:
        return
    try:
        server = (await ask_lobby(url, timeout=PATIENCE)).server
    except MastermindError:
        return
    # A seat from before servers had ids can only be tried, and a token goes to no stranger's server.
    unsure = {file.saved.url for file in elsewhere if named and not file.saved.server}
    silent = {old for old in unsure if old and not await answers(old)}
    for file in elsewhere:
        saved = file.saved
        if saved.server:
            belongs_here = saved.server == server
        else:
            belongs_here = saved.url in silent and await _is_known_at(url, saved)
        if belongs_here:
            plan = replace(saved.plan, server=url) if saved.plan.server else saved.plan
            file.change(url=url, server=server, plan=plan, lost=None, refused=False)


async def look_for(files: list[SeatFile]) -> None:
    """Looks on the network for the server of the first of these seats, if its address is silent."""
    saved = files[0].saved if files else None
    if saved and saved.url and saved.server and not await answers(saved.url):
        for found in await find_servers():
            await follow_to(found.url, named=False)


def _is_worth_moving(saved: Saved) -> bool:
    return saved.url is not None and (saved.terms is not None or saved.plan.kind == "opener")


async def _is_known_at(url: str, saved: Saved) -> bool:
    with suppress(MastermindError):
        if saved.plan.challenge:
            await ask_once(url, p.Results(saved.plan.challenge), p.Standings, PATIENCE)
            return True
        if not saved.out:  # To resume would put someone back in a race that they have left.
            await ask_once(url, p.Resume(saved.token), p.Seated, PATIENCE)
            return True
    return False
