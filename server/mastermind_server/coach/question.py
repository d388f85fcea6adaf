"""Reads what the coach is asked from a URL's query."""

from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from mastermind_shared import MastermindError, Row, Rules, parse_code
from mastermind_solver import read_position
from mastermind_solver.openings import covers
from mastermind_solver.puzzles import LADDER, new_seed
from mastermind_solver.results import Level

from . import Answer, Topic

MOST_GAMES = 100  # in a debrief, which is as many as a screen's standings have
_OWN_FIELDS = {"puzzle": ("level", "seed"), "debrief": ("secret", "game")}
QUICK_TO_EXPLAIN = 400_000  # rows times codes
_ON_THE_LADDER = {(rung.rules, rung.level) for rung in LADDER}


class Question(msgspec.Struct, frozen=True):
    topic: Topic
    rules: Rules
    rows: tuple[Row, ...]
    level: Level = "easy"
    seed: int = 0
    secret: str = ""
    games: tuple[tuple[str, ...], ...] = ()

    @property
    def pace(self) -> Literal["instant", "quick", "slow"]:
        """Says how long such a question can take: milliseconds, about a second, or many seconds."""
        if self.topic == "puzzle":  # Other rules may have none, which takes ten seconds to find out.
            return "quick" if (self.rules, self.level) in _ON_THE_LADDER else "slow"
        if self.topic == "explain":
            return "quick" if len(self.rows) * self.rules.size <= QUICK_TO_EXPLAIN else "slow"
        if covers(self.rules):
            return "instant"
        return "slow" if self.topic == "review" and self.rows else "quick"

    @property
    def cost(self) -> int:
        """Returns a rough measure of its work, by which questions of one pace are put in order."""
        return self.rules.size * (1 + len(self.rows) if self.topic == "review" else 1)


def read_question(topic: Topic, query: str) -> Question:
    """Raises `MastermindError` for all that can be refused without thinking."""
    fields = parse_qsl(query, keep_blank_values=True)
    given = {name: value.lower() for name, value in fields if name in _OWN_FIELDS.get(topic, ())}
    rules, rows = read_position([field for field in fields if field[0] not in given])
    if topic == "debrief":
        games = [value.split(".") if value else [] for name, value in fields if name == "game"]
        if len(games) > MOST_GAMES or any(len(game) > rules.turns for game in games):
            raise MastermindError(
                f"a debrief takes at most {MOST_GAMES} games, of {rules.turns} guesses each"
            )
        codes = tuple(tuple(parse_code(code, rules) for code in game) for game in games)
        return Question(topic, rules, (), secret=parse_code(given.get("secret", ""), rules), games=codes)
    if topic != "puzzle":
        return Question(topic, rules, rows)
    try:
        return msgspec.convert(
            {"topic": topic, "rules": rules, "rows": (), "seed": new_seed()} | given, Question, strict=False
        )
    except msgspec.ValidationError:
        raise MastermindError(
            "a puzzle's level is easy, medium or hard, and its seed a whole number"
        ) from None


def refusal(status: int, message: object) -> Answer:
    return status, msgspec.json.encode({"message": str(message)})
