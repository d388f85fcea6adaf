"""Gives the coach's help in stages, so that the guess comes last and never replaces a row unasked."""

from collections.abc import Sequence
from typing import NamedTuple

from mastermind_shared import Row
from mastermind_solver.fitting import FITS, misfit
from mastermind_solver.results import HintResult


class Help(NamedTuple):
    text: str
    code: str | None = None  # the guess, once it is given away
    fills: bool = False  # whether it goes into the row


class Stages:
    """Holds the help for one turn."""

    def __init__(self, rows: Sequence[Row], hint: HintResult, in_words: str) -> None:
        self._rows = rows
        self._hint = hint
        self._in_words = in_words
        self._nudges = [hint.nudge.look, *(press.text for press in hint.nudge.presses)] if hint.nudge else []
        self._judged = ""  # the player's row, when it was last said to fit or not to
        self._offered_over = ""  # their row, when the guess was last offered in its place

    def next(self, pegs: str) -> Help:
        """Returns the next help for a row, which has a space for each empty place."""
        code = self._hint.code
        if self._rows and pegs not in (self._judged, code):
            self._judged = pegs
            if wrong := misfit(pegs, self._rows):
                return Help(wrong.text)
            if " " not in pegs:
                return Help(FITS)
        if self._nudges:
            return Help(self._nudges.pop(0))
        if not pegs.strip() or pegs in (self._offered_over, code):
            return Help(self._in_words, code, fills=True)
        self._offered_over = pegs
        return Help(f"{self._in_words} Ask again to put it in your row.", code)
