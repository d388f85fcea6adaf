"""Lists past games, and shows their stats."""

import textwrap

from rich.text import Text
from textual.widgets import OptionList

from ...storage.history import Record, records
from ...tasks import in_thread
from ...text import past
from ..widgets.dialogs import Report, Search
from ..widgets.drawing import FAINT, GOLD
from .screen import Played, Review

LISTED = 500  # past games; `mastermind-client history` prints them all
LIST_WIDTH = 75


class Stats(Report):
    """Shows at once what is known, and fills in the charts while it is open."""

    def __init__(self) -> None:
        super().__init__("Stats", [Text("Thinking...")])

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        from ... import reports

        games = await in_thread(lambda: records()[0])
        working = reports.work_out(games)
        while True:
            sections = await in_thread(lambda: [*reports.stats_sections(games)])
            lines: list[Text | str] = []
            for title, *rest in sections:
                lines += [Text(title, "bold"), *map(_coloured, rest), ""]
            self.show(lines[:-1] or ["You have no finished games yet."])
            if not await in_thread(lambda: next(working, None)):
                return


def _coloured(line: str) -> Text:
    text = Text(line)
    text.highlight_regex("[▁-█]+", GOLD)
    text.highlight_regex("[┤└─]+", FAINT)
    return text


def _listed(game: Record) -> str:
    return textwrap.fill(past.line(game), LIST_WIDTH, subsequent_indent=" " * past.COLUMNS)


class PastGames(Search):
    """Stays open under each review."""

    def __init__(self, games: list[Record]) -> None:
        self._games = games[::-1][:LISTED]
        title = "Past games: Enter reviews one" if games else "You have no finished games yet."
        super().__init__(title, [*map(_listed, self._games)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        if self.is_active:
            game = self._games[event.option_index]
            self.app.push_screen(
                Review(
                    Played(game.rules, game.rows, game.secret, game.game, game.hints),
                    about=past.part_played(game),
                )
            )
