"""Arranges lines of text, for the screens that are drawn whole."""

from collections.abc import Iterable
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console, RenderableType
from rich.text import Text

from .drawing import Block

_CONSOLE = Console()  # Wrapping needs one, and prints nothing


def fit(text: Text | str, width: int) -> Text:
    """Cuts or pads text to exactly this width, whatever script it is in."""
    text = Text(text) if isinstance(text, str) else text.copy()
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return Text.assemble(text)


def shortened(name: str, width: int, among: Iterable[str]) -> str:
    """Cuts a name to this width. If it would then look like another, it keeps the part where they differ.

    >>> both = "Alexandria Montgomery", "Alexandria Montenegro"
    >>> [shortened(name, 13, both) for name in both]
    ['Alex…Montgom…', 'Alex…Montene…']
    """
    if cell_len(name) <= width:
        return name
    cut = fit(name, width).plain.rstrip()
    alike = [other for other in among if other != name and fit(other, width).plain.rstrip() == cut]
    if not alike:
        return cut
    differs_at = max(_shared_letters(name, other) for other in alike)
    start = set_cell_size(name, width // 3).rstrip() + "…"
    room = width - cell_len(start)
    first = name.rfind(" ", 0, differs_at) + 1  # The whole word is kept, if there is room.
    while first < differs_at and cell_len(name[first : differs_at + 1]) >= room:
        first += 1
    return start + fit(name[first:], room).plain.rstrip()


def _shared_letters(one: str, other: str) -> int:
    """Counts the letters at the start that two names have in common."""
    return next(index for index, (left, right) in enumerate(zip_longest(one, other)) if left != right)


def wrap(text: Text | str, width: int) -> Block:
    return list((Text(text) if isinstance(text, str) else text).wrap(_CONSOLE, max(1, width)))


def rendered(renderable: RenderableType, width: int) -> Block:
    """Returns the lines of one of Rich's own layouts, such as a grid or columns."""
    lines = _CONSOLE.render_lines(renderable, _CONSOLE.options.update_width(max(1, width)), pad=False)
    return [Text.assemble(*((part.text, part.style or "") for part in line)) for line in lines]


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def beside(*blocks: Block, gap: int = 2) -> Block:
    blocks = tuple(filter(None, blocks))
    widths = [width_of(block) for block in blocks]
    rows = zip_longest(*blocks, fillvalue=Text())
    return [Text(" " * gap).join(map(fit, row, widths)) for row in rows]


def centred(block: Block, width: int) -> Block:
    margin = " " * max(0, (width - width_of(block)) // 2)
    return [Text.assemble(margin, line) for line in block]


def joined(block: Block) -> Text:
    return Text("\n").join(block)


def paragraphs(*parts: Text | str, between: str = "\n\n") -> Text:
    return Text(between).join(Text(part) if isinstance(part, str) else part for part in parts if part)
