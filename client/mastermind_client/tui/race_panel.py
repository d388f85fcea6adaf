"""The parts of a race that are drawn beside the board, and on the wall."""

from rich.text import Text

from mastermind_shared import Marks
from mastermind_shared.protocol import Line, RaceState, State
from mastermind_shared.text import plural

from ..game_state import GameState, sealed
from ..session.session import Session
from ..text import races, words
from . import drawing, panel
from .drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, Block
from .layout import beside, centred, fit, joined

MEDALS = GOLD, "#c9ccd1", "#d08b54"


def name(line: Line, race: RaceState) -> Text:
    if line == race.you:
        return Text(f"▶ {line.name}", f"bold {GOLD}")
    away = not line.connected and race.phase != "over"
    return Text(f"({line.name})", FAINT) if away else Text(line.name, BRIGHT)


def progress(line: Line, race: RaceState) -> Text:
    """The guesses so far, and the latest marks or how it ended. Always the same width."""
    if line.status == "broken":
        return Text(f"{len(line.marks):2} " + "✓".ljust(race.rules.pegs), f"bold {GOOD}")
    if line.status == "out":
        return Text(f"{len(line.marks):2} " + "✕".ljust(race.rules.pegs), BAD)
    latest = drawing.marks(Marks(*line.marks[-1]) if line.marks else Marks(0, 0), race.rules, gap=0)
    return Text.assemble((f"{len(line.marks) or '':2} ", FAINT), latest)


def standing(line: Line, race: RaceState, width: int) -> Text:
    """With less room it leaves out figures, to keep the name."""
    if race.phase == "racing" and width < 26 + race.rules.pegs:
        return Text.assemble(fit(name(line, race), width - race.rules.pegs - 3), progress(line, race))
    place = Text(f"{line.place if race.standings[0].points else '·':>2} ", FAINT)
    figures = Text.assemble((f" {line.points:3}", "bold"))
    if race.phase == "racing":
        figures = Text.assemble(" ", progress(line, race), figures)
    elif width >= 24:
        earned = race.rules.turns + 1 - len(line.marks)
        figures.append(f" {f'+{earned}' * (line.status == 'broken'):>3}", GOOD)
        if width >= 34:
            figures.append(f" {f'{line.seconds:.1f} s' * bool(line.points):>8}", FAINT)
    return Text.assemble(place, fit(name(line, race), width - place.cell_len - figures.cell_len), figures)


def podium(race: RaceState, width: int, tall: bool = False) -> Block:
    """Second, first and third. Empty if nobody scored."""
    step = min(18, (width - 2) // 3)
    blocks = []
    for rank, line in enumerate(races.podium(race)):
        medal = MEDALS[rank]
        faces = [races.ordinal(line.place), *[""] * ((2 - rank) * (1 + tall) + tall)]
        label = name(line, race)
        label.truncate(step, overflow="ellipsis")
        blocks.append(
            [Text()] * rank * (1 + tall)
            + centred([label], step)
            + [Text(plural(line.points, "point").center(step), FAINT), Text("▄" * step, medal)]
            + [Text(face.center(step), f"bold {drawing.HOLE} on {medal}") for face in faces]
        )
    return beside(*blocks[1:2], *blocks[:1], *blocks[2:], gap=1)


def finished(race: RaceState) -> str:
    return f"{race.finished:,} of {race.players:,} finished"


def what_next(session: Session, race: RaceState) -> str:
    if race.phase == "racing":
        return f"Waiting for the others: {finished(race)}." if race.you else ""
    if not race.hosting:
        return races.waiting(race)
    if not race.players:
        return "You are the host. Waiting for a player..."
    return f"Press Enter to start {races.next_round(race)}."


def beside_the_board(game: GameState, race: RaceState, width: int, tall: bool) -> Text:
    if race.phase == "over" and (steps := podium(race, width)):
        return joined(centred(steps, width))
    lines = [
        standing(line, race, width)
        for line in races.shown(race, 10 if tall else 7 if race.phase == "racing" else 5)
    ]
    if race.phase != "racing":
        return joined(lines)
    place = Text(races.own_place(race) or f"{plural(race.players, 'player')} racing.", FAINT)
    return joined([*filter(None, [panel.clock(game.seconds_left, race.clock)]), place, Text(), *lines])


def result(game: GameState, race: RaceState, state: State, par: str) -> Text:
    if sealed(state):
        return Text(races.own_game(state), f"bold {GOOD if state.outcome == 'broken' else GOLD}")
    over = race.phase == "over"
    headline = races.verdict(race) if over else f"Round {state.match.number} of {race.rounds} is over."
    colour = GOOD if over and races.podium(race)[:1] == [race.you] else GOLD
    warning = Text(words.warning(game.fraud), f"bold {BAD}") if game.fraud else ""
    said = races.own_game(state), f"The secret was {state.secret}.", par, races.own_place(race)
    return panel.paragraphs(Text(headline, f"bold {colour}"), warning, *said, between="\n")
