"""Builds what each listener may see. A view is built by adding, so a new field of a match leaks nowhere."""

from mastermind_shared.commitment import commitment
from mastermind_shared.protocol import LiveGame, Marked, MatchStatus, Player, Players, State, Viewer
from mastermind_shared.rules import preset_name
from mastermind_shared.text import likeness
from mastermind_solver import known_par

from ...model.match import Match
from .table import Table


def state(table: Table, side: Match, seat: int | None, now: float, kind: type[State] = State) -> State:
    """Returns one of a table's games as that seat sees it or, with no seat, as a spectator does."""
    game = side.game
    viewer: Viewer = "spectator" if seat is None else side.role(seat)
    secret, salt = side.secret_and_salt(viewer)
    par, par_proven = (game.outcome and known_par(game.rules)) or (None, False)
    return kind(
        game=side.game_id,
        phase=side.phase,
        role=viewer,
        rules=game.rules,
        rows=game.rows,
        players=_players(table, side, seat, now),
        match=MatchStatus(
            number=side.number,
            games=side.games,
            over=side.over,
            winner=side.winner,
            forfeited_by=side.role(side.quitters[0]) if len(side.quitters) == 1 else None,
            by_points=side.by_points,
        ),
        clock=side.clock or None,
        seconds_left=seconds_left(table.clock_due.get(side.game_id), now),
        commitment=commitment(side.salt, game.secret) if game.secret else None,
        secret=secret,
        salt=salt,
        outcome=game.outcome,
        forfeited_by=game.forfeited_by,
        rules_name=preset_name(game.rules),
        points=game.points if game.outcome and side.by_points else None,
        par=par,
        par_proven=par_proven,
        twin=side.twin_id,
        tally=side.tally(),
    )


def marked(match: Match, turn: int) -> Marked:
    row = match.game.rows[turn - 1]
    return Marked(match.game_id, turn, row.code, row.exact, row.misplaced)


def live_games(table: Table, now: float) -> list[LiveGame]:
    return [
        LiveGame(side.game_id, _players(table, side, None, now), side.game.rules, side.phase, side.twin_id)
        for side in table.match.sides()
    ]


def seconds_left(due: float | None, now: float) -> float | None:
    return None if due is None else max(0.0, round(due - now, 1))


def _players(table: Table, side: Match, viewer: int | None, now: float) -> Players:
    return Players(_player(table, side.setter, viewer, now), _player(table, side.breaker, viewer, now))


def _player(table: Table, index: int, viewer: int | None, now: float) -> Player:
    match = table.match
    seat = match.seats[index]
    is_person = index in match.people
    connected = table.players[index] is not None or not is_person
    numbered = is_person and index != viewer and _is_ambiguous(match, index, viewer)
    return Player(
        name=seat.name,
        score=seat.score,
        connected=connected,
        ready=seat.ready,
        grace_left=seconds_left(table.grace_due[index], now),
        computer=match.is_computer(index),
        anonymous=seat.anonymous,
        shown_as=f"{seat.name} (2)" if numbered else None,
        left=seat.left and not connected,
        wins=seat.wins,
    )


def _is_ambiguous(match: Match, index: int, viewer: int | None) -> bool:
    """Says whether the viewer could take the name in this seat for their own, or for the other player's."""
    name, other = likeness(match.seats[index].name), likeness(match.seats[1 - index].name)
    return name in (other, "you") if viewer is not None else name == other and index == 1
