"""Reads what the coach is asked from a URL's query, and judges how long the answer will take."""

import math
from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from mastermind_shared import MastermindError, Row, Rules, parse_code
from mastermind_solver import read_position
from mastermind_solver.openings import covers
from mastermind_solver.puzzles import ON_A_SHEET, check_level, new_seed
from mastermind_solver.results import Level

from . import Answer, Topic

MOST_GAMES = 100  # in a debrief, which is as many as a screen's standings have
QUICK = 0.25  # seconds, as estimated

Fields = list[tuple[str, str]]


class Question(msgspec.Struct, frozen=True):
    topic: Topic
    rules: Rules
    rows: tuple[Row, ...] = ()
    level: Level = "easy"
    seed: int = 0
    number: int = 1  # among the puzzles of that seed
    secret: str = ""
    games: tuple[tuple[str, ...], ...] = ()

    @property
    def pace(self) -> Literal["instant", "quick", "slow"]:
        """Says how long such a question can take: milliseconds, about a second, or many seconds."""
        if covers(self.rules) and self.topic in ("hint", "review"):
            return "instant"
        if covers(self.rules) and self.topic == "debrief":
            return "quick"
        return "quick" if self.seconds <= QUICK else "slow"

    @property
    def seconds(self) -> float:
        """Estimates its time, on one scale for all topics, so that any two questions can be put in order.

        A hint's time grows about as the root of the number of codes, to a fifth of a second for a million.
        Each other topic was measured in hints.
        """
        return self._hints * math.sqrt(self.rules.size) / 5000

    @property
    def _hints(self) -> float:
        match self.topic:
            case "hint":
                return 1
            case "review":
                return 1 + len(self.rows)
            case "explain":
                return 3
            case "debrief":
                return 1 + len(self.games)  # Most are given up after a row or two.
            case "puzzle" if self.level == "hard":
                return self.number * (10 if self.rules.repeats else 30)
            case "puzzle":
                return self.number * 2


def read_question(topic: Topic, query: str) -> Question:
    """Raises `MastermindError` for all that can be refused without thinking."""
    fields = parse_qsl(query, keep_blank_values=True)
    if topic == "puzzle":
        return _read_puzzle(fields)
    if topic == "debrief":
        return _read_debrief(fields)
    rules, rows = read_position(fields)
    return Question(topic, rules, rows)


def _rules_in(fields: Fields, *, besides: tuple[str, ...]) -> Rules:
    rules, _ = read_position([(name, value) for name, value in fields if name not in besides])
    return rules


def _read_puzzle(fields: Fields) -> Question:
    rules = _rules_in(fields, besides=("level", "seed", "number"))
    given = {name: value.lower() for name, value in fields}
    try:
        level: Level = msgspec.convert(given.get("level", "easy"), Level)
        seed = msgspec.convert(given.get("seed", new_seed()), int, strict=False)
    except msgspec.ValidationError:
        raise MastermindError(
            "a puzzle's level is easy, medium or hard, and its seed a whole number"
        ) from None
    numbers = {str(number): number for number in range(1, ON_A_SHEET + 1)}
    number = numbers.get(given.get("number", "1"))
    if number is None:
        raise MastermindError(f"a puzzle's number is 1 to {ON_A_SHEET}")
    check_level(rules, level)
    return Question("puzzle", rules, level=level, seed=seed, number=number)


def _read_debrief(fields: Fields) -> Question:
    rules = _rules_in(fields, besides=("secret", "game"))
    games = [value.split(".") if value else [] for name, value in fields if name == "game"]
    if len(games) > MOST_GAMES or any(len(game) > rules.turns for game in games):
        raise MastermindError(f"a debrief takes at most {MOST_GAMES} games, of {rules.turns} guesses each")
    return Question(
        "debrief",
        rules,
        games=tuple(tuple(parse_code(code, rules) for code in game) for game in games),
        secret=parse_code(dict(fields).get("secret", ""), rules),
    )


def refusal(status: int, message: object) -> Answer:
    return status, msgspec.json.encode({"message": str(message)})
