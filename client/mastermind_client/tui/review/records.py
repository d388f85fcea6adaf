"""Lists past games, and shows their stats."""

import textwrap
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from ...storage.history import Record, records, seen_by
from ...storage.meetings import Meeting, meetings_in
from ...tasks import in_thread
from ...text import past, words
from ..widgets.dialogs import Choice, Report, Search
from ..widgets.drawing import FAINT, GOLD
from .screen import Played, Review

LISTED = 500  # games and matches; `mastermind-client history` prints them all
LIST_WIDTH = 75


class Stats(Report):
    """Shows at once what is known, and fills in the charts while it is open."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "app.pop_screen", "Past games", priority=True)]

    def __init__(self, games: list[Record]) -> None:
        super().__init__("Stats", [Text("Thinking...")])
        self._games = games

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        from ... import reports

        games = self._games
        working = reports.work_out(games)
        while True:
            sections = await in_thread(lambda: [*reports.stats_sections(games)])
            lines: list[Text | str] = []
            for title, *rest in sections:
                lines += [Text(title, "bold"), *map(_coloured, rest), ""]
            self.show(lines[:-1] or [reports.NO_STATS])
            if not await in_thread(lambda: next(working, None)):
                return


def _coloured(line: str) -> Text:
    text = Text(line)
    text.highlight_regex("[▁-█]+", GOLD)
    text.highlight_regex("[┤└─]+", FAINT)
    return text


def review_of(game: Record) -> Review | Report:
    if game.sealed:
        return Report("Review", [words.sentence(past.NOT_YET)])
    played = Played(game.rules, game.rows, game.secret, game.game, game.hints)
    return Review(played, about=past.part_played(game))


def _listed(meeting: Meeting) -> str:
    return textwrap.fill(past.line(meeting), LIST_WIDTH, subsequent_indent=" " * past.COLUMNS)


class PastGames(Search):
    """Stays open under each review. A match first lists its games."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "stats", "Stats", priority=True)]

    def __init__(self, name: str) -> None:
        everyones = records()[0]
        self._games = seen_by(name, everyones)
        self._meetings = meetings_in(self._games)[::-1][:LISTED]
        title = (
            "Past games: Enter reviews one, and Tab shows your stats"
            if self._games
            else "You have no finished games yet."
        )
        if len(self._games) < len(everyones):
            title += "\n" + textwrap.fill(past.OTHERS_HIDDEN, LIST_WIDTH)
        super().__init__(title, [_listed(meeting) for meeting in self._meetings])

    def action_stats(self) -> None:
        self.app.push_screen(Stats(self._games))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.prevent_default()
        if not self.is_active:
            return
        games = self._meetings[event.option_index].games

        def review(choice: int | None) -> None:
            if choice is not None:
                self.app.push_screen(review_of(games[choice]))

        if len(games) == 1:
            review(0)
        else:
            options = [f"Game {number}: {past.needed_in(game)}" for number, game in enumerate(games, 1)]
            self.app.push_screen(Choice("Which game?", options), review)
