"""Builds what each listener may see. A view is built by adding, so a new field of a match leaks nowhere."""

from mastermind_shared.commitment import commitment
from mastermind_shared.protocol import LiveGame, Marked, MatchStatus, Player, Players, State, Viewer
from mastermind_shared.rules import preset_name
from mastermind_shared.text import likeness
from mastermind_solver import known_par

from ...model.match import Match
from .table import Table


def state(table: Table, seat: int | None, now: float, kind: type[State] = State) -> State:
    """Returns the game as the player in that seat sees it or, with no seat, as a spectator does."""
    match = table.match
    game = match.game
    viewer: Viewer = "spectator" if seat is None else match.role(seat)
    secret, salt = match.secret_and_salt(viewer)
    par, par_proven = (game.outcome and known_par(game.rules)) or (None, False)
    return kind(
        game=match.game_id,
        phase=game.phase,
        role=viewer,
        rules=game.rules,
        rows=game.rows,
        players=_players(table, seat, now),
        match=MatchStatus(
            match.number,
            match.games,
            match.over,
            match.winner,
            match.role(match.quitters[0]) if len(match.quitters) == 1 else None,
            match.by_points,
        ),
        clock=match.clock or None,
        seconds_left=seconds_left(table.clock_due, now),
        commitment=commitment(match.salt, game.secret) if game.secret else None,
        secret=secret,
        salt=salt,
        outcome=game.outcome,
        forfeited_by=game.forfeited_by,
        rules_name=preset_name(game.rules),
        points=game.points if game.outcome and match.by_points else None,
        par=par,
        par_proven=par_proven,
    )


def marked(match: Match, turn: int) -> Marked:
    row = match.game.rows[turn - 1]
    return Marked(match.game_id, turn, row.code, row.exact, row.misplaced)


def live_game(table: Table, now: float) -> LiveGame:
    match = table.match
    return LiveGame(match.game_id, _players(table, None, now), match.game.rules, match.game.phase)


def seconds_left(due: float | None, now: float) -> float | None:
    return None if due is None else max(0.0, round(due - now, 1))


def _players(table: Table, viewer: int | None, now: float) -> Players:
    setter = table.match.setter
    return Players(_player(table, setter, viewer, now), _player(table, 1 - setter, viewer, now))


def _player(table: Table, index: int, viewer: int | None, now: float) -> Player:
    match = table.match
    seat, person = match.seats[index], index in match.people
    connected = table.players[index] is not None or not person
    numbered = person and index != viewer and _is_ambiguous(match, index, viewer)
    return Player(
        seat.name,
        seat.score,
        connected,
        seat.ready,
        seconds_left(table.grace_due[index], now),
        match.is_computer(index),
        seat.anonymous,
        f"{seat.name} (2)" if numbered else None,
        seat.left and not connected,
        seat.wins,
    )


def _is_ambiguous(match: Match, index: int, viewer: int | None) -> bool:
    """Says whether the viewer could take the name in this seat for their own, or for the other player's."""
    name, other = likeness(match.seats[index].name), likeness(match.seats[1 - index].name)
    return name in (other, "you") if viewer is not None else name == other and index == 1
