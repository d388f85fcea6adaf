"""Writes a table as an Excel workbook."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

SHEET_ROWS = 1_048_575  # all that Excel allows under a heading; the rest go on another sheet


def write_workbook(out: BinaryIO, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    book = Workbook(out, {"constant_memory": True, "remove_timezone": True, "use_zip64": True})
    bold = book.add_format({"bold": True})
    text = book.add_format({"num_format": "@"})
    time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
    rest = iter(rows)
    while (first := list(islice(rest, 1))) or not book.worksheets():
        earlier = len(book.worksheets())
        sheet = book.add_worksheet(f"Games {earlier + 1}" if earlier else "Games")
        sheet.write_row(0, 0, columns, bold)
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        widths = [len(name) + 2 for name in columns]  # with room for the filter's button
        line = 0
        for line, row in enumerate(chain(first, islice(rest, SHEET_ROWS - 1)), 1):
            for column, value in enumerate(row):
                if isinstance(value, str):  # `write` would make formulas and links of some
                    sheet.write_string(line, column, value, text)
                else:
                    sheet.write(line, column, value, time if isinstance(value, datetime) else None)
                widths[column] = max(widths[column], min(len(str(value)), 20))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width + 2)
        sheet.autofilter(0, 0, line, len(columns) - 1)
    try:
        book.close()
    except FileCreateError as error:
        raise OSError(str(error)) from None
