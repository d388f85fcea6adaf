"""What each key does to the row. It needs no screen."""

from mastermind_shared.codes import pegs_so_far, words_in
from mastermind_shared.protocol import State
from mastermind_shared.rules import palette
from mastermind_shared.text import printable

from ..text import words
from .draft import Draft

EDITING_KEYS = "backspace", "delete", "left", "right", "home", "end", "up", "down"


class RowKeys:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.crossing = False  # whether the next key names a symbol to cross out

    def press(self, key: str, state: State) -> str:
        """A character, or one of `EDITING_KEYS`. Returns what to tell the player."""
        draft = self.draft
        if self.crossing:
            self.crossing = False
            return self.cross_out(key, state) if len(key) == 1 else ""
        match key:
            case "*":
                return self.hold(state)
            case "!" if state.role == "breaker":
                self.crossing = True
                return "Type a symbol to cross it out, or to bring it back."
            case "backspace" | "delete":
                draft.erase(back=key == "backspace")
            case "left" | "right":
                draft.move_to(draft.layout.cursor + (1 if key == "right" else -1))
            case "home" | "end":
                draft.move_to(state.rules.pegs * (key == "end"))
            case "down":
                draft.clear()
            case "up" if not state.rows:
                return "There is no guess to bring back yet."
            case "up":
                draft.fill(state.rows[-1].code)
            case _:
                draft.type(key)
        return self._echo(hidden=state.role == "setter")

    def hold(self, state: State) -> str:
        if state.role != "breaker":
            return "The pencil is for the breaker."
        return "" if self.draft.hold() else "Place a peg, and then * holds it for the next row."

    def cross_out(self, symbol: str, state: State) -> str:
        if state.role != "breaker":
            return "The pencil is for the breaker."
        return (
            ""
            if self.draft.cross_out(symbol)
            else f"{printable(symbol)} is not one of {palette(state.rules)}."
        )

    def _echo(self, hidden: bool) -> str:
        """The text, wherever the row alone does not show all that Backspace would erase."""
        draft = self.draft
        spelt_out = "".join(words_in(draft.typed)) != pegs_so_far(draft.typed, draft.rules)
        text = f"› {printable(draft.typed[-40:])}" if (spelt_out or draft.layout.spare) and not hidden else ""
        return "\n".join(filter(None, [text, draft.trouble and words.sentence(draft.trouble)]))
