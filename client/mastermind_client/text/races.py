"""Words what both front ends say about a race."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mastermind_shared.protocol import Line, RaceState, RaceSummary, State
from mastermind_shared.text import fold, plural

from ..plan import Terms
from ..storage.history import Standing
from .names import isolated
from .words import minutes, race_name, rules_name

HOST_LEAVING = "If you leave, someone else becomes the host for good."
_PHASES = {"gathering": "gathering", "racing": "racing now", "between": "between rounds", "over": "just over"}


def terms_of(race: RaceState) -> Terms:
    """Returns the race's terms as they were planned, which the next race starts from."""
    return Terms(race.rules, race.planned_rounds or race.rounds, race.clock)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def terms(chosen: Terms) -> str:
    clock = f" of {minutes(chosen.clock)}" if chosen.clock else " with no clock"
    return f"{rules_name(chosen.rules)}; {plural(chosen.games, 'round')}{clock}"


def summary(race: RaceSummary) -> str:
    return f"{plural(race.players, 'player')}, {_PHASES[race.phase]}{', locked' if race.locked else ''}"


def is_alone(race: RaceState) -> bool:
    """Says whether nobody has entered to play, but perhaps the listener."""
    return race.players == (1 if race.you else 0)


def welcome(race: RaceState, *, opened: bool, serving: bool) -> str:
    """Says which race this is.

    Someone who has `opened` a race, and is alone in it, may have mistyped a word.
    """
    if opened and is_alone(race):
        mistyped = race.room and race.you and not serving  # a screen is read by the whole room
        doubt = " To join one that is on, check its word." if mistyped else ""
        return f"You have opened a new race, {race.room or 'with no word'}.{doubt}"
    where = race_name(race.room)
    return f"You are {race.you.name} in {where}." if race.you else f"This is {where}."


def terms_may_change(race: RaceState) -> str:
    """Warns that the terms may change, since the host's choices reach the server only with the start."""
    return "The host may change the terms." if race.phase == "gathering" and not race.hosting else ""


def host_name(race: RaceState) -> str:
    return "the host" if race.host_anonymous else race.host or "a host"


def waiting(race: RaceState) -> str:
    """Says whom everyone is waiting for, while no round is on."""
    return f"Waiting for {host_name(race)} to start {next_round(race)}..."


def next_round(race: RaceState) -> str:
    return "a new race" if race.phase == "over" else f"round {race.round + 1}"


def own_game(state: State) -> str:
    """Says how the player's game ended, and what it earned."""
    if state.outcome == "broken":
        return (
            f"You broke the code in {plural(len(state.rows), 'guess')}: {plural(state.points or 0, 'point')}."
        )
    how = {"unbroken": "You ran out of turns", "resigned": "You resigned", "abandoned": "You left the round"}
    return f"{how.get(state.outcome or '', 'The round ended first')}: no points for this round."


def too_late(line: Line, race: RaceState) -> bool:
    """Says whether they entered after the last round."""
    return race.phase == "over" and line.status == "waiting"


def place(line: Line) -> int | None:
    return None if line.unplaced else line.place


def own_place(race: RaceState) -> str:
    """Says where the player stands, or nothing while there is nothing to tell the entrants apart."""
    if race.you and too_late(race.you, race):
        return "You are in the next race."
    if not race.you or not place(race.you):
        return ""
    return f"You are {ordinal(race.you.place)} of {race.ranked:,}, with {plural(race.you.points, 'point')}."


def standing(state: State, race: RaceState) -> Standing | None:
    """Returns what the history keeps of these standings, if they are from the end of this game's round."""
    if not race.you or race.phase == "racing" or (race.race, race.round) != (state.race, state.match.number):
        return None
    return Standing(
        room=race.room or "",
        round=race.round,
        rounds=race.rounds,
        place=place(race.you),
        players=race.ranked,
    )


def decimals(race: RaceState) -> int:
    """Returns how many decimals of a second it takes to show what broke each tie."""
    ties = [(a.seconds, b.seconds) for a, b in pairwise(race.standings) if a.points == b.points]
    for digits in 1, 2:
        if all(round(a, digits) != round(b, digits) for a, b in ties if a != b):
            return digits
    return 3


def podium(race: RaceState) -> list[Line]:
    return [line for line in race.standings[:3] if line.points]


def verdict(race: RaceState) -> str:
    """Says who has won a race that is over."""
    if not (best := podium(race)):
        return "Nobody broke a code, so nobody wins."
    if race.you and too_late(race.you, race) and fold(race.you.name) == fold(best[0].name):
        return f"Another {best[0].name} won the last race, before you came."
    return "You win the race!" if best[0] == race.you else f"{best[0].name} wins the race."


def shown(race: RaceState, most: int | None = None) -> list[Line]:
    """Returns the leaders, and then the listener."""
    lines = list(race.standings[:most])
    return [*lines, race.you] if race.you and race.you not in lines else lines


def left_out(race: RaceState, lines: Iterable[Line]) -> int:
    """Returns how many have a place, beyond these."""
    return max(0, race.ranked - sum(not too_late(line, race) for line in lines))


def standings(race: RaceState, most: int | None) -> Iterator[str]:
    lines = shown(race, most)
    digits = decimals(race)
    for line in lines:
        time = f", {line.seconds:.{digits}f} s" if line.points else ""
        score = "waiting for the next race" if too_late(line, race) else plural(line.points, "point") + time
        rank = ordinal(line.place) if place(line) else "-"
        yield f"  {rank:>4}  {isolated(line.name)}{' (you)' if line == race.you else ''}: {score}"
    if more := left_out(race, lines):
        yield f"        and {more:,} more"


def in_short(race: RaceState) -> str:
    """Says who has won and where the player stands, as far as either is known."""
    won = verdict(race) if race.phase == "over" else ""
    stands = own_place(race) if race.you and place(race.you) else ""
    return f"{won} {stands}".strip()
