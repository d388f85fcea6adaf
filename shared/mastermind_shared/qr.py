"""Draws a QR code as lines of text."""

from functools import lru_cache


@lru_cache(maxsize=1)
def qr_lines(text: str) -> list[str]:
    """Returns it with two modules to a character, to be drawn black on white whatever the terminal's
    colours.
    """
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=2)]
    rows.append([0] * len(rows))  # the count is odd
    return [
        "".join(" ▀▄█"[bool(top) + 2 * bool(bottom)] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
