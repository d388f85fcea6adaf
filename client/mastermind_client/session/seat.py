"""Holds one sitting at one seat: a link, its game or two, and its file. Each sitting is a new object."""

from collections.abc import Callable

from mastermind_shared import protocol as p

from ..events import Event
from ..game_state import GameState, Need, next_turn
from ..incoming import Incoming
from ..net.exchange import Greeting, Repeatable
from ..net.link import Link
from .keeper import Keeper


class Seat:
    """Takes each message to the game, then to the file, and then to whoever listens.

    `arrived` is called once, when the server first says where the player is. If it hangs up, nobody hears
    of that message. `heard` is called for every other one. A spectator has no `keeper`.
    """

    def __init__(
        self,
        keeper: Keeper | None = None,
        *,
        arrived: Callable[[], None] = lambda: None,
        heard: Callable[[Incoming, list[Event]], None] = lambda message, events: None,
    ) -> None:
        self.game = GameState()
        self.keeper = keeper
        self._arrived = arrived
        self._heard = heard
        self._link: Link | None = None
        self._unmarked: p.Guess | None = None

    async def run(self, url: str, greeting: Greeting, patience: float | None) -> None:
        """Stays connected until it hangs up. `patience` is how long to reconnect; None is for ever."""
        self._link = Link(url, greeting, self._receive, patience)
        await self._link.run()

    def _receive(self, message: Incoming) -> None:
        was_placed = self.placed
        events = self.game.apply(message)
        self.leave_on_hanging_up(self.placed and not self.game.playing)
        if self.keeper:
            self.keeper.hear(message, self.game)
        if self.placed and not was_placed:
            self._arrived()
        if self.is_open:
            self._heard(message, events)

    @property
    def url(self) -> str:
        return self._link.url if self._link else ""

    @property
    def is_open(self) -> bool:
        return self._link is not None and not self._link.stopped

    @property
    def placed(self) -> bool:
        """Says whether the server has put the player in a queue, a game or a race."""
        return any([self.game.waiting, self.game.state, self.game.race])

    def hang_up(self) -> None:
        if self._link:
            self._link.stop()

    def leave_on_hanging_up(self, leaves: bool) -> None:
        """Sets whether the server is told `leave` at the end. If it is not, it holds the seat."""
        if self._link:
            self._link.farewell = leaves

    # Moves

    def send(self, request: Repeatable) -> None:
        if isinstance(request, p.Guess):
            self._unmarked = request
        if self._link:
            self._link.send(request)

    def wish_for(self, play: p.Play) -> None:
        if self._link:
            self._link.wish_for(play)

    @property
    def _unanswered(self) -> list[Repeatable]:
        return self._link.unanswered if self._link else []

    @property
    def sending(self) -> bool:
        return bool(self._unanswered)

    @property
    def need(self) -> Need | None:
        """Returns what the player can do now, which is nothing while a move is on its way."""
        return None if self.sending else self.game.need

    @property
    def held_up(self) -> bool:
        """Says whether the player could move, but for an earlier move that the server has not answered."""
        return self.sending and self.game.need is not None

    @property
    def guess_sent(self) -> str | None:
        """Returns the guess for this turn, while it waits for its marks."""
        state = self.game.state
        for sent in self._unanswered:
            if (
                isinstance(sent, p.Guess)
                and state
                and (sent.game, sent.turn) == (state.game, next_turn(state))
            ):
                return sent.code
        return None

    def take_late_guess(self) -> str | None:
        """Returns, once, a guess that was still on its way when its game ended."""
        guess = self._unmarked
        state = self.game.state
        if not guess or not state:
            return None
        same_game = state.game == guess.game
        was_marked = same_game and len(state.rows) >= guess.turn
        if same_game and not was_marked and state.phase != "over":
            return None
        self._unmarked = None
        return None if was_marked else guess.code
