"""Defines the rules, and checks them in one place."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from .errors import BadRules

# The values that each option can take. The checks, the flags and both forms all read these.
RANGES: dict[str, Sequence[int]] = {
    "pegs": range(2, 9),
    "symbols": range(2, 11),
    "turns": range(1, 51),
    "games": [1, *range(2, 21, 2)],
    "rounds": range(1, 21),
    "days": range(1, 31),
}
CLOCKS = 0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1800, 3600  # those that the forms offer
CHALLENGE_DAYS = 7
RACE_ROUNDS = 3
RACE_CLOCK = 180  # seconds for a whole round

COLOURS = {
    "r": "red",
    "y": "yellow",
    "g": "green",
    "c": "cyan",
    "p": "purple",
    "o": "orange",
    "b": "blue",
    "w": "white",
}


def span(option: str) -> str:
    return f"{RANGES[option][0]} to {RANGES[option][-1]}"


class Rules(Struct, frozen=True):
    """Holds a playable set of rules. `preset` only says how marks are shown."""

    preset: str
    pegs: int
    symbols: str
    turns: int
    repeats: bool

    def __post_init__(self) -> None:
        symbols = self.symbols
        if self.pegs not in RANGES["pegs"]:
            raise BadRules(f"a code has {span('pegs')} pegs, not {self.pegs}")
        if self.turns not in RANGES["turns"]:
            raise BadRules(f"a game has {span('turns')} turns, not {self.turns}")
        if not (len(symbols) in RANGES["symbols"] and symbols.isascii() and symbols.isalnum()):
            raise BadRules(f"symbols are {span('symbols')} ASCII letters or digits, such as 123456 or rygcpo")
        if symbols != symbols.lower():
            raise BadRules("symbols are kept in lower case; Rules.of takes any case")
        if len(set(symbols)) < len(symbols):
            raise BadRules(f"symbols must all differ, and {symbols} has a repeat")
        if not self.repeats and self.pegs > len(symbols):
            raise BadRules(f"{self.pegs} pegs with no repeats need {self.pegs} symbols, not {len(symbols)}")

    @classmethod
    def of(
        cls,
        preset: str = "classic",
        *,
        pegs: int | None = None,
        symbols: str | None = None,
        turns: int | None = None,
        repeats: bool | None = None,
    ) -> Self:
        """Returns a preset with any changes.

        >>> Rules.of("kata", symbols="RYGCPOB").size
        2401
        """
        if preset not in PRESETS:
            raise BadRules(f"there are no rules called {preset!r}; choose from {', '.join(PRESETS)}")
        base = PRESETS[preset]
        return cls(
            preset,
            base.pegs if pegs is None else pegs,
            base.symbols if symbols is None else symbols.lower(),
            base.turns if turns is None else turns,
            base.repeats if repeats is None else repeats,
        )

    @property
    def size(self) -> int:
        """Returns how many legal codes there are."""
        choices = len(self.symbols)
        return int(choices**self.pegs) if self.repeats else math.perm(choices, self.pegs)


PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("classic", 4, "123456", 12, True),
        Rules("kata", 4, "rygcpo", 15, True),
        Rules("board", 4, "rbygwo", 10, True),
        Rules("super", 5, "12345678", 12, True),
        Rules("bulls", 4, "0123456789", 10, False),
    )
}


class RuleChoices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Holds what a player asked for; the preset fills in the rest."""

    preset: str | None = None
    pegs: int | None = None
    symbols: str | None = None
    turns: int | None = None
    repeats: bool | None = None

    def resolve(self) -> Rules:
        return _resolve(self)


@lru_cache(maxsize=64)  # most games have the same few rules, and can share them
def _resolve(choices: RuleChoices) -> Rules:
    preset = "classic" if choices.preset is None else choices.preset
    return Rules.of(
        preset, pegs=choices.pegs, symbols=choices.symbols, turns=choices.turns, repeats=choices.repeats
    )


def rules_key(rules: Rules) -> tuple[int, str, int, bool]:
    """Returns a key that is equal for rules that make the same game, however they are named or shown."""
    return rules.pegs, "".join(sorted(rules.symbols)), rules.turns, rules.repeats


@lru_cache(maxsize=64)
def preset_name(rules: Rules) -> str | None:
    """Returns the preset that makes the same game as these rules, if one does.

    >>> preset_name(Rules.of(symbols="654321")), preset_name(Rules.of(repeats=False))
    ('classic', None)
    """
    return next((name for name, preset in PRESETS.items() if rules_key(preset) == rules_key(rules)), None)


def check_match(games: int | None, clock: int | None) -> None:
    if games is not None and games not in RANGES["games"]:
        raise BadRules(f"a match is 1 game or an even number up to 20, not {games}")
    _check_clock(clock)


def check_head_to_head(games: int | None) -> None:
    if games is not None and (games % 2 or games not in RANGES["games"]):
        raise BadRules(f"head to head, games come in pairs: give an even number up to 20, not {games}")


def check_race(rounds: int | None, clock: int | None) -> None:
    if rounds is not None and rounds not in RANGES["rounds"]:
        raise BadRules(f"a race has {span('rounds')} rounds, not {rounds}")
    _check_clock(clock)


def check_days(days: int | None) -> None:
    if days is not None and days not in RANGES["days"]:
        raise BadRules(f"a challenge is open for {span('days')} days, not {days}")


def _check_clock(clock: int | None) -> None:
    if clock and not 2 <= clock <= 3600:
        raise BadRules(f"the clock is 2 to 3600 seconds, or 0 for none, not {clock}")


def palette(rules: Rules) -> str:
    """Returns the symbols as a person would list them.

    >>> palette(PRESETS["classic"]), palette(PRESETS["kata"])
    ('1-6', 'r y g c p o')
    """
    symbols = rules.symbols
    if len(symbols) > 2 and symbols in "0123456789":
        return f"{symbols[0]}-{symbols[-1]}"
    return " ".join(symbols)
