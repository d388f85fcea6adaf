"""Checks each request for a place, frees the connection from its last one, and sends it on."""

from typing import Literal

from msgspec.structs import replace

from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed, UnknownGame, UnknownToken
from mastermind_shared.rules import check_head_to_head, check_match, check_race
from mastermind_shared.text import label, room_key

from ...model.challenge import Attempt, Challenge
from ...model.match import Seat
from ..contests.challenges.challenges import Challenges
from ..contests.races.races import Races
from ..part import Context, Part
from ..peer import AtTable, InRace, Peer, Waiter
from ..tables import views
from ..tables.live_tables import LiveTables
from ..tables.referee import Referee
from .pairing import Pairing
from .room_limit import RoomLimit

LOBBY_SHOWN = 50

Purpose = Literal["a match", "a race", "an attempt", "opening a challenge"]  # of a token


class Reception(Part):
    def __init__(
        self,
        context: Context,
        tables: LiveTables,
        referee: Referee,
        pairing: Pairing,
        races: Races,
        challenges: Challenges,
    ) -> None:
        super().__init__(context)
        self._tables = tables
        self._referee = referee
        self._pairing = pairing
        self._races = races
        self._challenges = challenges
        self._room_limit = RoomLimit(context.clock)

    def play(self, peer: Peer, play: p.Play) -> None:
        seat = Seat.named(label(play.name or "", "name"))
        room = room_key(play.room)
        if play.role == "both":
            check_head_to_head(play.games)
        check_match(play.games, play.clock)
        rules = play.rules.resolve() if play.rules else None
        wish = p.OpenSeat(seat.name, play.role, rules, play.games, play.clock)
        if play.token and self._is_known(play.token, "a match"):
            self.resume(peer, p.Resume(play.token))
            return
        solo = play.opponent == "computer"
        if solo and play.role in ("setter", "both"):
            raise NotAllowed("the server's computer only sets; ask to be the breaker")
        self._require_free(peer)
        self._look_into(peer, room)

        token = play.token or self._random.randbytes(16).hex()
        earlier = self._make_way(peer, token)
        if solo:
            self._pairing.play_computer(peer, seat, wish, room, token)
        else:
            movable = bool(play.redirect) and not room
            arrival = self._pairing.arrival(earlier, room)
            self._pairing.find_opponent(Waiter(peer, seat, wish, room, token, movable, arrival))

    def enter(self, peer: Peer, enter: p.Enter) -> None:
        name = label(enter.name or "", "name")
        room = room_key(enter.room)
        check_race(enter.rounds, enter.clock)
        if enter.rules:
            enter.rules.resolve()
        if (
            enter.token
            and self._is_known(enter.token, "a race")
            and (entry := self._races.entry_of(enter.token))
        ):
            self._return_to_race(peer, entry, enter.token)
            return
        self._require_free(peer)
        self._look_into(peer, room)
        self._races.check_door(room)

        token = enter.token or self._random.randbytes(16).hex()
        self._make_way(peer, token)
        self._races.enter(peer, enter, name, room, token)

    def open_challenge(self, peer: Peer, request: p.Challenge) -> None:
        self._is_known(request.token, "opening a challenge")
        if request.token.lower() in self._pairing.waiting.by_token:
            raise NotAllowed("that token is for a match; make a new one for opening a challenge")
        self._look_into(peer, room_key(request.room))
        self._challenges.open(peer, request)

    def attempt(self, peer: Peer, request: p.Attempt) -> None:
        if request.token and self._is_known(request.token, "an attempt"):
            self.resume(peer, p.Resume(request.token))
            return
        self._require_free(peer)
        challenge = self._find_challenge(peer, request)
        name = self._challenges.admit(peer, challenge, request.name)
        token = request.token or self._random.randbytes(16).hex()
        self._make_way(peer, token)
        self._challenges.begin(peer, challenge, name, token, after=request.after)

    def show_results(self, peer: Peer, request: p.Results) -> None:
        self._challenges.show(peer, self._find_challenge(peer, request), request)

    def resume(self, peer: Peer, resume: p.Resume) -> None:
        if held := self._store.seat_of(resume.token):
            self._return_to_table(peer, *held, resume.token)
        elif entry := self._races.entry_of(resume.token):
            self._return_to_race(peer, entry, resume.token)
        else:
            raise UnknownToken("this server holds no seat for that token")

    def show_lobby(self, peer: Peer, request: p.List) -> None:
        room = room_key(request.room)
        now = self._clock.time()
        self._look_into(peer, room)
        tables = self._tables.listed(room, LOBBY_SHOWN)
        games = tuple(game for table in tables for game in views.live_games(table, now))[:LOBBY_SHOWN]
        own = {token.lower() for token in request.tokens or ()}
        seats = tuple(
            replace(waiter.wish, yours=True) if waiter.token.lower() in own else waiter.wish
            for waiter in self._pairing.waiting.first(room, LOBBY_SHOWN)
        )
        lobby = p.Lobby(
            games=games,
            seats=seats,
            race=self._races.summary(room),
            daily=self._challenges.daily_summary(room),
            challenges=self._challenges.summaries(room),
            server=self._store.server_id,
        )
        self._batch.send(peer, lobby)

    def watch(self, peer: Peer, watch: p.Watch) -> None:
        room = room_key(watch.room)
        self._require_free(peer)
        self._look_into(peer, room)
        table_id = self._store.match_of(watch.game)
        match = self._tables.get(table_id).match if table_id else None
        if not (table_id and match and match.watchable and match.room in ("", room)):
            raise UnknownGame("there is no such game here; a private one needs its room")
        follows = None
        if match.twin_id and not watch.twin:
            side = match.facing(watch.game) or self._store.result(table_id, watch.game) or match
            follows = side.setter
        self.detach(peer)
        self._referee.watch(self._tables.get(table_id), peer, follows)

    def leave(self, peer: Peer, _: p.Leave) -> None:
        if isinstance(peer.place, AtTable):
            self._referee.leave(peer.place)
        if peer.entry:
            self._races.leave(peer.entry, peer)
        self.detach(peer)

    def detach(self, peer: Peer) -> None:
        if peer.entry:
            self._races.detach(peer.entry)
        elif isinstance(peer.place, Waiter):
            self._pairing.unqueue(peer.place)
        elif peer.place:
            self._referee.detach(peer, peer.place)

    def _is_known(self, token: str, wanted: Purpose) -> bool:
        """Says whether the store has this token. Raises `NotAllowed` if it has it for something else."""
        purpose: Purpose
        if held := self._store.seat_of(token):
            purpose = "an attempt" if isinstance(self._tables.get(held[0]).match, Attempt) else "a match"
        elif self._store.races.entrant_of(token):
            purpose = "a race"
        elif self._store.challenges.opened_by(token):
            purpose = "opening a challenge"
        else:
            return False
        if purpose != wanted:
            raise NotAllowed(f"that token is for {purpose}; make a new one for {wanted}")
        return True

    def _look_into(self, peer: Peer, room: str) -> None:
        """Holds a request that names a room to the limit on empty ones."""
        if not room:
            return
        self._room_limit.check(peer, room)
        live = (
            self._tables.listed(room, 1)
            or self._pairing.waiting.first(room, 1)
            or room in self._races.by_room
        )
        if not live and not self._store.challenges.keeps(room):
            self._room_limit.count_empty(peer, room)

    def _find_challenge(self, peer: Peer, request: p.Attempt | p.Results) -> Challenge:
        if request.daily:
            self._look_into(peer, room_key(request.room))
        return self._challenges.find(request)

    def _require_free(self, peer: Peer) -> None:
        place = peer.place
        if peer.entry:
            raise NotAllowed("this connection is in a race; leave it first")
        seated_at = place.table if isinstance(place, AtTable) and place.seat is not None else None
        if seated_at and not self._tables.get(seated_at).match.over:
            raise NotAllowed("this connection already has a seat; finish its match or leave first")

    def _make_way(self, peer: Peer, token: str) -> Waiter | None:
        """Frees a connection and a token for a new seat. Returns the place in a queue that either had."""
        earlier = self._pairing.waiting.by_token.get(token.lower())
        if earlier and earlier.peer is not peer:
            self._pairing.unqueue(earlier)
            self._batch.close_taken_over(earlier.peer)
        if not earlier and isinstance(peer.place, Waiter):
            earlier = peer.place
        self.detach(peer)
        return earlier

    def _return_to_table(self, peer: Peer, table_id: int, seat: int, token: str) -> None:
        table = self._tables.get(table_id)  # a damaged one is refused before anything changes
        self._referee.check(table)
        if peer.place != AtTable(table_id, seat):
            self._require_free(peer)
            self.detach(peer)
        self._referee.welcome(table.match, peer, token)
        self._referee.seat(self._tables.get(table_id), seat, peer)

    def _return_to_race(self, peer: Peer, entry: InRace, token: str) -> None:
        self._races.check_return(entry)
        if peer.entry != entry:
            self._require_free(peer)
            self.detach(peer)
        self._races.resume(entry, peer, token)
