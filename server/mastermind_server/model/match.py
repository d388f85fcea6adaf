"""Defines a match as an immutable value. Seats are 0 and 1; the roles move between them.

These fields are what the store holds, so changing one needs a migration.
"""

from random import Random
from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from mastermind_shared.codes import parse_code, random_code
from mastermind_shared.errors import NotAllowed, WrongTurn
from mastermind_shared.game import Forfeit, Game, Phase, Role
from mastermind_shared.protocol import Guess, Move, Resign, Secret, Tally, Viewer
from mastermind_shared.rules import Rules

COMPUTER, PERSON = 0, 1  # the seats of a solo match
NO_NAME = "Player"

# What a move did to the game in front. Only leaving can end its twin too.
Event = Literal["set", "guessed", "ended", "twin ended", "revealed", "ready", "dealt", "quit", "shortened"]
Events = tuple[Event, ...]  # none for a move that repeats an earlier one

# Random bytes to 32 characters that nobody confuses when reading an id aloud.
_ID_CHARACTERS = b"abcdefghijkmnpqrstuvwxyz23456789" * 8


def new_id(random: Random) -> str:
    return random.randbytes(12).translate(_ID_CHARACTERS).decode()


def new_salt(random: Random) -> str:
    return random.randbytes(16).hex()


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    score: int = 0
    wins: int = 0
    ready: bool = False
    anonymous: bool = False
    left: bool = False

    @classmethod
    def named(cls, name: str) -> Self:
        return cls(name or NO_NAME, anonymous=not name)


COMPUTER_SEAT = Seat("Computer")


class Match(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="kind", tag=str.lower):
    """Holds what all kinds of match share. A move returns the next match and what happened, or raises."""

    people: ClassVar[tuple[int, ...]]  # the seats that the server does not fill
    has_grace: ClassVar[bool]  # whether someone is kept waiting, so that staying away forfeits
    watchable: ClassVar[bool] = True  # whether the lobby, spectators, the feed and the log hear of it
    _ending: ClassVar[Events] = "ended", "revealed"

    seats: tuple[Seat, Seat]
    game: Game
    game_id: str = ""
    salt: str = ""
    setter: int = 0
    number: int = 1
    games: int = 1
    clock: int = 0
    room: str = ""
    quitters: tuple[int, ...] = ()

    @classmethod
    def start(
        cls, seats: tuple[Seat, Seat], rules: Rules, random: Random, *, games: int, clock: int, room: str
    ) -> Self:
        """Returns a new match, in which seat 0 sets first."""
        return cls(seats, Game(rules), setter=1, games=games, clock=clock, room=room)._deal(random)

    @property
    def breaker(self) -> int:
        return 1 - self.setter

    @property
    def twin_id(self) -> str | None:
        """Returns the id of a game that is played at the same time as this one."""
        return None

    def facing(self, game_id: str) -> Self | None:
        """Returns the match with that game in front, if it is one of those last dealt."""
        return self if game_id == self.game_id else None

    def sides(self) -> tuple[Self, ...]:
        """Returns the match facing each of the games last dealt, in the order of their numbers."""
        return (self,)

    def ended_by(self, events: Events) -> tuple[Self, ...]:
        """Returns the sides whose games these events have ended."""
        if "twin ended" in events:
            return self.sides()
        return (self,) if "ended" in events else ()

    def tally(self) -> Tally | None:
        return None

    def role(self, seat: int) -> Role:
        return "setter" if seat == self.setter else "breaker"

    def is_computer(self, seat: int) -> bool:
        return seat not in self.people

    def secret_and_salt(self, viewer: Viewer) -> tuple[str | None, str | None]:
        """Returns those of the two that this viewer may see, in a message, on the feed or in the export."""
        secret = self.game.secret
        if secret and self.game.outcome:
            return secret, self.salt
        return secret if viewer == "setter" else None, None

    @property
    def phase(self) -> Phase:
        return self.game.phase

    @property
    def between_games(self) -> bool:
        return self.game.outcome is not None

    @property
    def over(self) -> bool:
        if self.game.outcome is None:  # This is asked on every move, and is nearly always so.
            return False
        return self.between_games and (self._games_dealt == self.games or bool(self.quitters))

    @property
    def by_points(self) -> bool:
        """Says whether points decide the match. Only setters score, so that needs both to have set."""
        return len(self.people) == 2 and self.games > 1

    @property
    def winner(self) -> Role | None:
        if not self.over or len(self.quitters) == 2:
            return None
        if self.quitters:
            return self.role(1 - self.quitters[0])
        first, second = (seat.score if self.by_points else seat.wins for seat in self.seats)
        return None if first == second else self.role(int(second > first))

    @property
    def to_move(self) -> int | None:
        """Returns the seat that the game in front is waiting for."""
        if self.game.phase == "setting":
            return self.setter
        return self.breaker if self.phase == "guessing" else None

    @property
    def awaited(self) -> tuple[int, ...]:
        """Returns the seats whose move or `ready` is needed."""
        if not self.between_games:
            return tuple(side.to_move for side in self.sides() if side.to_move is not None)
        unready = [seat for seat in (0, 1) if not self._is_ready(seat)]
        if not self.over:
            return tuple(unready)
        # A rematch keeps someone waiting only once they have asked for it.
        return tuple(seat for seat in unready if self.seats[1 - seat].ready and not self.seats[seat].left)

    def play(self, seat: int, move: Move, random: Random) -> tuple[Self, Events]:
        if isinstance(move, Guess):
            return self._guess(seat, move.turn, move.code)
        if isinstance(move, Secret):
            return self._set_secret(seat, move.code)
        if isinstance(move, Resign):
            repeat = self.game.forfeited_by == self.role(seat)
            return (self, ()) if repeat else self.forfeit(seat, "resigned")
        return self.ready(seat, random)

    def ready(self, seat: int, random: Random) -> tuple[Self, Events]:
        if not self.between_games:
            raise NotAllowed("a game is still being played")
        if not self._is_ready(1 - seat):
            seats = self._seats((seat,), ready=True, left=False)
            return replace(self, seats=seats), () if seats == self.seats else ("ready",)
        if self.over:
            match = self._rematch()
        else:
            match = replace(self, seats=self._seats((0, 1), ready=False), number=self._games_dealt + 1)
        return match._deal(random), ("dealt",)

    def forfeit(self, seat: int, outcome: Forfeit) -> tuple[Self, Events]:
        return self._end(self.game.forfeit(self.role(seat), outcome)), self._ending

    def abandon(self, *seats: int) -> tuple[Self, Events]:
        """Forfeits the whole match for those who have stayed away too long."""
        match = self
        events: Events = ()
        for game_id in [side.game_id for side in self.sides() if side.game.outcome is None]:
            side = match.facing(game_id)
            assert side
            match, ending = side.forfeit(seats[0], "abandoned")
            events = (*ending, "twin ended") if events else ending
        match = replace(match, seats=match._seats((0, 1), ready=False), quitters=seats)
        return replace(match, seats=match._seats(seats, left=True)), (*events, "quit")

    def leave(self, seat: int) -> tuple[Self, Events]:
        """Forfeits the match. Once it is over, this only tells an opponent not to expect a rematch."""
        if not self.over:
            return self.abandon(seat)
        seats = self._seats((seat,), ready=False, left=self.has_grace)
        return replace(self, seats=seats), () if seats == self.seats else ("quit",)

    def _set_secret(self, seat: int, code: str) -> tuple[Self, Events]:
        if seat != self.setter:
            raise NotAllowed("only the setter sets the secret")
        if self.game.secret and parse_code(code, self.game.rules) == self.game.secret:
            return self, ()
        return replace(self, game=self.game.set_secret(code)), ("set",)

    def _guess(self, seat: int, turn: int, code: str) -> tuple[Self, Events]:
        if seat == self.setter:
            raise NotAllowed("only the breaker guesses")
        rows = self.game.rows
        if turn != len(rows) + 1:
            if 1 <= turn <= len(rows):
                if parse_code(code, self.game.rules) != rows[turn - 1].code:
                    raise WrongTurn(f"turn {turn} was already played, as {rows[turn - 1].code}")
                return self, ()
            if self.game.phase == "guessing":
                raise WrongTurn(f"it is turn {len(rows) + 1}, not {turn}")
        game = self.game.guess(code)
        if game.outcome:
            return self._end(game), ("guessed", *self._ending)
        return replace(self, game=game), ("guessed",)

    def _is_ready(self, seat: int) -> bool:
        return self.seats[seat].ready or seat not in self.people

    def _seats(self, which: tuple[int, ...], **changes: bool) -> tuple[Seat, ...]:
        """Returns both seats, with these changes made to some."""
        return tuple(replace(seat, **changes) if n in which else seat for n, seat in enumerate(self.seats))

    @property
    def _games_dealt(self) -> int:
        return self.number

    def _rematch(self) -> Self:
        seats = tuple(Seat(old.name, anonymous=old.anonymous) for old in self.seats)
        return replace(self, seats=seats, number=1, quitters=())

    def _deal(self, random: Random) -> Self:
        setter, game = self._next_game(random)
        return replace(self, setter=setter, game=game, game_id=new_id(random), salt=new_salt(random))

    def _end(self, game: Game) -> Self:
        setter, breaker = self.seats[self.setter], self.seats[self.breaker]
        broken = game.winner == "breaker"
        setter = replace(setter, score=setter.score + game.points, wins=setter.wins + (not broken))
        breaker = replace(breaker, wins=breaker.wins + broken)
        return replace(self, game=game, seats=(breaker, setter) if self.setter else (setter, breaker))

    def _next_game(self, random: Random) -> tuple[int, Game]:
        """Returns the seat that sets next, and the game that it sets."""
        raise NotImplementedError


class Solo(Match, frozen=True):
    """One person breaks the server's codes."""

    people = (PERSON,)
    has_grace = False

    def _next_game(self, random: Random) -> tuple[int, Game]:
        return COMPUTER, Game(self.game.rules, random_code(self.game.rules, random))
