"""What both front ends say about a race."""

from collections.abc import Iterator

from mastermind_shared.errors import NotAllowed
from mastermind_shared.protocol import Line, RaceState, RaceSummary, State
from mastermind_shared.text import fold, plural

from ..plan import Terms
from .words import race_name, rules_name

_PHASES = {"gathering": "gathering", "racing": "racing now", "between": "between rounds", "over": "just over"}


def terms_of(race: RaceState) -> Terms:
    return Terms(race.rules, race.rounds, race.clock)


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def terms(chosen: Terms) -> str:
    clock = f" of {minutes(chosen.clock)}" if chosen.clock else " with no clock"
    return f"{rules_name(chosen.rules)}; {plural(chosen.games, 'round')}{clock}"


def summary(race: RaceSummary) -> str:
    return f"{plural(race.players, 'player')}, {_PHASES[race.phase]}"


def opened(race: RaceState) -> str:
    doubt = " To join one that is on, check its word."
    return f"You have opened a new race, {race.room or 'with no word'}.{doubt if race.room else ''}"


def welcome(race: RaceState) -> str:
    """For whoever did not open it."""
    where = race_name(race.room)
    return f"You are {race.you.name} in {where}." if race.you else f"This is {where}."


def waiting(race: RaceState) -> str:
    """For all but the host, while no round is on."""
    return f"Waiting for {race.host or 'a host'} to start {next_round(race)}..."


def next_round(race: RaceState) -> str:
    return "a new race" if race.phase == "over" else f"round {race.round + 1}"


def own_game(state: State) -> str:
    """How it ended, and what it earned."""
    if state.outcome == "broken":
        points = plural(state.rules.turns + 1 - len(state.rows), "point")
        return f"You broke the code in {plural(len(state.rows), 'guess')}: {points}."
    how = {"unbroken": "You ran out of turns", "resigned": "You resigned", "abandoned": "You left the round"}
    return f"{how.get(state.outcome or '', 'The round ended first')}: no points."


def own_place(race: RaceState) -> str:
    """Empty while there is nothing to tell the entrants apart."""
    if not race.you or not any(line.points for line in race.standings):
        return ""
    # Those who have left keep their places, but are no longer counted.
    field = f" of {race.players:,}" * (race.players >= max(race.you.place, len(race.standings)))
    return f"You are {ordinal(race.you.place)}{field}: {plural(race.you.points, 'point')}."


def round_winner(race: RaceState) -> Line | None:
    """Of those whom the standings show."""
    broke = [line for line in (*race.standings, race.you) if line and line.status == "broken"]
    return min(broke, key=lambda line: (len(line.marks), line.took or 0), default=None)


def podium(race: RaceState) -> list[Line]:
    return [line for line in race.standings[:3] if line.points]


def verdict(race: RaceState) -> str:
    """Of a race that is over."""
    if not (best := podium(race)):
        return "Nobody broke a code, so nobody wins."
    return "You win the race!" if best[0] == race.you else f"{best[0].name} wins the race."


def shown(race: RaceState, most: int) -> list[Line]:
    """The leaders, with the listener in the last place if they would be left out."""
    lines = list(race.standings[:most])
    return [*lines[: most - 1], race.you] if race.you and race.you not in lines else lines


def standings(race: RaceState, most: int) -> Iterator[str]:
    lines = shown(race, most)
    for line in lines:
        time = f", {line.seconds:.1f} s" if line.points else ""
        name = line.name + " (you)" * (line == race.you)
        yield f"  {ordinal(line.place):>4}  {name}: {plural(line.points, 'point')}{time}"
    if race.players > len(lines):
        yield f"        and {race.players - len(lines):,} more"


def named(race: RaceState, name: str) -> Line:
    """Raises `NotAllowed` unless the standings have that name."""
    if not name:
        raise NotAllowed("say whom, as in /remove Ann")
    for line in race.standings:
        if fold(line.name) == fold(name):
            return line
    raise NotAllowed(f"nobody in the standings is called {name}; /standings lists them")
