"""Keeps a seat, and the games played in it, on disk. A disk that fails is reported, and stops no game."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared.game import other
from mastermind_shared.protocol import RaceState, State
from mastermind_shared.text import fold

from ..game_state import sealed
from ..net.exchange import Refused
from ..plan import Terms
from ..storage import files, history
from ..storage.seats import SeatFile, Seen
from ..text import races, stats, words

GAMES_REMEMBERED = 200  # for each seat


class SeatLost(MastermindError):
    pass


class Keeper:
    def __init__(self, seat: SeatFile, note: Callable[[str], None]) -> None:
        self.seat = seat
        self.saved = seat.saved
        self.on_disk = seat.path.exists()
        self.finished = False  # whether nothing is left to come back for
        self._note = note
        self._game: str | None = None  # the last seen in play during this run
        self._matches: dict[str, history.Record] = {}  # those that ended in this seat, by their last game

    def save(self) -> None:
        try:
            self.seat.save()
            self.on_disk = True
        except OSError as error:
            if self.on_disk:  # its token is there already, so the game is still safe
                self._note(f"Your saved seat could not be updated ({files.trouble(error)}).")
            elif not self.saved.terms:
                self._note(f"Your seat cannot be saved ({files.trouble(error)}), so play to the end.")

    def see_race(self, race: RaceState, state: State | None) -> None:
        saved, terms = self.saved, Terms(race.rules, race.rounds, race.clock)
        if (saved.terms, saved.lost, saved.out) != (terms, None, None):
            saved.played = time.time()
            saved.terms, saved.lost, saved.refused, saved.out = terms, None, False, None
            self.save()
        # The standings may come before a game's end, or after it.
        record = self._matches.get(state.game) if state else None
        if state and record and not record.standing and races.standing(state, race):
            self._record(state, race)
        self.finished = race.phase == "over"

    def see(self, state: State, race: RaceState | None, giving_up: bool) -> None:
        saved = self.saved
        saved.plan = replace(saved.plan, challenge=state.challenge)
        if not giving_up and (news := self._gone_back(state)):
            self._note(news)
        only_the_result = saved.terms and not self._game and (giving_up or state.match.over)
        if self._game != state.game and not only_the_result:
            self._game, saved.played = state.game, time.time()
            saved.terms = Terms(state.rules, state.match.games, state.clock or 0)
            saved.opponent, saved.lost, saved.refused = state.players[other(state.role)].name, None, False
            self.save()
        self.see_rows(state)
        self.finished = False
        if state.phase == "over" and not sealed(state):
            self._record(state, race)
        if state.challenge and self.finished:
            self.step_out("finished")

    def see_rows(self, state: State) -> None:
        saved, last = self.saved, state.rows[-1].code if state.rows else ""
        seen = Seen(state.game, state.role == "setter", len(state.rows), last, state.phase == "over")
        if seen == saved.seen:
            return
        games = [*saved.earlier, saved.seen.game] if saved.seen else []
        saved.seen, saved.earlier = seen, [game for game in games if game != seen.game][-GAMES_REMEMBERED:]
        if self.on_disk:
            with suppress(OSError):  # no game depends on it, and each row would repeat the complaint
                self.seat.save()

    def _gone_back(self, state: State) -> str:
        """Says so if the server is behind what this seat has seen, and otherwise returns nothing."""
        seen, rows = self.saved.seen, len(state.rows)
        if not seen or seen.game != state.game:
            return words.EARLIER_GAME if state.game in self.saved.earlier else ""
        if rows < seen.rows:
            return "" if self._game else words.rows_lost(rows)  # within a run, `RowsLost` says it
        return words.rows_lost(rows) if seen.over and state.phase != "over" else ""

    def _record(self, state: State, race: RaceState | None) -> None:
        # A game that ended in the player's absence counts from when it was played.
        ended = time.time() if self._game else self.saved.played
        record = history.record_of(state, ended, hinted=state.game in self.saved.hinted)
        record = replace(record, hints=self.hints_played(state))
        if race:
            record = replace(record, standing=races.standing(state, race))
        self._matches[state.game] = record
        try:
            history.add(record)
            self.finished = state.match.over
        except OSError as error:
            self._note(f"This game could not be added to your history ({files.trouble(error)}).")

    def note_help(self, state: State, code: str | None) -> None:
        """Notes that the coach has helped in this game, and the guess if it gave one."""
        saved = self.saved
        saved.hinted = [*dict.fromkeys([*saved.hinted, state.game])]
        saved.advice += [(state.game, len(state.rows) + 1, code)] if code else []
        self.save()

    def hints_played(self, state: State) -> tuple[int, ...]:
        return tuple(
            n for n, row in enumerate(state.rows, 1) if (state.game, n, row.code) in self.saved.advice
        )

    def tally(self, state: State) -> tuple[int, int, int]:
        """Counts the matches won, lost and drawn against this opponent."""
        names = fold(state.players[state.role].name), fold(state.players[other(state.role)].name)
        # Where the name does not say who it is, only this seat's matches are surely between these two.
        opponent = state.players[other(state.role)]
        earlier = [] if opponent.anonymous or opponent.shown_as else history.records()[0]
        games = {game.game: game for game in earlier if (fold(game.name or ""), fold(game.opponent)) == names}
        results = Counter(game.match for game in (games | self._matches).values())
        return results["won"], results["lost"], results["drawn"]

    def average(self, state: State) -> float | None:
        """Returns the guesses that this player has needed in games like this one, if there are several."""
        last, games = self._matches.get(state.game), history.records()[0]
        totals = stats.totals([game for game in games if last and stats.kind_of(game) == stats.kind_of(last)])
        return totals.average if len(totals.guesses) > 1 else None

    def step_out(self, how: Literal["left", "removed", "finished"]) -> None:
        self.saved.out, self.saved.played = how, time.time()
        self.save()

    def mark_lost(self, refused: bool) -> None:
        self.saved.lost, self.saved.refused = self.saved.lost or time.time(), refused or self.saved.refused
        self.save()

    def explain(self, error: MastermindError, giving_up: bool) -> MastermindError:
        """Returns what to raise for a failure in this seat: `SeatLost` if its game cannot be had from this
        store.
        """
        if isinstance(error, Refused) and self.saved.plan.in_race:
            return self._explain_race(error, giving_up)
        if isinstance(error, Refused):
            lost = self.saved.terms is not None and error.code in ("unknown_token", "internal")
        else:
            from ..net.embedded import DamagedStore

            lost = isinstance(error, DamagedStore)
        if not lost:
            return error
        if self.seat.has_store:
            aside, self.finished = self.seat.set_aside(), True
            return SeatLost(f"your saved game is damaged, so it is set aside as {aside}")
        if giving_up:
            self.finished = True
            return SeatLost("the server no longer knows your saved seat, so it is dropped")
        self.mark_lost(refused=True)
        return SeatLost(
            "the server no longer knows your saved seat; it may have been started with another --data."
            " The seat is kept for 30 days, and resumes once the right store is back"
        )

    def _explain_race(self, error: Refused, giving_up: bool) -> MastermindError:
        if error.code == "removed":
            self.step_out("removed")
        if error.code != "unknown_token":
            return error
        if error.unasked or giving_up or self.finished or self.saved.out:
            self.finished = True
            return SeatLost(
                "this race has closed, since nobody played in it for an hour"
                if error.unasked
                else "that race has closed"
            )
        self.mark_lost(refused=True)
        return SeatLost("your race has closed, or its server was started with another --data")

    def close(self, keep: bool = False) -> None:
        """Lets go of the seat, and deletes it if nothing is left to come back for."""
        if not self.saved.plan.in_challenge and ((self.finished and not keep) or not self.saved.terms):
            self.seat.discard()
            return
        if self._game and self.on_disk:
            self.saved.played = time.time()  # the seat last played is the first taken up
            self._note = lambda text: None  # the front end may be gone
            self.save()
        self.seat.release()
