"""Keeps a seat, and the games played in it, on disk. A disk that fails is reported, and stops no game."""

import time
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from mastermind_shared.game import other
from mastermind_shared.protocol import Marked, Seated, State

from ..game_state import GameState, next_turn, sealed
from ..incoming import Incoming, Twins
from ..plan import Terms
from ..storage import files, history
from ..storage.history import Record, Standing
from ..storage.seats import Out, SeatFile, Seen
from ..text import words

GAMES_REMEMBERED = 200  # for each seat


class Keeper:
    def __init__(self, file: SeatFile, note: Callable[[str], None]) -> None:
        self.file = file
        self.saved = file.saved
        self.on_disk = file.path.exists()
        self.finished = False  # whether nothing is left to come back for
        self.records: dict[str, Record] = {}  # of the games that have ended in this sitting, by their ids
        self._note = note
        self._in_play: str | None = None  # the id of the latest game that was played in this sitting

    def save(self) -> None:
        try:
            self.file.save()
            self.on_disk = True
        except OSError as error:
            if self.on_disk:  # Its token is there already, so the game is still safe.
                self._note(f"Your saved seat could not be updated ({files.trouble(error)}).")
            elif not self.saved.terms:
                self._note(f"Your seat cannot be saved ({files.trouble(error)}), so play to the end.")

    def hear(self, message: Incoming, game: GameState) -> None:
        if isinstance(message, Seated):
            self.saved.server = message.server  # It is written with the terms, which come next.
        if not game.state:
            return
        if isinstance(message, State | Twins):
            self._see(game.state)
            self.record_all(game)
        elif isinstance(message, Marked) and self._note_rows(game.state):
            self._save_quietly()

    def _see(self, state: State) -> None:
        if news := self._gone_back(state):
            self._note(news)
        has_moved_on = self._note_rows(state)
        ended_in_absence = self.saved.terms and not self._in_play and state.match.over
        if self._in_play != state.game and not ended_in_absence:
            self._in_play = state.game
            self.saved.opponent = state.players[other(state.role)].name
            self.see_terms(Terms(state.rules, state.match.games, state.clock or 0))
        elif has_moved_on:
            self._save_quietly()

    def see_terms(self, terms: Terms) -> None:
        """Notes that the seat is in play, under these terms, at a server that knows it."""
        self.saved.terms = terms
        self.saved.played = time.time()
        self.saved.lost = None
        self.saved.refused = False
        self.save()

    def _note_rows(self, state: State) -> bool:
        """Notes how far the game has got, and returns whether that is news."""
        saved = self.saved
        seen = Seen(
            game=state.game,
            setting=state.role == "setter",
            rows=len(state.rows),
            last_guess=state.rows[-1].code if state.rows else "",
            over=state.phase == "over",
        )
        if seen == saved.seen:
            return False
        games = [*saved.earlier, saved.seen.game] if saved.seen else []
        saved.earlier = [game for game in games if game != seen.game][-GAMES_REMEMBERED:]
        saved.seen = seen
        return True

    def _save_quietly(self) -> None:
        """Saves what no game depends on. A complaint would come again with every row."""
        if self.on_disk:
            with suppress(OSError):
                self.file.save()

    def _gone_back(self, state: State) -> str:
        """Says so if the server is behind what this seat has seen, and otherwise returns nothing."""
        seen = self.saved.seen
        if not seen or seen.game != state.game:
            return words.EARLIER_GAME if state.game in self.saved.earlier else ""
        rows = len(state.rows)
        if rows < seen.rows:
            return "" if self._in_play else words.rows_lost(rows)  # Within a sitting, `RowsLost` says it.
        reopened = seen.over and state.phase != "over"
        return words.rows_lost(rows) if reopened else ""

    def record_all(self, game: GameState) -> None:
        """Records the games that are over. A seat is finished with only once its last ones are recorded."""
        # A race's game waits for the end of its round, when it can be checked.
        due = [each for each in game.games if each.phase == "over" and not (each.race and sealed(each))]
        were_written = [self.record(each) for each in due]
        self.finished = game.match_is_over and bool(due) and all(were_written)

    def record(self, state: State, standing: Standing | None = None) -> bool:
        """Returns whether the game is in the history. If it ended in their absence, it keeps its date."""
        ended = time.time() if self._in_play else self.saved.played
        record = history.record_of(state, ended, hinted=state.game in self.saved.hinted)
        record = replace(record, hints=self.hints_played(state), standing=standing, seat=self.file.path.stem)
        if state.date:
            record = replace(record, room=self.saved.plan.room)
        self.records[state.game] = record
        try:
            history.add(record)
        except OSError as error:
            self._note(f"This game could not be added to your history ({files.trouble(error)}).")
            return False
        return True

    def note_help(self, state: State, code: str | None) -> None:
        """Notes that the coach has helped in this game, and the guess if it gave one."""
        if state.game not in self.saved.hinted:
            self.saved.hinted.append(state.game)
        if code:
            self.saved.advice.append((state.game, next_turn(state), code))
        self.save()

    def hints_played(self, state: State) -> tuple[int, ...]:
        """Returns the rows, from 1, that hold the coach's guess."""
        rows = enumerate(state.rows, 1)
        return tuple(turn for turn, row in rows if (state.game, turn, row.code) in self.saved.advice)

    def step_out(self, how: Out) -> None:
        self.saved.out = how
        self.saved.played = time.time()
        self.save()

    def mark_lost(self, *, refused: bool) -> None:
        """Notes that the seat's server does not answer or, if `refused`, does not know it."""
        self.saved.lost = self.saved.lost or time.time()
        self.saved.refused |= refused
        self.save()

    def close(self, *, keep: bool = False) -> None:
        """Lets go of the seat. Unless told to `keep` it, deletes it if nothing is left to come back for."""
        never_seated = not self.saved.terms
        if not keep and (self.finished or never_seated):
            self.file.discard()
            return
        if self._in_play:
            self.saved.played = time.time()  # The seat last played is the first to be taken up.
            self._save_quietly()
        self.file.release()
