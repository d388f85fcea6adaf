"""Asks who is playing, where, and under what rules."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, ClassVar

from msgspec.structs import replace
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import Input, Static

from mastermind_shared import BadRules, MastermindError, Rules
from mastermind_shared.address import invitation_in, server_url, short_address
from mastermind_shared.codes import read_symbols
from mastermind_shared.errors import UsageError
from mastermind_shared.rules import CLOCKS, PRESETS, RANGES, RuleChoices
from mastermind_shared.text import label, plural
from mastermind_solver import LEVELS

from ...plan import Plan
from ...text import invitations, words
from . import drawing
from .changing import Changing

RULE_FIELDS = Rules.__struct_fields__
FIRST_FIELDS = "name", "preset", "more"  # all that a first game needs
GAME_FIELDS = "name", "more", "room", "server", "games", "clock", "level", *RULE_FIELDS
RACE_FIELDS = "rounds", "clock", *RULE_FIELDS
ABOUT = {
    "name": "What others see.",
    "more": "Rooms, matches, a clock, and rules of your own.",
    "room": "A word to share, for a private game.",
    "server": "An address or an invitation link. Empty looks on the network.",
    "games": "The fewer guesses over all the games win. Head to head, two are played at once.",
    "clock": "The time for each move or, in a race, for a whole round.",
    "rounds": "Each has a new secret.",
    "level": "How well the computer breaks your code.",
    "symbols": "Each letter or digit is one kind of peg: 0-9, say, or red blue green.",
}


def _is_unusual(plan: Plan) -> bool:
    """Says whether a setting is in effect that folding the form would hide."""
    changed_rules = replace(plan.rules or RuleChoices(), preset=None) != RuleChoices()
    others = plan.room, plan.server, (plan.games or 1) > 1, plan.clock
    return changed_rules or any(others) or plan.level not in (None, "fair")


def _read_server(address: str) -> str | None:
    if invitations.is_private(address):
        raise UsageError("that is a private link; quit, and run mastermind-client with it, in quotes")
    return server_url(address) if address else None


class Stepper(Changing, can_focus=True):
    """Chooses one of a few values."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Change", key_display="← →"),
        Binding("right,space", "step(1)", show=False),
    ]

    class Changed(Message):
        def __init__(self, field: str | None) -> None:
            super().__init__()
            self.field = field

    def __init__(
        self, field: str, values: Iterable[Any], value: object, say: Callable[[Any], str] = str
    ) -> None:
        super().__init__(id=field)
        self._values = list(values)
        self._say = say
        self.value: Any = None
        self.set(value)

    def set(self, value: object) -> None:
        if value not in self._values:  # a flag can ask for one that is not on offer
            self._values.append(value)
        self.value = value
        self.update(Text.assemble(("‹ ", drawing.FAINT), self._say(value), (" ›", drawing.FAINT)))

    def step(self, by: int) -> None:
        self.set(self._values[(self._values.index(self.value) + by) % len(self._values)])

    def action_step(self, by: int) -> None:
        self.step(by)
        self.post_message(self.Changed(self.id))

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < 2 else 1)


class Settings(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("enter,escape", "screen.form_done", "Done"),
    ]
    BORDER_TITLE = "Your game"

    class Changed(Message):
        """A choice was made, or the typing in a field is finished."""

    def __init__(self, plan: Plan, shown: Collection[str] = GAME_FIELDS) -> None:
        super().__init__()
        self._shown = shown
        self._given = plan
        self._choices = plan.rules or RuleChoices()
        rules = self._choices.resolve()

        def text(field: str, value: str, empty: str = "") -> Input:
            return Input(value, empty, id=field, compact=True)

        self._fields: dict[str, Input | Stepper] = {
            "Name": text("name", plan.name, "Player"),
            "Rules": Stepper("preset", PRESETS, rules.preset),
            "More": Stepper(
                "more", [False, True], _is_unusual(plan), lambda shown: "shown" if shown else "hidden"
            ),
            "Room": text("room", plan.room, "public"),
            "Server": text("server", short_address(plan.server or ""), "find one"),
            "Match": Stepper("games", RANGES["games"], plan.games or 1, lambda games: plural(games, "game")),
            "Rounds": Stepper("rounds", RANGES["rounds"], plan.rounds),
            "Clock": Stepper(
                "clock", CLOCKS, plan.clock or 0, lambda clock: words.duration(clock) if clock else "none"
            ),
            "Computer": Stepper("level", LEVELS, plan.level or "fair", lambda level: f"{level} breaker"),
            "Pegs": Stepper("pegs", RANGES["pegs"], rules.pegs),
            "Symbols": text("symbols", rules.symbols),
            "Turns": Stepper("turns", RANGES["turns"], rules.turns),
            "Repeats": Stepper(
                "repeats", [True, False], rules.repeats, lambda repeats: "yes" if repeats else "no"
            ),
        }
        self._by_id = {field.id: field for field in self._fields.values()}
        self._about = Changing(id="about")

    def compose(self) -> ComposeResult:
        for name, field in self._fields.items():
            yield Horizontal(Static(name, classes="label"), field, classes=f"field {field.id}")
        yield self._about

    def on_mount(self) -> None:
        self._fold()
        self._explain()

    def _fold(self) -> None:
        folded = "more" in self._shown and not self._stepper("more").value
        for field in self._fields.values():
            if field.parent:
                field.parent.display = field.id in (FIRST_FIELDS if folded else self._shown)

    def plan(self) -> Plan:
        """Raises a `MastermindError` that names what is wrong."""
        plan, error = self.read(self._given)
        if error:
            raise error
        return plan

    def read(self, plan: Plan) -> tuple[Plan, MastermindError | None]:
        """Returns `plan` with every field that makes sense, and what is wrong with the first other."""
        value: dict[str | None, Any] = {field: widget.value for field, widget in self._by_id.items()}
        address = value["server"].strip()
        readers: dict[str, Callable[[], object]] = {
            "name": lambda: label(value["name"], "name") or self._given.name,
            "room": lambda: label(invitation_in(address).get("room") or value["room"], "room"),
            "server": lambda: _read_server(address),
            "rules": lambda: None if (choices := self._rule_choices()) == RuleChoices() else choices,
        }
        plan = replace(plan, **{field: value[field] for field in ("games", "rounds", "clock", "level")})
        first = None
        for field, read in readers.items():
            try:
                changed = replace(plan, **{field: read()})
                changed.check()
                plan = changed
            except MastermindError as error:
                first = first or error
        return plan, first

    def step_preset(self, by: int) -> None:
        self._stepper("preset").step(by)
        self._preset_changed()
        self.post_message(self.Changed())

    def _stepper(self, field: str) -> Stepper:
        stepper = self._by_id[field]
        assert isinstance(stepper, Stepper)
        return stepper

    def _rule_choices(self) -> RuleChoices:
        """Returns the preset, and only those choices that differ from it."""
        preset = PRESETS[self._choices.preset or "classic"]
        chosen: dict[str, Any] = {field: self._by_id[field].value for field in ("pegs", "turns", "repeats")}
        chosen["symbols"] = read_symbols(self._by_id["symbols"].value)
        changes = {field: value for field, value in chosen.items() if value != getattr(preset, field)}
        return RuleChoices(self._choices.preset, **changes)

    def _preset_changed(self) -> None:
        preset = self._stepper("preset").value
        self._by_id["symbols"].value = PRESETS[preset].symbols  # What was typed there may make no sense.
        self._choices = replace(
            self._rule_choices(), preset=None if preset == "classic" else preset, symbols=None
        )
        try:
            rules = self._choices.resolve()
        except BadRules:  # the other choices do not suit this preset
            rules = PRESETS[preset]
        for field in "pegs", "turns", "repeats":
            self._stepper(field).set(getattr(rules, field))
        self._by_id["symbols"].value = rules.symbols
        self._explain()

    def on_stepper_changed(self, message: Stepper.Changed) -> None:
        if message.field == "preset":
            self._preset_changed()
        self._fold()
        self._explain()
        self.post_message(self.Changed())

    def on_input_changed(self) -> None:
        self._explain()

    def on_input_submitted(self) -> None:
        self.call_next(self.run_action, "screen.form_done")

    def on_descendant_focus(self) -> None:
        self._explain()

    def on_descendant_blur(self) -> None:
        self._explain()
        self.post_message(self.Changed())

    def _explain(self) -> None:
        try:
            rules = self.plan().terms.rules
        except MastermindError as error:
            self._about.update(Text(words.sentence(str(error)), drawing.BAD))
            return
        about = next(
            (ABOUT.get(field or "") for field, widget in self._by_id.items() if widget.has_focus), None
        )
        sample = drawing.pegs(rules.symbols, rules, gap=1 if len(rules.symbols) <= 8 else 0)
        codes = Text.assemble(sample, (f"\n{plural(rules.size, 'possible code')}", drawing.FAINT))
        self._about.update(Text(about, drawing.FAINT) if about else codes)
