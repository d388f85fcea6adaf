"""Returns to the seats that earlier runs have saved, or gives them up."""

from ..net.exchange import Refused
from ..net.link import Unreachable
from ..storage.seats import SeatFile, free_seats
from ..text import words
from . import moved, people
from .keeper import Keeper
from .player_flow import NOT_IN_THE_STORE, PlayerFlow, SeatLost
from .seat import Seat
from .ui import NothingToDo

BRIEFLY = 0.5  # seconds of reconnecting, for a seat that the player is not waiting for


async def fitting_seats(flow: PlayerFlow) -> list[SeatFile]:
    """Returns the seat that was chosen, or else those that the plan asks for, the most pressing first."""
    if flow.launch.chosen:
        return [flow.launch.chosen]

    def fitting() -> list[SeatFile]:
        return [file for file in free_seats() if flow.fits(file.saved)]

    if flow.launch.if_saved != "ignore" and flow.plan.server:
        await moved.follow_to(flow.plan.server, named=True)
    elif flow.launch.if_saved != "ignore":
        await moved.look_for(fitting())
    return fitting()


async def _own_seats(flow: PlayerFlow, files: list[SeatFile]) -> list[SeatFile]:
    """Leaves out other people's. On a shared device, it asks who is playing before any board opens."""
    plan = flow.plan
    if flow.launch.chosen or flow.launch.if_saved == "ignore" or plan.kind == "screen":
        return files
    if not plan.name_given:
        waiting = [file for file in files if file.saved.terms and file.saved.out != "removed"]
        if not (waiting and flow.ui.interactive and len(people.known()) > 1):
            return files
        name = await people.ask_who(flow.ui, "There is a saved game.", seats=waiting)
        if not name:
            raise NothingToDo
        flow.plan = people.playing_as(plan, name)
    return people.owned_by(flow.plan.name, files)


async def resume_or_give_up(flow: PlayerFlow, files: list[SeatFile]) -> None:
    """Does as the launch says with these seats, and returns when it is time for a new one.

    Someone who chose one seat wants no other in its place, so that raises `NothingToDo` unless they
    played on in it.
    """
    played_on = False
    files = await _own_seats(flow, files)
    if flow.launch.if_saved == "resume":
        # A place in a race that was left is taken up again.
        played_on = await _resume_one(flow, [file for file in files if file.saved.out in (None, "left")])
    elif flow.launch.if_saved == "give up":
        await _give_up_one(flow, [file for file in files if not file.saved.out])
    if flow.launch.chosen and not played_on:
        raise NothingToDo


async def _resume_one(flow: PlayerFlow, files: list[SeatFile]) -> bool:
    if not files and not flow.ui.interactive:
        flow.ui.note("There is no saved game to resume, so this is a new one.")
    for file in files:
        if file.hold() and await _resume(flow, file):
            return True
    return False


async def _resume(flow: PlayerFlow, file: SeatFile) -> bool:
    """Sits in a saved seat for as long as there is play in it, and returns whether there was any."""
    saved = file.saved
    # A seat that has failed before, or was left, is tried in passing: its failure is no news.
    in_passing = bool(saved.refused or saved.out) and not flow.launch.chosen
    patience = BRIEFLY if in_passing and saved.refused else flow.patience
    stayed = False

    def arrived() -> None:
        nonlocal stayed
        stayed = flow.welcome_back()
        if not stayed:
            flow.hang_up()

    try:
        await flow.sit(file, arrived=arrived, patience=patience)
    except SeatLost as error:
        if stayed:
            raise
        if not in_passing:
            flow.ui.note(words.sentence(str(error)))
    except Unreachable:
        holds_a_game = saved.terms is not None
        if stayed or (holds_a_game and not in_passing):
            raise
    if not stayed:
        flow.hang_up()
    return stayed


async def _give_up_one(flow: PlayerFlow, files: list[SeatFile]) -> None:
    """Gives up the first seat. One that its server had already refused goes too, and does not count."""
    for file in files:
        if file.hold():
            await _give_up(flow, file)
            if not file.saved.refused:
                return


async def _give_up(flow: PlayerFlow, file: SeatFile) -> None:
    """The front end is told the result, and never sees this seat's game."""
    keeper = Keeper(file, flow.ui.note)
    seat = Seat(heard=lambda message, events: flow.give_up(seat, keeper))
    try:
        async with flow.server_of(keeper) as url:
            await seat.run(url, flow.greeting(file.saved), BRIEFLY)
    except SeatLost as error:
        flow.ui.note(words.sentence(str(error)))
    except Unreachable:
        keeper.finished = True
        if file.saved.terms:
            flow.ui.note("The server of your saved game cannot be reached, so that seat is dropped.")
    except Refused as refusal:
        if refusal.code not in (*NOT_IN_THE_STORE, "dismissed"):
            flow.explain(refusal, keeper)
            raise
        keeper.finished = True
        flow.ui.note("The server no longer knows your saved seat, so it is dropped.")
    finally:
        keeper.close()
