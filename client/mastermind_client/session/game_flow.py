"""Holds what the flows that show a game have in common: the seat of the moment, the moves, and leaving."""

from typing import NamedTuple

from mastermind_shared import parse_code
from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed

from ..events import Event
from ..game_state import GameState, next_turn, sealed
from ..incoming import Incoming
from ..net.exchange import Repeatable, worth_retrying
from ..plan import Plan, choices_for
from ..storage.seats import Pencil
from ..text import results, tally, words
from .flow import Flow, Launch, Leaving
from .seat import Seat
from .servers import Servers
from .ui import Decision

PIPE_PATIENCE = 120  # seconds of reconnecting, after which a script gets its failure
# Seconds after a game ends in which Enter does not go on: it was meant for the last guess.
STRAY_ENTER = 0.7
UNANSWERED = "your last move is still waiting for the server"
RETRYING = {
    "storage": "The server cannot save right now. Trying again each second...",
    "too_fast": "The server is busy. Trying again each second...",
}


class Forfeit(NamedTuple):
    """Says how to offer leaving for good, beside stepping away."""

    question: str
    letter: str
    label: str


class GameFlow(Flow):
    """Each `check_` method raises `NotAllowed`, with the reason, unless that thing can be done now."""

    why_no_hints = "hints are only for games against the computer"
    why_sealed = "that must wait until the round ends and its secret is shown"
    has_company = True  # whether the other side is a person, whose coming and going is news

    def __init__(self, launch: Launch, servers: Servers | None = None) -> None:
        super().__init__(launch, servers)
        self.seat = Seat()  # Between sittings, it is an empty one.
        self.forfeited = False
        self._last_error: p.Error | None = None

    @property
    def game(self) -> GameState:
        return self.seat.game

    @property
    def patience(self) -> float | None:
        return None if self.ui.interactive else PIPE_PATIENCE

    def hear(self, message: Incoming, events: list[Event]) -> None:
        seat = self.seat
        self.cheated |= seat.game.fraud is not None
        if isinstance(message, p.Error) and message != self._last_error:
            self._last_error = message
            said = RETRYING[message.code] if worth_retrying(message) else words.sentence(message.message)
            self.ui.note(said, lasts="until news")
        self.announce(events)
        if seat.game.state and (late := seat.take_late_guess()):
            self.ui.note(results.too_late(late, seat.game.state.outcome))

    def hang_up(self) -> None:
        """Ends this sitting. The flow goes on, usually to a new seat."""
        self.seat.hang_up()
        self.seat = Seat()
        self.announce()

    def send(self, request: Repeatable) -> None:
        self.seat.send(request)
        self.announce()

    # Moves

    @property
    def can_play(self) -> bool:
        return self.seat.need in ("secret", "guess")

    def check_play(self) -> p.State:
        if self.can_play and self.game.in_hand:
            return self.game.in_hand
        if self.seat.held_up:
            raise NotAllowed(UNANSWERED)
        raise NotAllowed("it is not your turn" if self._in_a_game else "you have no game to play just now")

    def play(self, text: str) -> None:
        """Sends the secret or the guess that is needed. Raises `BadCode`."""
        state = self.check_play()
        code = parse_code(text, state.rules)
        if self.seat.need == "secret":
            self.send(p.Secret(state.game, code))
        else:
            self.send(p.Guess(state.game, next_turn(state), code))

    @property
    def _in_a_game(self) -> bool:
        state = self.game.state
        return state is not None and state.role != "spectator" and state.phase != "over"

    def check_resign(self) -> p.State:
        if not self._in_a_game or not self.game.state:
            raise NotAllowed("there is no game to resign")
        return self.game.state

    def before_resigning(self) -> Decision:
        question = f"Resign this game? {tally.cost_of_resigning(self.check_resign())}".strip()
        return Decision(question, {"y": "Resign", "n": "Play on"})

    def resign(self) -> None:
        self.send(p.Resign(self.check_resign().game))

    @property
    def can_go_on(self) -> bool:
        return self.seat.need in ("ready", "rematch")

    @property
    def can_rematch(self) -> bool:
        return False

    def go_on(self) -> None:
        """Goes on to the match's next game, a rematch, or a new match if there is nobody to ask for one."""
        if self.game.state and (self.game.playing or self.can_rematch):
            self.send(p.Ready(self.game.state.game))
        else:
            self.hang_up()

    @property
    def moment(self) -> object:
        """Returns what a command is aimed at. If this changes while its question is open, it is dropped."""
        return self.game.state and self.game.state.game

    # Looking at a game

    @property
    def holds_the_secret(self) -> bool:
        """Says whether this player has set the secret of a game in play, or is choosing it."""
        return any(game.role == "setter" and game.phase != "over" for game in self.game.games)

    def check_secret(self) -> p.State:
        state = self.game.twin or self.game.state
        if state and sealed(state):
            raise NotAllowed(self.why_sealed)
        if not state or not (state.secret or self.holds_the_secret):
            raise NotAllowed("you have no secret to show")
        return state

    def check_review(self) -> p.State:
        state = self.game.state
        if not state or state.phase != "over":
            raise NotAllowed("a game can be reviewed once it is over")
        if sealed(state):  # A review can give the secret away.
            raise NotAllowed(self.why_sealed)
        return state

    def check_theirs(self) -> p.State:
        twin = self.game.twin
        if not twin:
            raise NotAllowed("only head to head is there a second game")
        if twin.phase != "over":
            raise NotAllowed("a game can be reviewed once it is over")
        return twin

    def hints_played(self, state: p.State) -> tuple[int, ...]:
        return self.seat.keeper.hints_played(state) if self.seat.keeper else ()

    @property
    def pencil(self) -> Pencil | None:
        return self.seat.keeper.saved.pencil if self.seat.keeper else None

    def jot(self, pencil: Pencil) -> None:
        """Keeps the breaker's notes, to be saved with the seat."""
        if self.seat.keeper:
            self.seat.keeper.saved.pencil = pencil

    # Others

    @property
    def public_url(self) -> str:
        return self.servers.public_url(self.seat.url)

    def check_link(self) -> None:
        if not (self.has_company and (self.game.waiting or self.game.race)):
            raise NotAllowed("there is a link only while others can join you")

    def check_challenge(self) -> p.State:
        state = self.game.state
        if not state or state.role == "spectator" or state.phase != "over" or self.game.playing:
            raise NotAllowed("you can challenge a friend once this is over")
        return state

    def challenge_a_friend(self) -> None:
        """Goes on to set a challenge, under the rules of the game that has just ended."""
        plan = Plan(
            "opener",
            server=None if self.plan.serve else self.url or None,
            serve=self.plan.serve,
            room=self.plan.room,
            rules=choices_for(self.check_challenge().rules),
            name=self.plan.name,
        )
        self.go_to(Launch(plan))

    # Leaving

    @property
    def guests(self) -> int:
        """Counts the other people's connections that quitting would end."""
        own = 1 if self.seat.is_open else 0
        return max(0, self.servers.connections - own)

    @property
    def way_to_forfeit(self) -> Forfeit | None:
        """Returns how to leave for good, if anyone would otherwise wait for this player."""
        return None

    async def forfeit(self) -> None:
        raise NotImplementedError

    async def ask_to_leave(self, how: Leaving = "quit") -> None:
        """Asks at most one question, and leaves unless the player would rather stay."""
        forfeit = self.way_to_forfeit if how == "quit" else None
        if self.guests and not self.ui.interactive:
            self.ui.note(words.guests_warning(self.guests))
        elif decision := self._before_leaving(forfeit):
            way = await self.ui.decide(decision)
            if way in (None, "p", "n"):
                return
            if forfeit and way == forfeit.letter:
                self.forfeited = True
                await self.forfeit()
        self.leave(how)

    def _before_leaving(self, forfeit: Forfeit | None) -> Decision | None:
        if self.guests:
            ways = {"y": "Quit", "n": "Stay"}
            if forfeit:
                ways[forfeit.letter] = f"{forfeit.label} and quit"
            return Decision(words.guests_warning(self.guests), ways)
        if forfeit:
            ways = {"s": "Step away and keep my seat", forfeit.letter: forfeit.label, "p": "Play on"}
            return Decision(forfeit.question, ways)
        return None

    @property
    def seat_held(self) -> str:
        """Says how long the seat is held if the player steps away now, or nothing if it is not."""
        return ""

    @property
    def parting_words(self) -> str:
        return ""
