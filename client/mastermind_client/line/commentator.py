"""Puts a race's events into words: a few lines between rounds, and nothing about others during one."""

from collections.abc import Iterator

from mastermind_shared.protocol import RaceState
from mastermind_shared.text import plural

from .. import events
from ..game_state import sealed
from ..session.race import Race
from ..text import races, words

LEADERS = 5


def commentary(event: events.Event, flow: Race, race: RaceState) -> Iterator[str]:
    state = flow.game.state
    match event:
        case events.Entered():
            yield races.welcome(race, opened=flow.opened_it, serving=flow.servers.hosting)
            yield f"Terms: {races.terms(flow.terms)}. {plural(race.players, 'player')} so far."
            yield from filter(None, [races.terms_may_change(race)])
            if race.phase == "gathering":
                yield what_next(race)
        case events.PlayersArrived(names) if race.hosting and race.phase != "racing":
            who = f"Entered: {', '.join(names)}. " if 0 < len(names) <= LEADERS else ""
            yield f"{who}That makes {plural(race.players, 'player')}."
        case events.PlayersLeft() if race.hosting and race.phase in ("gathering", "between"):
            yield f"That leaves {plural(race.players, 'player')}."
        case events.LockChanged() if race.hosting:
            yield "The race is locked: nobody new can join." if race.locked else "Anyone can join again."
        case events.HostChanged() if race.phase != "racing":
            yield what_next(race)
        case events.HostChanged() if race.hosting:
            yield "You are the host now: /stop ends this round."
        case events.RoundStarted():
            left = f" {words.duration(race.seconds_left)} left." if race.seconds_left else ""
            yield f"\nRound {race.round} of {race.rounds}, with {plural(race.players, 'player')}.{left}"
        case events.GameEnded() if state:
            yield f"{'Congratulations! ' if state.outcome == 'broken' else ''}{races.own_game(state)}"
            if sealed(state) and race.finished + 1 < race.players:
                yield "The secret is shown when the round ends."
        case events.DebriefReady() if flow.debrief:
            yield ". ".join(filter(None, [flow.debrief.honour(race), "/debrief goes over this round."]))
        case events.RoundEnded():
            yield f"Round {race.round} of {race.rounds} is over. The secret was {race.secret}."
            yield "Final standings:" if race.phase == "over" else "Standings:"
            yield from races.standings(race, LEADERS)
            if race.phase == "over":
                yield races.verdict(race)
            if race.you and races.too_late(race.you, race):
                yield races.own_place(race)
            if race.phase != "over" or flow.ui.interactive or not state:
                yield what_next(race)


def what_next(race: RaceState) -> str:
    if not race.hosting:
        return races.waiting(race)
    more = "" if race.round else " /help has more."
    if race.phase == "over" and race.opener:
        more = " /dismiss opens it for the next class."
    return f"You are the host: /start begins {races.next_round(race)}.{more}"
