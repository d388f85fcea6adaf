"""Decides what to send, and to send again, on each of a seat's connections. It has no socket and no clock."""

from itertools import count

from msgspec.structs import replace

from mastermind_shared import MastermindError
from mastermind_shared import protocol as p
from mastermind_shared.address import server_url

from ..incoming import Twins

MAX_REDIRECTS = 10
GREETING_ID = 0
# These end the seat, even when they come unasked.
FINAL = "server_full", "removed", "dismissed", "unknown_token"

Greeting = p.Play | p.Resume | p.Watch | p.Enter | p.Attempt
Repeatable = p.Move | p.Leave | p.Order


class Refused(MastermindError):
    def __init__(self, error: p.Error) -> None:
        super().__init__(error.message)
        self.code = error.code
        self.unasked = error.id is None


def worth_retrying(error: p.Error) -> bool:
    """Says whether to send the request again in a second. With `retry_after`, the wait is far longer."""
    return error.code in ("storage", "too_fast") and error.retry_after is None


def answers(message: p.ServerMessage | Twins, request: Repeatable) -> bool:
    """Says whether the request need not be sent again."""
    if isinstance(message, Twins):
        return answers(message.first, request) or answers(message.second, request)
    if isinstance(message, p.Error):
        return message.id == request.id and not worth_retrying(message)
    if isinstance(message, p.Marked):
        return isinstance(request, p.Guess) and (request.game, request.turn) == (message.game, message.turn)
    if isinstance(request, p.Order):
        return isinstance(message, p.RaceState) and _obeyed(request, message)
    if not isinstance(message, p.State):
        return False
    if isinstance(request, p.Leave):
        return message.match.over
    if message.twin == request.game:  # It speaks only of the other game, unless it is about being ready.
        return isinstance(request, p.Ready) and message.players[message.role].ready
    if message.game != request.game:
        return True
    match request:
        case p.Guess():
            return message.phase == "over" or len(message.rows) >= request.turn
        case p.Secret():
            return message.phase != "setting" or message.commitment is not None
        case p.Resign():
            return message.phase == "over"
    return message.players[message.role].ready


def _obeyed(order: p.Order, race: p.RaceState) -> bool:
    if race.race != order.race:
        return True
    match order:
        case p.Start():
            return race.round >= order.round
        case p.Stop(last=True):
            return race.phase == "over"
        case p.Stop():
            return race.round > order.round or race.phase != "racing"
        case p.Lock():
            return race.locked == order.locked
        case p.Dismiss():
            return False
    return all(line.entrant != order.entrant for line in race.standings)


class Exchange:
    """Each method returns the requests to write now."""

    def __init__(self, url: str, greeting: Greeting) -> None:
        self.url = url
        self.unanswered: list[Repeatable] = []
        self._greeting = replace(greeting, id=GREETING_ID)
        self._ids = count(1)
        self._came_from: list[str] = []
        self._caught_up = False  # whether this connection has had its first `state` or `race`

    def start_again(self) -> list[p.Request]:
        """Returns the greeting for a new connection.

        Moves wait for its `state`, which may show that they arrived.
        """
        self._caught_up = False
        return [self._greeting]

    def send(self, request: Repeatable) -> list[p.Request]:
        request = replace(request, id=next(self._ids))
        self.unanswered.append(request)
        return [request] if self._caught_up else []

    def wish_for(self, play: p.Play) -> list[p.Request]:
        """Changes the terms of a wait. On the same connection, two who do so at once still meet."""
        if not isinstance(self._greeting, p.Play):
            return []
        self._greeting = replace(play, id=GREETING_ID)
        return [self._greeting]

    def retry(self, request_id: p.RequestId) -> list[p.Request]:
        return [request for request in (self._greeting, *self.unanswered) if request.id == request_id]

    def receive(self, message: p.ServerMessage | Twins) -> list[p.Request]:
        """Raises `Refused` if this connection can lead nowhere."""
        self.unanswered = [sent for sent in self.unanswered if not answers(message, sent)]
        match message:
            case p.Error() if not worth_retrying(message):
                if message.id == GREETING_ID or message.code in FINAL:
                    raise Refused(message)
            case p.Seated():
                self._greeting = p.Resume(message.token, id=GREETING_ID)
            case p.State() | Twins() | p.RaceState() if not self._caught_up:
                self._caught_up = True
                return list(self.unanswered)
        return []

    def follow(self, redirect: p.Redirect) -> bool:
        """Returns whether the next connection goes elsewhere. Nobody is moved once seated."""
        if not isinstance(self._greeting, p.Play):
            return False
        self._came_from.append(self.url)
        self.url = server_url(redirect.url)
        if len(self._came_from) >= MAX_REDIRECTS:
            self._greeting = replace(self._greeting, redirect=None)
        return True

    def turn_back(self) -> bool:
        """Returns whether there is a server to return to, and stay at, after a redirect that led nowhere."""
        if not self._came_from or not isinstance(self._greeting, p.Play):
            return False
        self._greeting = replace(self._greeting, redirect=None)
        self.url = self._came_from.pop()
        return True
