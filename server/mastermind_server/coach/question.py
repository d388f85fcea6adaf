"""Reads what the coach is asked from a URL's query."""

from typing import Literal
from urllib.parse import parse_qsl

import msgspec

from mastermind_shared import BadRules, MastermindError, Row, Rules
from mastermind_shared.rows import parse_row
from mastermind_shared.rules import RuleChoices
from mastermind_shared.text import printable
from mastermind_solver import MAX_ROWS, check_size
from mastermind_solver.openings import covers

from . import Answer, Topic


class Question(msgspec.Struct, frozen=True):
    topic: Topic
    rules: Rules
    rows: tuple[Row, ...]

    @property
    def pace(self) -> Literal["instant", "quick", "slow"]:
        """Says how long such a question can take: milliseconds, about a second, or many seconds."""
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
    rows = [value for name, value in fields if name == "row"]
    if len(rows) > MAX_ROWS:
        raise MastermindError(f"a game has at most {MAX_ROWS} rows")
    choices = {name: value.lower() for name, value in fields if name != "row"}
    try:
        rules = msgspec.convert(choices, RuleChoices, strict=False).resolve()
    except msgspec.ValidationError as error:
        raise BadRules(f"those rules cannot be read: {printable(str(error))}") from None
    check_size(rules)
    return Question(topic, rules, tuple(parse_row(row, rules) for row in rows))


def refusal(status: int, message: object) -> Answer:
    return status, msgspec.json.encode({"message": str(message)})
