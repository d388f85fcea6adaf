"""Draws a QR code as lines of text."""

from functools import lru_cache
from io import StringIO

# segno draws the light modules, and we draw the dark ones.
_NEGATIVE = str.maketrans(" ▀▄█", "█▄▀ ")


@lru_cache(maxsize=1)
def qr_lines(text: str) -> list[str]:
    """Returns it with two modules to a character, to be drawn black on white."""
    import segno

    drawing = StringIO()
    segno.make_qr(text, error="l").terminal(drawing, border=2, compact=True)
    *lines, bottom_border = drawing.getvalue().translate(_NEGATIVE).splitlines()
    return [*lines, " " * len(bottom_border)]  # segno fills the spare half of that line with dark.
