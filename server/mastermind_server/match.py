"""A match, as an immutable value. Seats are 0 and 1; the roles move between them.

These fields are what the store holds, so changing one needs a migration.
"""

from random import Random
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.codes import parse_code, random_code
from mastermind_shared.errors import NotAllowed, WrongTurn
from mastermind_shared.game import Forfeit, Game, Role
from mastermind_shared.protocol import Guess, Move, Resign, Secret
from mastermind_shared.rules import Rules

COMPUTER = 0  # its seat in a solo match

# Random bytes to 32 characters that nobody confuses when reading an id aloud.
_ID_CHARACTERS = b"abcdefghijkmnpqrstuvwxyz23456789" * 8


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    score: int = 0
    wins: int = 0
    ready: bool = False


class Match(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Seat, Seat]
    game: Game
    game_id: str = ""
    salt: str = ""
    setter: int = 0
    number: int = 1
    games: int = 1
    clock: int = 0
    room: str = ""
    solo: bool = False
    quitters: tuple[int, ...] = ()

    @classmethod
    def start(
        cls,
        names: tuple[str, str],
        rules: Rules,
        random: Random,
        *,
        games: int = 1,
        clock: int = 0,
        room: str = "",
        solo: bool = False,
    ) -> Self:
        """A new match, in which seat 0 sets first."""
        seats = Seat(names[0]), Seat(names[1])
        return cls(seats, Game(rules), games=games, clock=clock, room=room, solo=solo)._deal(random)

    def role(self, seat: int) -> Role:
        return "setter" if seat == self.setter else "breaker"

    @property
    def over(self) -> bool:
        return self.game.outcome is not None and (self.number == self.games or bool(self.quitters))

    @property
    def winner(self) -> Role | None:
        if not self.over or len(self.quitters) == 2:
            return None
        if self.quitters:
            return self.role(1 - self.quitters[0])
        # Only setters score, so points decide only where both players have set.
        by_points = self.games > 1 and not self.solo
        first, second = (seat.score if by_points else seat.wins for seat in self.seats)
        return None if first == second else self.role(int(second > first))

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose move or `ready` is needed."""
        if self.game.outcome is None:
            return (1 - self.setter if self.game.secret else self.setter,)
        return () if self.over else tuple(seat for seat in (0, 1) if not self._is_ready(seat))

    def play(self, seat: int, move: Move, random: Random) -> Self:
        """The match after a move, which is this same object if the move is a repeat."""
        if isinstance(move, Guess):
            return self._guess(seat, move.turn, move.code)
        if isinstance(move, Secret):
            return self._set_secret(seat, move.code)
        if isinstance(move, Resign):
            repeat = self.game.forfeited_by == self.role(seat)
            return self if repeat else self.forfeit(seat, "resigned")
        return self._ready(seat, random)

    def forfeit(self, seat: int, outcome: Forfeit) -> Self:
        return self._with(self.game.forfeit(self.role(seat), outcome))

    def abandon(self, *seats: int) -> Self:
        """Leaving or staying away forfeits the whole match. After it, that only withdraws a rematch offer."""
        if self.over:
            return self._with_ready(seats[0], False) if self.seats[seats[0]].ready else self
        match = self if self.game.outcome else self.forfeit(seats[0], "abandoned")
        return replace(match._with_ready(0, False)._with_ready(1, False), quitters=seats)

    def _set_secret(self, seat: int, code: str) -> Self:
        if seat != self.setter:
            raise NotAllowed("only the setter sets the secret")
        if self.game.secret and parse_code(code, self.game.rules) == self.game.secret:
            return self
        return self._with(self.game.set_secret(code))

    def _guess(self, seat: int, turn: int, code: str) -> Self:
        if seat == self.setter:
            raise NotAllowed("only the breaker guesses")
        rows = self.game.rows
        if 1 <= turn <= len(rows):
            if parse_code(code, self.game.rules) != rows[turn - 1].code:
                raise WrongTurn(f"turn {turn} was already played, as {rows[turn - 1].code}")
            return self
        if turn != len(rows) + 1 and self.game.phase == "guessing":
            raise WrongTurn(f"it is turn {len(rows) + 1}, not {turn}")
        return self._with(self.game.guess(code))

    def _ready(self, seat: int, random: Random) -> Self:
        if self.game.outcome is None:
            raise NotAllowed("this game is still being played")
        if not self._is_ready(1 - seat):
            return self if self._is_ready(seat) else self._with_ready(seat, True)
        if self.over:
            match = replace(self, seats=tuple(Seat(old.name) for old in self.seats), number=1, quitters=())
        else:
            match = replace(self._with_ready(1 - seat, False), number=self.number + 1)
        return replace(match, setter=COMPUTER if self.solo else 1 - self.setter)._deal(random)

    def _is_ready(self, seat: int) -> bool:
        return self.seats[seat].ready or (self.solo and seat == COMPUTER)

    def _with_ready(self, seat: int, ready: bool) -> Self:
        seats = list(self.seats)
        seats[seat] = replace(seats[seat], ready=ready)
        return replace(self, seats=tuple(seats))

    def _deal(self, random: Random) -> Self:
        rules = self.game.rules
        return replace(
            self,
            game=Game(rules, random_code(rules, random) if self.solo else None),
            game_id=random.randbytes(12).translate(_ID_CHARACTERS).decode(),
            salt=random.randbytes(16).hex(),
        )

    def _with(self, game: Game) -> Self:
        if game.outcome is None:
            return replace(self, game=game)
        seats = tuple(
            Seat(
                seat.name,
                seat.score + game.points * (index == self.setter),
                seat.wins + (game.winner == self.role(index)),
            )
            for index, seat in enumerate(self.seats)
        )
        return replace(self, game=game, seats=seats)
