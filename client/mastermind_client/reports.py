"""Prints what `review`, `history` and `stats` draw from the record of finished games."""

import math
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from mastermind_shared import MastermindError
from mastermind_shared.text import plural
from mastermind_solver import check_size

from . import coach
from .storage import losses
from .storage.history import Record, find, records, seen_by
from .storage.meetings import meetings_in
from .storage.seats import free_seats
from .text import past, progress, stats, words

PATIENCE = 1  # seconds that `stats` spends on further reviews, after its first
NO_STATS = "There are no figures yet: they come once you have been the breaker."
NO_GAMES = "You have no finished games yet. Play one with mastermind-client --solo."


def _games(name: str | None) -> list[Record]:
    games, unreadable = records()
    for path in unreadable:
        print(f"Skipped {path}: it is damaged, or from a later version.", file=sys.stderr)
    shown = seen_by(name, games)
    if len(shown) < len(games):
        print(past.OTHERS_HIDDEN, file=sys.stderr)
    return shown


def game_to_review(game_id: str | None, name: str | None = None) -> Record:
    games = [game for game in _games(name) if game.game.startswith((game_id or "").lower())]
    if not games:
        raise MastermindError(
            f"there is no finished game {game_id!r} in your history; mastermind-client history lists them"
            if game_id
            else "you have no finished games yet; play one with mastermind-client --solo"
        )
    game = games[-1]
    if not game_id and game.twin and game.role == "setter":  # The player's own game is meant, head to head.
        game = find(game.twin, "breaker") or game
    if game.sealed:
        raise MastermindError(past.NOT_YET)
    check_size(game.rules)
    return game


def show_review(game_id: str | None, name: str | None = None) -> None:
    game = game_to_review(game_id, name)
    ended = datetime.fromtimestamp(game.ended)
    print(f"Game {game.game}, {ended:%Y-%m-%d %H:%M}, {words.rules_name(game.rules)}.")
    print(past.part_played(game) + "\n")
    for line in coach.review_lines(game.rules, game.rows, game.game, hints=game.hints):
        print(line, flush=True)


def show_history(name: str | None = None) -> None:
    meetings = meetings_in(_games(name))
    if not meetings:
        print(NO_GAMES)
    for meeting in meetings:
        print(f"{meeting.own_game.game}  {past.line(meeting)}")
        if len(meeting.games) > 1:
            for game in meeting.games:
                print(f"  {game.game}  {past.needed_in(game)}")


def show_stats(name: str | None = None) -> None:
    games = _games(name)
    deadline = math.inf
    for _ in work_out(games):
        deadline = min(deadline, time.monotonic() + PATIENCE)  # from the first, which makes the others quick
        if time.monotonic() > deadline:
            break
    sections = ["\n".join(lines) for lines in stats_sections(games)]
    print("\n\n".join(sections) or (NO_STATS if games else NO_GAMES))


def work_out(games: list[Record]) -> Iterator[Record]:
    """Reviews the games that the charts still lack, the newest first, and yields after each."""
    charted = [game for kind in stats.by_kind(games) for game in progress.charted(kind)]
    for game in sorted(charted, key=lambda game: game.ended, reverse=True):
        if losses.recall(game.game) is None:
            with suppress(MastermindError):  # rows that no game could have
                coach.reviewed(game.rules, game.rows, game.game)
            yield game


def stats_sections(games: list[Record]) -> Iterator[list[str]]:
    """Yields the lines on opponents, and on each kind of game. The first line of each is its title."""
    if against_each := list(stats.record_lines(meetings_in(games))):
        yield ["Against each opponent", *against_each]
    for kind in stats.by_kind(games):
        charted = progress.charted(kind)
        lost = [losses.recall(game.game) for game in charted]
        yield [*stats.summary(kind, coach.optimum(kind[0].rules)), *progress.chart(charted, lost)]
    unfinished = sum(seat.unfinished for seat in free_seats())
    if games and unfinished:
        yield [f"Not counted until resumed or given up: {plural(unfinished, 'saved game')}."]
