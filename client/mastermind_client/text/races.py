"""What both front ends say about a race."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mastermind_shared import Rules
from mastermind_shared.errors import NotAllowed
from mastermind_shared.protocol import Line, RaceState, RaceSummary, State
from mastermind_shared.text import fold, plural

from ..plan import Terms
from ..storage.history import Heat
from .words import race_name, rules_name

FOR_A_PLAYER, FOR_A_SCREEN = 10, 100  # the places that the server sends; a host gets as many as a screen
SCREEN = "Screen"  # the name of one that was given none, here and on the page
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


def welcome(race: RaceState, opened: bool, serving: bool) -> str:
    """Someone who has `opened` a race, and is alone in it, may have mistyped a word."""
    if opened and race.players == bool(race.you):
        mistyped = race.room and race.you and not serving  # a screen is read by the whole room
        doubt = " To join one that is on, check its word." if mistyped else ""
        return f"You have opened a new race, {race.room or 'with no word'}.{doubt}"
    where = race_name(race.room)
    return f"You are {race.you.name} in {where}." if race.you else f"This is {where}."


def terms_may_change(race: RaceState) -> str:
    """The host's choices reach the server only with the start."""
    return "The host may change the terms." if race.phase == "gathering" and not race.hosting else ""


def waiting(race: RaceState) -> str:
    """For all but the host, while no round is on."""
    host = "the host" if race.host == SCREEN else race.host or "a host"
    return f"Waiting for {host} to start {next_round(race)}..."


def next_round(race: RaceState) -> str:
    return "a new race" if race.phase == "over" else f"round {race.round + 1}"


def points(rules: Rules, guesses: int) -> int:
    """For a code that was broken."""
    return rules.turns + 1 - guesses


def own_game(state: State) -> str:
    """How it ended, and what it earned."""
    if state.outcome == "broken":
        earned = plural(points(state.rules, len(state.rows)), "point")
        return f"You broke the code in {plural(len(state.rows), 'guess')}: {earned}."
    how = {"unbroken": "You ran out of turns", "resigned": "You resigned", "abandoned": "You left the round"}
    return f"{how.get(state.outcome or '', 'The round ended first')}: no points."


def too_late(line: Line, race: RaceState) -> bool:
    """Whether they entered after the last round."""
    return race.phase == "over" and line.status == "waiting" and not line.points


def place(line: Line, race: RaceState) -> int | None:
    """None while nobody has scored, and for someone who waits for the next race."""
    return line.place if race.standings and race.standings[0].points and not too_late(line, race) else None


def _most_sent(race: RaceState) -> int:
    return FOR_A_PLAYER if race.you and not race.hosting else FOR_A_SCREEN


def field(race: RaceState) -> int:
    """How many have a place. Those who have left keep theirs, but are not among the `players`."""
    listed = [line for line in shown(race) if not too_late(line, race)]
    if len(race.standings) < _most_sent(race):
        return len(listed)
    present = race.finished if race.phase == "over" else race.players
    return max(present, len(listed), *(line.place for line in listed))


def limit(race: RaceState) -> str:
    """Empty unless the server may have left places out."""
    if len(race.standings) < (most := _most_sent(race)) or field(race) == most == race.players:
        return ""
    more = f" The host and a screen get {FOR_A_SCREEN}." if most == FOR_A_PLAYER else ""
    return f"You get the first {most} places{', and your own' * bool(race.you)}.{more}"


def own_place(race: RaceState) -> str:
    """Empty while there is nothing to tell the entrants apart."""
    if race.you and too_late(race.you, race):
        return "You are in the next race."
    if not race.you or not place(race.you, race):
        return ""
    return f"You are {ordinal(race.you.place)} of {field(race):,}: {plural(race.you.points, 'point')}."


def heat(state: State, race: RaceState) -> Heat | None:
    """None unless these standings are from the end of this game's round."""
    if not race.you or race.phase == "racing" or (race.race, race.round) != (state.race, state.match.number):
        return None
    return Heat(race.room or "", race.round, race.rounds, place(race.you, race), field(race))


def decimals(race: RaceState) -> int:
    """Of a second: enough to show what broke each tie."""
    ties = [(a.seconds, b.seconds) for a, b in pairwise(race.standings) if a.points == b.points]
    return next((n for n in (1, 2) if all(a == b or round(a, n) != round(b, n) for a, b in ties)), 3)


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


def shown(race: RaceState, most: int | None = None) -> list[Line]:
    """The leaders, and then the listener."""
    lines = list(race.standings[:most])
    return [*lines, race.you] if race.you and race.you not in lines else lines


def left_out(race: RaceState, lines: Iterable[Line]) -> int:
    """How many have a place, beyond these."""
    return field(race) - sum(not too_late(line, race) for line in lines)


def standings(race: RaceState, most: int) -> Iterator[str]:
    lines, digits = shown(race, most), decimals(race)
    for line in lines:
        time = f", {line.seconds:.{digits}f} s" if line.points else ""
        score = "waiting for the next race" if too_late(line, race) else plural(line.points, "point") + time
        rank = ordinal(line.place) if place(line, race) else "-"
        yield f"  {rank:>4}  {line.name}{' (you)' * (line == race.you)}: {score}"
    if more := left_out(race, lines):
        yield f"        and {more:,} more"


def named(race: RaceState, name: str) -> Line:
    """Raises `NotAllowed` unless the standings have that name."""
    if not name:
        raise NotAllowed("say whom, as in /remove Ann")
    for line in race.standings:
        if fold(line.name) == fold(name):
            return line
    among = f"among the first {FOR_A_SCREEN}" if limit(race) else "in the standings"
    raise NotAllowed(f"nobody {among} is called {name}; /standings lists them")
