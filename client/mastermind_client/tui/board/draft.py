"""Holds the code being put together, and the breaker's pencil marks.

Typed characters stay text until something else is done to the row. So they are read as a whole, by the
parser that reads a line or a paste, and no key is dropped to make the rest fit.
"""

from contextlib import suppress
from typing import NamedTuple

from mastermind_shared import BadCode, Rules, parse_code
from mastermind_shared.codes import pegs_so_far, read_pegs, words_in

from ...storage.seats import Pencil

GAP = " "


class Layout(NamedTuple):
    slots: list[str]
    cursor: int  # one past the last slot when the row is full
    spare: int  # typed pegs that found no slot


class Draft:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.typed = ""
        self.held: set[int] = set()  # slots that keep their peg for the next row
        self.crossed: set[str] = set()
        self._slots = [GAP] * rules.pegs
        self._cursor = 0
        self._entered = False  # whether Enter has been pressed on this text

    @property
    def layout(self) -> Layout:
        """Returns the row as it looks now, which may hold characters that are no symbol."""
        return self._lay_out(pegs_so_far(self.typed, self.rules))

    @property
    def trouble(self) -> str:
        """Says what is wrong with the text so far."""
        pegs = pegs_so_far(self.typed, self.rules)
        try:
            self._fit(read_pegs(self.typed, self.rules) if pegs.strip(self.rules.symbols) else pegs)
        except BadCode as error:
            return str(error)
        return ""

    def code(self) -> str:
        """Returns what Enter plays. Raises `BadCode`, and then the row stays to be mended."""
        self._entered = True
        return parse_code(" ".join(self._fit(read_pegs(self.typed, self.rules))), self.rules)

    def type(self, character: str, after_a_pause: bool = False) -> None:
        """Adds to the text. After Enter, or a pause at a whole code, it begins new text over that row."""
        whole = len(pegs_so_far(self.typed, self.rules)) == self.rules.pegs and not self.trouble
        paused_at_a_code = after_a_pause and whole and len(self.typed) == self.rules.pegs
        if self.typed and (self._entered or paused_at_a_code):
            self._place_typed()
            wrong = (slot for slot, peg in enumerate(self._slots) if peg not in self.rules.symbols + GAP)
            self._cursor = next(wrong, self._cursor)
        self.typed = self.typed + character
        self._entered = False

    def pencil(self, game: str, turn: int) -> Pencil:
        return Pencil(game, turn, "".join(self.layout.slots), tuple(self.held), "".join(self.crossed))

    def restore(self, pencil: Pencil, row: bool) -> None:
        """Brings back saved notes: the whole `row` if it is still that turn's, or else its held pegs."""
        if len(pencil.row) == self.rules.pegs:
            self.held = set(pencil.held)
            self.crossed = set(pencil.crossed)
            self.keep_held(pencil.row)
            if row:
                self._slots = list(pencil.row)
                self._cursor = len(pencil.row.rstrip(GAP))

    def place(self, symbol: str) -> bool:
        """Places a peg from the tray, and returns False if there is no room."""
        self._place_typed()
        self._slots, self._cursor, spare = self._lay_out(symbol)
        return not spare

    def erase(self, back: bool = True) -> None:
        self._entered = False
        if back and (words := words_in(self.typed)):
            while words_in(self.typed) == words:
                self.typed = self.typed[:-1]
            self.typed = self.typed if words_in(self.typed) else ""
            return
        self._place_typed()
        if back and self._at_cursor == GAP:
            free = [slot for slot in range(self._cursor) if slot not in self.held]
            self._cursor = max(free, default=max(0, self._cursor - 1))
        if self._cursor < self.rules.pegs:
            self._slots[self._cursor] = GAP
            self.held.discard(self._cursor)

    def move_to(self, slot: int) -> None:
        self._place_typed()
        self._cursor = max(0, min(self.rules.pegs, slot))

    def fill(self, code: str) -> None:
        self.typed = ""
        self._slots = list(code)
        self._cursor = len(code)

    def clear(self) -> None:
        """Clears all but the held pegs or, if there is nothing else, those too."""
        if not self.typed and all(peg == GAP or slot in self.held for slot, peg in enumerate(self._slots)):
            self.held.clear()
        self.keep_held("".join(self._slots))

    def keep_held(self, code: str) -> None:
        """Starts a row with the pegs of `code` that are held."""
        self.typed = ""
        self._slots = [peg if slot in self.held else GAP for slot, peg in enumerate(code)]
        self._cursor = self._free_from(0)

    def hold(self) -> bool:
        """Holds or releases the peg at the cursor, or else the one before it.

        Returns False if there is none.
        """
        self._place_typed()
        slot = self._cursor - 1 if self._at_cursor == GAP else self._cursor
        if slot < 0 or self._slots[slot] not in self.rules.symbols:
            return False
        self.held ^= {slot}
        return True

    def cross_out(self, character: str) -> bool:
        """Crosses a symbol out, or brings it back. Returns False if it is no symbol."""
        with suppress(BadCode):
            if len(symbol := read_pegs(character, self.rules)) == 1:
                self.crossed ^= {symbol}
                return True
        return False

    @property
    def _at_cursor(self) -> str:
        return [*self._slots, GAP][self._cursor]

    def _place_typed(self) -> None:
        """Turns the typed text into pegs in the row."""
        self._slots, self._cursor, _ = self.layout
        self.typed = ""

    def _free_from(self, slot: int) -> int:
        while slot in self.held:
            slot += 1
        return slot

    def _lay_out(self, pegs: str) -> Layout:
        size = self.rules.pegs
        if len(pegs) >= size:  # a whole code means itself, whatever the row held
            return Layout(list(pegs[:size]), size, len(pegs) - size)
        slots = list(self._slots)
        cursor = self._cursor
        for placed, peg in enumerate(pegs):
            if cursor == size:
                if GAP not in slots:
                    return Layout(slots, cursor, len(pegs) - placed)
                cursor = slots.index(GAP)
            slots[cursor] = peg
            cursor = self._free_from(cursor + 1)
        return Layout(slots, cursor, 0)

    def _fit(self, pegs: str) -> list[str]:
        slots, _, spare = self._lay_out(pegs)
        if spare and len(pegs) < self.rules.pegs:
            raise BadCode("the row is full: type a whole code, or use ← to change a peg")
        if spare:
            raise BadCode(f"{self.rules.pegs + spare} pegs given, {self.rules.pegs} needed")
        return slots
