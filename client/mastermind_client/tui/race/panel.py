"""Draws the words about a race, beside the board."""

from rich.text import Text

from mastermind_shared.protocol import RaceState, State
from mastermind_shared.text import plural

from ...game_state import GameState, sealed
from ...session.race import Race
from ...text import races, words
from ..widgets.drawing import BAD, FAINT, GOLD, GOOD, clock
from ..widgets.layout import centred, joined, paragraphs
from . import standings


def finished(race: RaceState) -> str:
    return f"{race.finished:,} of {race.players:,} finished"


def what_next(flow: Race, race: RaceState) -> str:
    if flow.game.dropped:
        return "Waiting for the server..."
    if race.phase == "racing":
        return f"Waiting for the others: {finished(race)}." if race.you else ""
    if not race.hosting:
        own = " Ctrl-O opens a race of your own." if flow.is_screen else ""
        return races.waiting(race) + own
    if not race.players:
        return "You are the host. Waiting for a player..."
    return f"Press Enter to start {races.next_round(race)}."


def beside_the_board(game: GameState, race: RaceState, width: int, *, tall: bool) -> Text:
    if race.phase == "over" and (steps := standings.podium(race, width)):
        return joined(centred(steps, width))
    most = 6 if race.phase == "racing" else 5
    lines = standings.table(races.shown(race, 10 if tall else most), race, width)
    if race.phase != "racing":
        return joined(lines)
    place = Text(races.own_place(race) or f"{plural(race.players, 'player')} racing.", FAINT)
    return joined([*filter(None, [clock(game.seconds_left, race.clock)]), place, *lines])


def result(game: GameState, race: RaceState, state: State, par: str) -> Text:
    if sealed(state):
        return Text(races.own_game(state), f"bold {GOOD if state.outcome == 'broken' else GOLD}")
    over = race.phase == "over"
    headline = races.verdict(race) if over else f"Round {state.match.number} of {race.rounds} is over."
    colour = GOOD if over and races.podium(race)[:1] == [race.you] else GOLD
    warning = Text(words.warning(game.fraud), f"bold {BAD}") if game.fraud else ""
    said = races.own_game(state), f"The secret was {state.secret}.", par, races.own_place(race)
    return paragraphs(Text(headline, f"bold {colour}"), warning, *said, between="\n")
