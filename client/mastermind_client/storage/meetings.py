"""Groups the history as people remember it. Between two people, that is the games that counted together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mastermind_shared.game import other
from mastermind_shared.rules import rules_key

from .history import MatchResult, Record

SERVERS_COMPUTER = "Computer"
REMATCH_WITHIN = 3600  # seconds


class Guesses(NamedTuple):
    own: int
    theirs: int

    @property
    def result(self) -> MatchResult:
        if self.own == self.theirs:
            return "drawn"
        return "won" if self.own < self.theirs else "lost"


class Meeting(NamedTuple):
    games: list[Record]
    result: MatchResult | None = None  # between two people, once all its games were played
    guesses: Guesses | None = None  # where they decided it

    @property
    def own_game(self) -> Record:
        """Returns the latest game that the player broke, or else the latest of all."""
        return next((game for game in reversed(self.games) if game.role == "breaker"), self.games[-1])


def is_between_people(game: Record) -> bool:
    """The terminal's own computer counts as a person, since it takes both sides as one does."""
    if game.tally:
        return True
    return not (game.race or game.challenge or game.opponent == SERVERS_COMPUTER)


def counted_guesses(game: Record) -> int:
    """Returns the guesses that a game counts as for its breaker."""
    if game.outcome == "broken":
        return len(game.rows)
    setter_gave_up = game.won == (game.role == "breaker")
    return 0 if setter_gave_up else game.rules.turns + 1


def meetings_in(history: Sequence[Record]) -> list[Meeting]:
    """Takes the games, and returns the meetings, each with the oldest first."""
    meetings = []
    by_tally = defaultdict(list)
    by_pair = defaultdict(list)
    for game in history:
        if game.tally:
            by_tally[game.tally.match, game.seat].append(game)
        elif is_between_people(game):
            by_pair[game.name, game.opponent, rules_key(game.rules)].append(game)
        else:
            meetings.append(Meeting([game]))
    meetings += [_tallied(games) for games in by_tally.values()]
    meetings += [meeting for games in by_pair.values() for meeting in _worked_out(games)]
    return sorted(meetings, key=lambda meeting: meeting.games[-1].ended)


def _tallied(games: list[Record]) -> Meeting:
    for game in games:
        if (tally := game.tally) and tally.result:
            guesses = Guesses(own=tally.guesses[game.role], theirs=tally.guesses[other(game.role)])
            result: MatchResult = "won" if tally.result == game.role else "lost"
            return Meeting(
                games, "drawn" if tally.result == "draw" else result, None if game.forfeited else guesses
            )
    return Meeting(games)


def _worked_out(games: list[Record]) -> Iterator[Meeting]:
    """Finds the meetings in one player's games against one opponent, which were stored with no tally.

    Only a match's last game holds its result, so a run of games up to such a one is a match. A single game
    and the next are a pair, if the sides were swapped and little time had passed.
    """
    holds_both_sides = len({game.game for game in games}) < len(games)
    if holds_both_sides:  # Two terminals played under one name, and nothing says whose each record is.
        yield from (Meeting([game]) for game in games)
        return
    runs = _runs(games)
    while runs:
        run = runs.pop(0)
        if len(run) > 1:
            yield _stored_match(run)
        elif runs and len(runs[0]) == 1 and _is_rematch(run[0], runs[0][0]):
            pair = run + runs.pop(0)
            yield Meeting(pair, _guesses_in(pair).result, _guesses_in(pair))
        else:
            yield Meeting(run)


def _runs(games: list[Record]) -> list[list[Record]]:
    runs: list[list[Record]] = []
    for game in games:
        if runs and not runs[-1][-1].match:
            runs[-1].append(game)
        else:
            runs.append([game])
    return runs


def _is_rematch(first: Record, second: Record) -> bool:
    is_soon = second.ended - first.ended <= REMATCH_WITHIN
    return second.match is not None and first.role != second.role and is_soon


def _stored_match(games: list[Record]) -> Meeting:
    """It has the result that was stored. Its guesses are given only if they bear that out."""
    result = games[-1].match
    guesses = _guesses_in(games)
    was_played_out = len(games) % 2 == 0 and all(game.outcome != "abandoned" for game in games)
    return Meeting(games, result, guesses if was_played_out and guesses.result == result else None)


def _guesses_in(games: list[Record]) -> Guesses:
    return Guesses(
        own=sum(counted_guesses(game) for game in games if game.role == "breaker"),
        theirs=sum(counted_guesses(game) for game in games if game.role == "setter"),
    )
