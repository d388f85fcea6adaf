"""The code being put together."""

GAP = " "


class Draft:
    def __init__(self, pegs: int) -> None:
        self.slots = [GAP] * pegs
        self.cursor = 0  # one past the last slot when the row is full

    def place(self, symbol: str) -> bool:
        """False if there is no room."""
        if self.cursor == len(self.slots):
            if GAP not in self.slots:
                return False
            self.cursor = self.slots.index(GAP)
        self.slots[self.cursor] = symbol
        self.cursor += 1
        return True

    def erase(self, back: bool = True) -> None:
        at_end = self.cursor == len(self.slots)
        if back and (at_end or self.slots[self.cursor] == GAP):
            self.cursor = max(0, self.cursor - 1)
        if self.cursor < len(self.slots):
            self.slots[self.cursor] = GAP

    def move(self, step: int) -> None:
        self.cursor = max(0, min(len(self.slots), self.cursor + step))

    def fill(self, code: str) -> None:
        self.slots = list(code.ljust(len(self.slots), GAP))
        self.cursor = len(code)

    @property
    def code(self) -> str:
        return "".join(self.slots).replace(GAP, "")
