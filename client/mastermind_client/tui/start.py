"""The start screen."""

from typing import ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static, Tab, Tabs

from mastermind_shared import BadRules
from mastermind_shared.rules import PRESETS, RuleChoices

from ..plan import Plan
from ..text import words
from . import drawing
from .dialogs import Options

WAYS: dict[str, dict[str, str | None]] = {
    "Play solo: break the computer's code": {"mode": "solo", "role": "breaker"},
    "Play solo: the computer breaks yours": {"mode": "solo", "role": "setter"},
    "Find a game on the network": {"mode": "join"},
    "Host a game": {"mode": "serve", "server": None},
    "Watch a game": {"mode": "watch"},
}


class Menu(Options):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Start"),
        Binding("left", "screen.rules(-1)", "Rules", key_display="← →"),
        Binding("right", "screen.rules(1)", show=False),
    ]


class Presets(Tabs, can_focus=False):
    """Follows the mouse and the menu's keys, and leaves the focus with the menu."""


class Start(Screen[Plan | None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,ctrl+q", "dismiss", "Quit")]
    AUTO_FOCUS = "OptionList"

    def __init__(self, plan: Plan, trouble: str = "") -> None:
        super().__init__()
        self._plan, self._trouble = plan, trouble

    def compose(self) -> ComposeResult:
        with Vertical(id="start"):
            yield Static(Text("M A S T E R M I N D", f"bold {drawing.GOLD}"), classes="centred")
            yield Static(id="sample", classes="centred")
            yield Menu(*WAYS)
            yield Presets(
                *(Tab(name, id=name) for name in PRESETS),
                active=(self._plan.rules or RuleChoices()).preset or "classic",
            )
            yield Static(id="about")
            yield Static(Text(self._trouble), id="trouble")
        yield Footer()

    def action_rules(self, step: int) -> None:
        tabs, names = self.query_one(Tabs), list(PRESETS)
        tabs.active = names[(names.index(tabs.active) + step) % len(names)]

    def _choices(self) -> RuleChoices:
        preset, flags = self.query_one(Tabs).active, self._plan.rules or RuleChoices()
        # The default stays unstated, so that it fits whatever an opponent has chosen.
        choices = replace(flags, preset=preset if preset != "classic" or flags.preset else None)
        try:
            choices.resolve()
        except BadRules:  # the rule flags do not suit this preset
            return RuleChoices(preset)
        return choices

    def on_tabs_tab_activated(self) -> None:
        rules = self._choices().resolve()
        self.query_one("#sample", Static).update(drawing.pegs(rules.symbols, rules))
        self.query_one("#about", Static).update(Text(words.rules_in_full(rules)))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        rules = None if self._choices() == RuleChoices() else self._choices()
        if self.is_active:
            self.dismiss(replace(self._plan, rules=rules, **WAYS[str(event.option.prompt)]))
