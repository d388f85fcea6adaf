"""What the player asked for."""

from typing import Literal

from msgspec import Struct, convert, to_builtins

from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import WishedRole
from mastermind_shared.rules import RuleChoices, Rules, check_match, check_race, rules_key
from mastermind_shared.text import fold, label
from mastermind_solver import LEVELS


class Terms(Struct, frozen=True):
    """What a match or a race is played under, whoever chose it. A race's `games` are its rounds."""

    rules: Rules
    games: int
    clock: int


def choices_for(rules: Rules) -> RuleChoices:
    return convert(to_builtins(rules), RuleChoices)


class Plan(Struct, frozen=True, omit_defaults=True):
    mode: Literal["join", "serve", "solo", "watch"]
    role: WishedRole = "any"
    server: str | None = None  # a URL
    room: str = ""
    rules: RuleChoices | None = None
    games: int | None = None
    clock: int | None = None
    name: str = "Player"
    level: str | None = None
    game: str | None = None  # to watch
    race: Literal["play", "screen"] | None = None
    rounds: int | None = None

    def check(self) -> None:
        """Raises a `MastermindError` that names what is wrong."""
        label(self.name, "name")
        label(self.room, "room")
        check_match(self.games, self.clock)
        check_race(self.rounds, self.clock)
        (self.rules or RuleChoices()).resolve()
        if self.level not in (None, *LEVELS):
            raise UsageError(f"a level is one of {', '.join(LEVELS)}")

    def continues(self, saved: "Plan") -> bool:
        """Whether this asks for the same seat as `saved`, leaving the rules to `accepts`."""
        return (self.mode, self.server, fold(self.room), self.role, self.race) == (
            saved.mode,
            saved.server,
            fold(saved.room),
            saved.role,
            saved.race,
        ) and self.level in (None, saved.level or "fair")

    def accepts(self, terms: Terms) -> bool:
        return (
            (self.rules is None or rules_key(self.rules.resolve()) == rules_key(terms.rules))
            and (self.rounds if self.race else self.games) in (None, terms.games)
            and self.clock in (None, terms.clock)
        )

    @property
    def terms(self) -> Terms:
        return Terms((self.rules or RuleChoices()).resolve(), self.games or 1, self.clock or 0)
