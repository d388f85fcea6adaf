"""Defines the matches between two people, and how those two stand in guesses.

These fields are what the store holds, so changing one needs a migration.
"""

from random import Random
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import Game, Phase, Role
from mastermind_shared.protocol import EachRole, Guess, Move, Resign, Tally

from .match import Events, Match, new_id, new_salt


class Duel(Match, frozen=True):
    """Two people take turns to set.

    Breaking one code says little, as nearly everyone does. So games are tallied together, and whoever needed
    fewer guesses wins: the games of a match, or a single game and its rematch, in which the sides swap.
    """

    people = 0, 1
    has_grace = True

    tally_id: str = ""
    first_took: int | None = None  # the guesses in the single game of which this is the rematch
    tallies_won: tuple[int, int] = (0, 0)  # by each seat, before this one
    tallies_drawn: int = 0

    def tally(self) -> Tally:
        guesses = self._guesses()
        result = self._result()
        won, drawn = self._record()
        setter, breaker = self.setter, self.breaker
        to_draw = None
        if result is None and self._played() % 2:
            # Whoever has a game in hand breaks this one or, if it is over, the other.
            chaser = setter if self.game.outcome else breaker
            to_draw = guesses[1 - chaser] - guesses[chaser]
        return Tally(
            match=self.tally_id or self.game_id,
            games=self._games_tallied(),
            played=self._played(),
            guesses=EachRole(guesses[setter], guesses[breaker]),
            won=EachRole(won[setter], won[breaker]),
            drawn=drawn,
            to_draw=to_draw,
            result=result,
        )

    def _games_tallied(self) -> int:
        return max(self.games, 2)

    def _played(self) -> int:
        earlier = self.number - 1 if self.first_took is None else 1
        return earlier + (self.game.outcome is not None)

    def _guesses(self) -> list[int]:
        """Returns what each seat has needed, which is what the other has scored."""
        guesses = [self.seats[1].score, self.seats[0].score]
        guesses[self.setter] += self.first_took or 0
        return guesses

    def _result(self) -> Role | Literal["draw"] | None:
        if self.quitters:
            return self.winner or "draw"
        if self._played() < self._games_tallied():
            return None
        guesses = self._guesses()
        return "draw" if guesses[0] == guesses[1] else self.role(guesses.index(min(guesses)))

    def _record(self) -> tuple[tuple[int, int], int]:
        """Returns the tallies that each seat has won, and those drawn, with this one if it is decided."""
        result = self._result()
        first, second = (self.tallies_won[seat] + (result == self.role(seat)) for seat in (0, 1))
        return (first, second), self.tallies_drawn + (result == "draw")

    def _rematch(self) -> Self:
        match = super()._rematch()
        if self._result() is None:
            return replace(match, first_took=self.game.points)
        won, drawn = self._record()
        return replace(match, tally_id="", first_took=None, tallies_won=won, tallies_drawn=drawn)

    def _deal(self, random: Random) -> Self:
        match = super()._deal(random)
        return replace(match, tally_id=self.tally_id or match.game_id)

    def _next_game(self, random: Random) -> tuple[int, Game]:
        return self.breaker, Game(self.game.rules)


class Twin(Struct, frozen=True, gc=False):
    game: Game
    game_id: str
    salt: str


class HeadToHead(Duel, frozen=True):
    """Two people each set a code, and break the other's at the same time.

    It is a duel whose games are dealt in pairs. One game of the pair is in front, in the fields that every
    match has, and the other is its `twin`. `facing` brings a game to the front, so that all the code for one
    game, from the moves to the export, serves both. Seat 0 sets the odd-numbered games, and seat 1 the even.
    """

    twin: Twin | None = None  # It is there from the first deal.

    @property
    def twin_id(self) -> str:
        return self._twin.game_id

    def facing(self, game_id: str) -> Self | None:
        return self._turned() if game_id == self.twin_id else super().facing(game_id)

    def sides(self) -> tuple[Self, ...]:
        return (self._turned(), self) if self.setter == 1 else (self, self._turned())

    @property
    def phase(self) -> Phase:
        waits_for_twin = self.game.outcome is None and self._twin.game.phase == "setting"
        return "setting" if waits_for_twin else self.game.phase

    @property
    def between_games(self) -> bool:
        return self.game.outcome is not None and self._twin.game.outcome is not None

    def play(self, seat: int, move: Move, random: Random) -> tuple[Self, Events]:
        if isinstance(move, Guess):
            if self.phase == "setting":
                raise NotAllowed("guessing starts when both codes are set")
        elif isinstance(move, Resign) and seat == self.setter:
            raise NotAllowed("head to head, you can resign only the game that you break")
        return super().play(seat, move, random)

    @property
    def _twin(self) -> Twin:
        assert self.twin
        return self.twin

    @property
    def _games_dealt(self) -> int:
        return self.number + self.number % 2

    def _played(self) -> int:
        in_play = sum(game.outcome is None for game in (self.game, self._twin.game))
        return self._games_dealt - in_play

    def _turned(self) -> Self:
        twin = self._twin
        return replace(
            self,
            game=twin.game,
            game_id=twin.game_id,
            salt=twin.salt,
            twin=Twin(self.game, self.game_id, self.salt),
            setter=self.breaker,
            number=self.number - 1 if self.setter == 1 else self.number + 1,
        )

    def _deal(self, random: Random) -> Self:
        match = super()._deal(random)
        return replace(match, twin=Twin(match.game, new_id(random), new_salt(random)))

    def _next_game(self, random: Random) -> tuple[int, Game]:
        return 0, Game(self.game.rules)
