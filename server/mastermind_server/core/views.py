"""What each listener may see. A view is built by adding, so a new field of a match leaks nowhere."""

from mastermind_shared.commitment import commitment
from mastermind_shared.protocol import LiveGame, Marked, MatchStatus, Player, Players, State, Viewer

from ..model.match import Match
from .table import Table


def state(table: Table, viewer: Viewer, now: float, kind: type[State] = State) -> State:
    match = table.match
    game = match.game
    secret, salt = match.secret_and_salt(viewer)
    return kind(
        game=match.game_id,
        phase=game.phase,
        role=viewer,
        rules=game.rules,
        rows=game.rows,
        players=_players(table, now),
        match=MatchStatus(
            match.number,
            match.games,
            match.over,
            match.winner,
            match.role(match.quitters[0]) if len(match.quitters) == 1 else None,
        ),
        clock=match.clock or None,
        seconds_left=seconds_left(table.clock_due, now),
        commitment=commitment(match.salt, game.secret) if game.secret else None,
        secret=secret,
        salt=salt,
        outcome=game.outcome,
        forfeited_by=game.forfeited_by,
    )


def marked(match: Match, turn: int) -> Marked:
    row = match.game.rows[turn - 1]
    return Marked(match.game_id, turn, row.code, row.exact, row.misplaced)


def live_game(table: Table, now: float) -> LiveGame:
    match = table.match
    return LiveGame(match.game_id, _players(table, now), match.game.rules, match.game.phase)


def _players(table: Table, now: float) -> Players:
    setter = table.match.setter
    return Players(_player(table, setter, now), _player(table, 1 - setter, now))


def _player(table: Table, index: int, now: float) -> Player:
    seat = table.match.seats[index]
    connected = table.players[index] is not None or index not in table.match.people
    return Player(seat.name, seat.score, connected, seat.ready, seconds_left(table.grace_due[index], now))


def seconds_left(due: float | None, now: float) -> float | None:
    return None if due is None else max(0.0, round(due - now, 1))
