"""Holds what a race's host can order: when each order is open, what is asked first, and what is sent."""

from msgspec.structs import replace

from mastermind_shared import BadRules, Rules
from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed
from mastermind_shared.rules import check_race
from mastermind_shared.text import fold

from ..plan import Terms, choices_for
from ..text import races
from .race import Race
from .ui import Decision


def _second_thought(question: str, yes: str) -> Decision:
    return Decision(question, {"n": "Not now", "y": yes})


def check_hosting(flow: Race) -> p.RaceState:
    race = flow.check_entered()
    if race.hosting:
        return race
    if race.host and not race.host_anonymous:
        raise NotAllowed(f"only the host can do that, and the host is {race.host}")
    raise NotAllowed("only the host can do that")


# Rounds


def check_start(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if race.phase == "racing":
        raise NotAllowed(f"round {race.round} is still being played")
    if not race.players:
        raise NotAllowed("nobody has entered to play yet")
    return race


def before_start(flow: Race) -> Decision | None:
    if flow.game.playing:
        return None
    ways = {"n": "Not now", "y": "Same people again"}
    if flow.check_entered().opener:
        ways["c"] = "Next class: everyone else leaves"
    return Decision("Start a new race? These standings will be gone.", ways)


def start(flow: Race) -> None:
    race = check_start(flow)
    order = p.Start(race.race, race.round + 1)
    terms = flow.terms
    if terms != races.terms_of(race):
        order = replace(order, rules=choices_for(terms.rules), rounds=terms.games, clock=terms.clock)
    flow.send(order)


def check_stop(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if race.phase != "racing":
        raise NotAllowed("no round is being played")
    return race


def before_stop(flow: Race) -> Decision:
    return _second_thought("End this round now? Those who are still guessing get no points.", "End it")


def stop(flow: Race) -> None:
    race = check_stop(flow)
    flow.send(p.Stop(race.race, race.round))


def check_finish(flow: Race) -> p.RaceState:
    race = _check_not_over(flow)
    if race.phase == "gathering":
        raise NotAllowed("this race has not started")
    return race


def before_finish(flow: Race) -> Decision:
    question = "Finish the race now, and show the podium? Anyone still guessing gets no points."
    return _second_thought(question, "Finish it")


def finish(flow: Race) -> None:
    race = check_finish(flow)
    flow.send(p.Stop(race.race, race.round, last=True))


def _check_not_over(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if race.phase == "over":
        raise NotAllowed("this race is over")
    return race


# Who is in it


def check_lock(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if race.locked:
        raise NotAllowed("this race is locked already")
    return race


def lock(flow: Race) -> None:
    flow.send(p.Lock(check_lock(flow).race, locked=True))


def check_unlock(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if not race.locked:
        raise NotAllowed("this race is not locked")
    return race


def unlock(flow: Race) -> None:
    flow.send(p.Lock(check_unlock(flow).race, locked=False))


def _check_opener(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if not race.opener:
        raise NotAllowed("you are standing in for the host, and only they can do that")
    return race


def check_dismiss(flow: Race) -> p.RaceState:
    race = _check_opener(flow)
    if race.phase != "over":
        raise NotAllowed("the next class can come once this race is over")
    return race


def before_dismiss(flow: Race) -> Decision:
    question = "Open this race for the next class? Everyone else leaves, and these standings will be gone."
    return _second_thought(question, "Next class")


def dismiss(flow: Race) -> None:
    flow.send(p.Dismiss(check_dismiss(flow).race))


def check_remove(flow: Race) -> p.RaceState:
    race = _check_opener(flow)
    if all(line == race.you for line in race.standings):
        raise NotAllowed("there is nobody to remove")
    return race


async def remove(flow: Race, name: str) -> None:
    """Removes the entrant of that name. With none, a person picks one from a list."""
    race = check_remove(flow)
    line = await _pick_entrant(flow, race) if flow.ui.interactive and not name else _named(race, name)
    if not line:
        return
    question = f"Remove {line.name}, and their points, from this race?"
    ways = {"n": "Keep them", "y": "Remove them"}
    if not flow.ui.interactive or await flow.ui.decide(Decision(question, ways)) == "y":
        flow.ui.note(f"Removing {line.name}...", lasts="until news")
        flow.send(p.Remove(check_remove(flow).race, line.entrant))


async def _pick_entrant(flow: Race, race: p.RaceState) -> p.Line | None:
    lines = sorted((line for line in race.standings if line != race.you), key=lambda line: fold(line.name))
    choice = await flow.ui.choose("Remove whom?", [line.name for line in lines], search=True)
    return None if choice is None else lines[choice]


def _named(race: p.RaceState, name: str) -> p.Line:
    if not name:
        raise NotAllowed("say whom, as in /remove Ann")
    for line in race.standings:
        if fold(line.name) == fold(name):
            return line
    some_are_unlisted = races.left_out(race, race.standings) > 0
    among = f"among the first {len(race.standings)}" if some_are_unlisted else "in the standings"
    raise NotAllowed(f"nobody {among} is called {name}; /standings lists them")


def check_afresh(flow: Race) -> None:
    flow.check_entered()
    if not flow.is_screen:
        raise NotAllowed("only a race's screen can open a new race of its own")


def before_afresh(flow: Race) -> Decision:
    question = "Leave this race to another host for good, and open a new one with a new link?"
    return _second_thought(question, "Open a new race")


# The terms, which reach the server only with the next start


def check_terms(flow: Race) -> p.RaceState:
    race = check_hosting(flow)
    if race.phase not in ("gathering", "over"):
        raise NotAllowed("the rules, rounds and clock are fixed until this race is over")
    return race


def choose_terms(flow: Race, terms: Terms) -> None:
    race = check_terms(flow)
    check_race(terms.games, terms.clock)
    flow.chosen_terms[race.race] = terms
    flow.announce()
    flow.ui.note(f"Terms from the next start: {races.terms(terms)}.", lasts="a moment")


def choose_rules(flow: Race, preset: str) -> None:
    choose_terms(flow, replace(flow.terms, rules=Rules.of(preset.lower())))


def choose_rounds(flow: Race, typed: str) -> None:
    choose_terms(flow, replace(flow.terms, games=_number(typed, "/rounds")))


def choose_clock(flow: Race, typed: str) -> None:
    choose_terms(flow, replace(flow.terms, clock=_number(typed, "/clock")))


def _number(typed: str, command: str) -> int:
    if not typed.isdecimal() or len(typed) > 9:
        raise BadRules(f"{command} takes a whole number")
    return int(typed)
