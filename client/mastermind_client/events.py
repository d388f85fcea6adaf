"""Says what a message changed. Front ends are told these, and so never compare two states."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mastermind_shared.game import Role, Row
from mastermind_shared.protocol import OpenSeat, RaceState, State, Waiting


class Event(Struct, frozen=True): ...


class Queued(Event, frozen=True): ...


class Paired(Event, frozen=True): ...


class GameStarted(Event, frozen=True): ...


class GameEnded(Event, frozen=True): ...


class MatchEnded(Event, frozen=True): ...


class SecretShown(Event, frozen=True):
    """A race's game has been checked, which waits for the end of its round."""


class Entered(Event, frozen=True): ...


class RoundStarted(Event, frozen=True): ...


class RoundEnded(Event, frozen=True): ...


class DebriefReady(Event, frozen=True): ...


class HostChanged(Event, frozen=True): ...


class LockChanged(Event, frozen=True): ...


class PlayersArrived(Event, frozen=True):
    names: tuple[str, ...]  # as far as the standings show them


class PlayersLeft(Event, frozen=True): ...


class ConnectionChanged(Event, frozen=True):
    up: bool


class OtherQueued(Event, frozen=True):
    seat: OpenSeat  # one that does not fit this player's


class SecretSet(Event, frozen=True):
    awaited: bool  # false if it was there from the first sight of the game


class RowsMarked(Event, frozen=True):
    start: int  # the index of the first new row


class CodeHidden(Event, frozen=True):
    """Head to head, one player has set a code, and the other has not yet."""

    by: Role  # in the listener's own game


class TwinMarked(Event, frozen=True):
    """Head to head, the other game has new rows. The events without `Twin` are about the listener's own."""


class TwinEnded(Event, frozen=True): ...


class BothEnded(Event, frozen=True): ...


class RowsLost(Event, frozen=True):
    """The server has gone back on some, as after a restore from a backup."""

    kept: int


class PlayerAway(Event, frozen=True):
    role: Role


class PlayerBack(Event, frozen=True):
    role: Role


class PlayerReady(Event, frozen=True):
    role: Role


def in_queue(before: Waiting | None, now: Waiting) -> Iterator[Event]:
    if not before:
        yield Queued()
    yield from (OtherQueued(seat) for seat in now.others if not before or seat not in before.others)


def in_game(before: State | None, now: State) -> Iterator[Event]:
    """`before` is None if the game is new."""
    if not before:
        yield GameStarted()
    if now.phase == "guessing" and (not before or before.phase == "setting"):
        yield SecretSet(awaited=before is not None)
    earlier = before.rows if before else ()
    kept = _rows_in_common(earlier, now.rows)
    if kept < len(earlier):
        yield RowsLost(kept)
    if kept < len(now.rows):
        yield RowsMarked(kept)
    was_over = before is not None and before.phase == "over"
    if now.phase == "over" and not was_over:
        yield GameEnded()
    if now.race and now.secret and not (before and before.secret):
        yield SecretShown()


def in_twins(before: Sequence[State], now: Sequence[State]) -> Iterator[Event]:
    """Takes the listener's own game and its twin. `before` is empty if these two are new."""
    own, twin = now
    if own.phase == twin.phase == "setting":
        if own.commitment and not (before and before[0].commitment):
            yield CodeHidden(by="setter")
        if twin.commitment and not (before and before[1].commitment):
            yield CodeHidden(by="breaker")
    if twin.rows != (before[1].rows if before else ()):
        yield TwinMarked()
    if twin.phase == "over" and not (before and before[1].phase == "over"):
        yield TwinEnded()
    had_ended = before and all(game.phase == "over" for game in before)
    if own.phase == twin.phase == "over" and not had_ended:
        yield BothEnded()


def in_match(before: State | None, now: State) -> Iterator[Event]:
    if now.match.over and not (before and before.match.over):
        yield MatchEnded()
    yield from _of_player("setter", before, now)
    yield from _of_player("breaker", before, now)


def _rows_in_common(earlier: Sequence[Row], later: Sequence[Row]) -> int:
    count = 0
    for one, other in zip(earlier, later, strict=False):
        if one != other:
            break
        count += 1
    return count


def _of_player(role: Role, before: State | None, now: State) -> Iterator[Event]:
    player = now.players[role]
    was = before.players[role] if before else None
    grace_began = was is not None and was.grace_left is None and player.grace_left is not None
    just_left = was is not None and player.left and not was.left
    if not player.connected and (not was or was.connected or grace_began or just_left):
        yield PlayerAway(role)
    elif player.connected and was and not was.connected:
        yield PlayerBack(role)
    if player.ready and not (was and was.ready):
        yield PlayerReady(role)


def in_race(before: RaceState | None, now: RaceState) -> Iterator[Event]:
    is_for_the_next_class = before and before.race != now.race and now.phase == "gathering"
    if not before or is_for_the_next_class:
        yield Entered()
        before = None
    elif now.players > before.players:
        here_before = {line.entrant for line in before.standings}
        yield PlayersArrived(tuple(line.name for line in now.standings if line.entrant not in here_before))
    elif now.players < before.players:
        yield PlayersLeft()
    has_moved_on = not before or (before.race, before.round, before.phase) != (now.race, now.round, now.phase)
    if now.round and has_moved_on:
        yield RoundStarted() if now.phase == "racing" else RoundEnded()
    elif before and (before.host, before.hosting) != (now.host, now.hosting):
        yield HostChanged()
    elif before and before.locked != now.locked:
        yield LockChanged()
