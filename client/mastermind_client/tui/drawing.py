"""The board as text. A style's `meta` says what a click on it means."""

from rich.style import Style
from rich.text import Text

from mastermind_shared import Row, Rules
from mastermind_shared.protocol import State

from ..text.pegs import peg_colours
from .draft import GAP, Draft

FAINT = "#8f7a62"
GOLD = "#f2c14e"
BRIGHT = "#fff6e6"
HOLE = "#1a120a"
MARGIN = 4  # for the turn's number


def peg(symbol: str, rules: Rules) -> Text:
    back, front = peg_colours(symbol, rules)
    return Text(f" {symbol} ", f"bold color({front}) on color({back})")


def pegs(code: str, rules: Rules) -> Text:
    return Text(" ").join(peg(symbol, rules) for symbol in code)


def key_pegs(rules: Rules) -> tuple[Text, Text]:
    """Exact and misplaced, which differ by shape."""
    exact, misplaced = "pm" if rules.preset == "kata" else "●○"
    return Text(exact, f"bold {'#ff5f5f' if rules.preset == 'board' else BRIGHT}"), Text(misplaced, BRIGHT)


def width(rules: Rules) -> int:
    return max(MARGIN + 6 * rules.pegs + 1, min(4 * len(rules.symbols) + 8, 48))


def _line(label: Text, code: Text, keys: Text, rules: Rules) -> Text:
    line = Text.assemble(label, code, "  ", keys)
    line.pad_left((width(rules) - MARGIN - 6 * rules.pegs) // 2)
    return line


def _draft(draft: Draft, rules: Rules, hidden: bool) -> Text:
    cells = []
    for index, symbol in enumerate(draft.slots):
        if symbol == GAP or hidden:
            cell = Text(" _ " if symbol == GAP else " ◆ ", f"{BRIGHT} on {HOLE}")
        else:
            cell = peg(symbol, rules)
        if index == draft.cursor:
            cell = Text(f"[{cell.plain[1]}]", cell.style)
        cell.stylize(Style(meta={"slot": index}))
        cells.append(cell)
    return Text(" ").join(cells)


def secret_row(state: State, draft: Draft | None, revealed: bool) -> Text:
    rules = state.rules
    if draft:
        return _line(Text("  ▶ ", GOLD), _draft(draft, rules, not revealed), Text("secret", GOLD), rules)
    if state.secret and (revealed or state.phase == "over"):
        code = pegs(state.secret, rules)
    else:
        cover = Text(" ? " if state.commitment else "   ", f"bold {BRIGHT} on #7a4f2b")
        code = Text(" ").join([cover] * rules.pegs)
    return _line(Text(" " * MARGIN), code, Text("secret", FAINT), rules)


def _keys(row: Row | None, rules: Rules) -> Text:
    exact, misplaced = key_pegs(rules)
    keys = [exact] * row.exact + [misplaced] * row.misplaced if row else []
    return Text(" ").join(keys + [Text("·", FAINT)] * (rules.pegs - len(keys)))


def rows(state: State, draft: Draft | None) -> list[Text]:
    rules, lines = state.rules, []
    for index in range(rules.turns):
        row = state.rows[index] if index < len(state.rows) else None
        current = index == len(state.rows) and state.phase != "over"
        label = Text(f"{index + 1:2}  ", BRIGHT if row else FAINT)
        if row:
            code = pegs(row.code, rules)
        elif current and draft:
            code = _draft(draft, rules, hidden=False)
        else:
            code = Text(" ".join([" · "] * rules.pegs), FAINT)
        if current and state.phase == "guessing":
            label = Text(f"{index + 1:2}▶ ", f"bold {GOLD}")
        lines.append(_line(label, code, _keys(row, rules), rules))
    return lines


def tray(rules: Rules) -> Text:
    buttons = [peg(symbol, rules) for symbol in rules.symbols]
    buttons += [Text(sign, f"bold {BRIGHT} on #7a4f2b") for sign in (" ← ", " OK ")]
    for button, key in zip(buttons, [*rules.symbols, "backspace", "enter"], strict=True):
        button.stylize(Style(meta={"press": key}))
    return Text(" ").join(buttons)
