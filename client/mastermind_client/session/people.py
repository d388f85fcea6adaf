"""Asks who is playing a challenge, where a name is all that tells players apart."""

from msgspec.structs import replace

from mastermind_shared.errors import UsageError
from mastermind_shared.text import fold, label

from ..plan import Plan
from ..storage import preferences
from ..storage.seats import SeatFile, challenge_seats
from .ui import FrontEnd


def seats_of(name: str) -> list[SeatFile]:
    """Returns this device's attempts and challenges under that name, the latest first."""
    return [file for file in challenge_seats() if fold(file.saved.plan.name) == fold(name)]


async def confirm_name(plan: Plan, ui: FrontEnd) -> str | None:
    """Returns the player's name, which a person confirms unless they have used it in a challenge before."""
    if plan.name and (plan.name_given or seats_of(plan.name)):
        return plan.name
    if not ui.interactive:
        return _read_name(plan.name)
    latest = next((file.saved.plan.name for file in challenge_seats()), plan.name)
    name = await ui.ask("What name will the others know you by?", _read_name, usual=latest)
    if name:
        preferences.remember(replace(preferences.recall() or Plan("duel"), name=name))
    return name


async def ask_whose_turn(ui: FrontEnd) -> str | None:
    return await ui.ask("Whose turn is it? Type their name:", _read_name)


def _read_name(typed: str) -> str:
    if not (name := label(typed, "name")):
        raise UsageError("a challenge needs a name, since that is how its players are told apart")
    return name
