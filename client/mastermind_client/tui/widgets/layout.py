"""Arranges lines of text, for the screens that are drawn whole."""

from itertools import zip_longest

from rich.console import Console, RenderableType
from rich.text import Text

from .drawing import Block

_CONSOLE = Console()  # Wrapping needs one, and prints nothing


def fit(text: Text | str, width: int) -> Text:
    """Cuts or pads text to exactly this width, whatever script it is in."""
    text = Text(text) if isinstance(text, str) else text.copy()
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return Text.assemble(text)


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
