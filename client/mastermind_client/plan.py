"""What the player asked for."""

from typing import Literal

from msgspec import Struct

from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import WishedRole
from mastermind_shared.rules import RuleChoices, Rules, check_match, rules_key
from mastermind_shared.text import fold, label
from mastermind_solver import LEVELS


class Terms(Struct, frozen=True):
    """What a match is played under, whichever player chose it."""

    rules: Rules
    games: int
    clock: int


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

    def check(self) -> None:
        """Raises a `MastermindError` that names what is wrong."""
        label(self.name, "name")
        label(self.room, "room")
        check_match(self.games, self.clock)
        (self.rules or RuleChoices()).resolve()
        if self.level not in (None, *LEVELS):
            raise UsageError(f"a level is one of {', '.join(LEVELS)}")

    def continues(self, saved: "Plan") -> bool:
        """Whether this asks for the same seat as `saved`, leaving the rules to `accepts`."""
        return (self.mode, self.server, fold(self.room), self.role) == (
            saved.mode,
            saved.server,
            fold(saved.room),
            saved.role,
        ) and self.level in (None, saved.level or "fair")

    def accepts(self, terms: Terms) -> bool:
        return (
            (self.rules is None or rules_key(self.rules.resolve()) == rules_key(terms.rules))
            and self.games in (None, terms.games)
            and self.clock in (None, terms.clock)
        )

    @property
    def terms(self) -> Terms:
        return Terms((self.rules or RuleChoices()).resolve(), self.games or 1, self.clock or 0)
