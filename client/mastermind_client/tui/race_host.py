"""The questions that a race's host is asked."""

from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from mastermind_shared import MastermindError
from mastermind_shared.text import fold

from ..plan import Plan, Terms, choices_for
from ..session.session import Session
from .dialogs import Choice, Search
from .drawing import FAINT
from .settings import RACE_FIELDS, Settings


class RaceTerms(ModalScreen[Terms | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Cancel", priority=True)]
    AUTO_FOCUS = "#rounds"

    def __init__(self, plan: Plan, terms: Terms) -> None:
        super().__init__()
        plan = replace(plan, rules=choices_for(terms.rules), rounds=terms.games, clock=terms.clock or None)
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


async def stop(app: App[None], session: Session) -> None:
    asked = session.race_for("stop")
    if await app.push_screen_wait(Choice("End this round for everyone?", ["End it", "Play on"])) == 0:
        now = session.race_for("stop")
        if (now.race, now.round) == (asked.race, asked.round):
            session.stop_round()


async def remove(app: App[None], session: Session) -> None:
    race = session.race_for("remove")
    lines = sorted((line for line in race.standings if line != race.you), key=lambda line: fold(line.name))
    choice = await app.push_screen_wait(Search("Remove whom?", [line.name for line in lines]))
    if choice is not None:
        question = f"Remove {lines[choice].name}, and their points, from this race?"
        if await app.push_screen_wait(Choice(question, ["Keep them", "Remove them"])) == 1:
            session.remove(lines[choice])
