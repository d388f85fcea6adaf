"""Holds the rules of Mastermind. `__all__` is this package's whole public API.

>>> game = Game(Rules.of("classic")).set_secret("1121").guess("1 2 4 1")
>>> game.rows[0].marks.dots()
'●●○'
"""

from .codes import parse_code
from .errors import BadCode, BadRules, MastermindError
from .game import Game, Row
from .marking import Marks, mark
from .rules import Rules

__all__ = ["BadCode", "BadRules", "Game", "Marks", "MastermindError", "Row", "Rules", "mark", "parse_code"]
