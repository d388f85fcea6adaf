"""Holds the host's controls in one menu. Whatever cannot be undone asks first."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from mastermind_shared import MastermindError
from mastermind_shared.errors import NotAllowed
from mastermind_shared.text import fold

from ...plan import Plan, Terms, choices_for
from ...session.actions import Action
from ...session.session import Session
from ...text import races
from ..widgets.dialogs import Choice, Search
from ..widgets.drawing import FAINT
from ..widgets.form import RACE_FIELDS, Settings


class RaceTerms(ModalScreen[Terms | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Cancel", priority=True)]
    AUTO_FOCUS = "#rounds"

    def __init__(self, plan: Plan, terms: Terms) -> None:
        super().__init__()
        plan = replace(plan, rules=choices_for(terms.rules), rounds=terms.games, clock=terms.clock)
        self._form = Settings(plan, RACE_FIELDS)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(
                Text.assemble(
                    ("The race's terms\n", "bold"), ("The others see them when it starts.\n", FAINT)
                )
            )
            yield self._form
        yield Footer()

    def action_form_done(self) -> None:
        try:
            plan = self._form.plan()
        except MastermindError:  # the form says what is wrong
            return
        if self.is_active:
            self.dismiss(replace(plan.terms, games=plan.rounds or 1))


async def choose_terms(app: App[None], session: Session) -> None:
    session.race_for("choose_terms")
    if terms := await app.push_screen_wait(RaceTerms(session.plan, session.terms)):
        session.choose_terms(terms)


Control = Callable[[App[None], Session], Awaitable[None]]


def _asking(action: Action, question: str, verb: str, order: Callable[[Session], None]) -> Control:
    """Returns a control that asks first, and does nothing if the race has moved on meanwhile."""

    async def control(app: App[None], session: Session) -> None:
        asked = session.race_for(action)
        if await app.push_screen_wait(Choice(question, ["Not now", verb])) == 1:
            now = session.race_for(action)
            if (now.race, now.round) == (asked.race, asked.round):
                order(session)

    return control


async def lock(_: App[None], session: Session) -> None:
    session.lock(True)


async def unlock(_: App[None], session: Session) -> None:
    session.lock(False)


async def remove(app: App[None], session: Session) -> None:
    race = session.race_for("remove")
    lines = sorted((line for line in race.standings if line != race.you), key=lambda line: fold(line.name))
    choice = await app.push_screen_wait(Search("Remove whom?", [line.name for line in lines]))
    if choice is not None:
        question = f"Remove {lines[choice].name}, and their points, from this race?"
        if await app.push_screen_wait(Choice(question, ["Keep them", "Remove them"])) == 1:
            session.remove(lines[choice])


async def menu(app: App[None], session: Session) -> None:
    race = session.race_for("standings")
    door = ("unlock", "Unlock: let new players in") if race.locked else ("lock", "Lock: let nobody new in")
    entries: dict[Action, tuple[str, str]] = {
        "choose_terms": ("terms", "Choose the rules, rounds and clock"),
        "stop": ("stop", "End this round"),
        "finish": ("finish", "Finish the race now"),
        "lock": door,
        "remove": ("remove", "Remove someone"),
        "afresh": ("afresh", "Open a new race, with a new link"),
    }
    if not (offered := dict(entry for action, entry in entries.items() if session.can(action))):
        raise NotAllowed(session.why_not("stop"))
    choice = await app.push_screen_wait(Choice("The host's controls", [*offered.values()]))
    if choice is not None:
        await CONTROLS[[*offered][choice]](app, session)


CONTROLS: dict[str, Control] = {
    "host": menu,
    "terms": choose_terms,
    "start": _asking("start", races.NEW_RACE, "Start a new race", Session.start_round),
    "stop": _asking("stop", races.END_ROUND, "End it", Session.stop_round),
    "finish": _asking("finish", races.FINISH, "Finish it", Session.finish_race),
    "afresh": _asking("afresh", races.AFRESH, "Open a new race", Session.start_afresh),
    "lock": lock,
    "unlock": unlock,
    "remove": remove,
}
