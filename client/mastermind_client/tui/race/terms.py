"""Asks a race's host for its rules, rounds and clock."""

from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Footer, Static

from mastermind_shared import MastermindError

from ...plan import Plan, Terms, choices_for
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
        heading = Text.assemble(
            ("The race's terms\n", "bold"), ("The others see them when it starts.\n", FAINT)
        )
        yield Vertical(Static(heading), self._form, classes="dialog")
        yield Footer()

    def action_form_done(self) -> None:
        try:
            plan = self._form.plan()
        except MastermindError:  # The form says what is wrong.
            return
        if self.is_active:
            self.dismiss(replace(plan.terms, games=plan.rounds or 1))
