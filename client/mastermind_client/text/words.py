"""Words what both front ends say."""

import datetime
import math

from mastermind_shared import Rules
from mastermind_shared.game import Role
from mastermind_shared.protocol import LiveGame, State
from mastermind_shared.rules import COLOURS, palette, preset_name
from mastermind_shared.text import plural

from ..game_state import GameState
from .names import name

RECONNECTING = "No connection to the server. Reconnecting..."
SETTLED = "This code has closed, so it earns no points."
SEALED = "that must wait: the secret stays hidden while others can still play"
EARLIER_GAME = "The server has gone back to an earlier game, as after a restore from a backup."


def sentence(text: str) -> str:
    # A message may begin with a peg, which must keep its case.
    text = text if text[1:5] == " is " else text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."


def duration(seconds: float) -> str:
    for unit, length in ("day", 86400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return plural(int(seconds // length), unit)
    return plural(math.ceil(seconds), "second")


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def day(date: datetime.date) -> str:
    return f"{date:%a} {date.day} {date:%b}"


def which_code(date: datetime.date | None) -> str:
    return f"the code of {day(date)}" if date else "a challenge"


def rules_name(rules: Rules) -> str:
    if preset := preset_name(rules):
        return preset
    repeats = "" if rules.repeats else ", no repeats"
    return f"{rules.pegs} of {palette(rules)}{repeats}, {plural(rules.turns, 'turn')}"


def rules_in_full(rules: Rules) -> str:
    named = all(symbol in COLOURS for symbol in rules.symbols)
    colours = f" ({' '.join(COLOURS[symbol] for symbol in rules.symbols)})" if named else ""
    repeats = "repeats allowed" if rules.repeats else "no repeats"
    return (
        f"The secret is {rules.pegs} of {palette(rules)}{colours}, {repeats}. {plural(rules.turns, 'turn')}."
    )


def games_in_play(state: State) -> str:
    """Says how far a longer match has got. Head to head, two games are a round."""
    match = state.match
    if state.twin:
        return f"round {math.ceil(match.number / 2)} of {match.games // 2}" if match.games > 2 else ""
    return f"game {match.number} of {match.games}" if match.games > 1 else ""


def live_game(game: LiveGame) -> str:
    if game.twin:
        return f"{name(game, 'setter')} v {name(game, 'breaker')}, head to head ({rules_name(game.rules)})"
    return f"{name(game, 'setter')} sets, {name(game, 'breaker')} breaks ({rules_name(game.rules)})"


def terms(rules: Rules | None, games: int | None, clock: int | None) -> str:
    """Lists the terms that are stated."""
    stated = []
    if rules:
        stated.append(rules_name(rules))
    if games:
        stated.append(plural(games, "game"))
    if clock is not None:
        stated.append(f"a {clock}-second clock" if clock else "no clock")
    return "; ".join(stated)


def race_name(room: str | None) -> str:
    return f"race {room}" if room else "the open race"


def rows_lost(kept: int) -> str:
    return f"The server has gone back to guess {kept + 1}, as after a restore from a backup."


def warning(fraud: str) -> str:
    return f"WARNING: this game failed its check: {fraud}."


def absence(game: GameState, role: str) -> str:
    assert game.state
    player = name(game.state, role)
    grace = game.grace_left(role)
    if game.state.players[role].left:
        return f"{player} has left."
    if grace is None:
        return f"{player} is disconnected."
    left = grace if game.seconds_left is None else min(grace, game.seconds_left)  # the clock runs on
    return f"{player} is disconnected, and has {duration(left)} to return."


def guests_warning(guests: int) -> str:
    return f"You are the host: quitting ends {plural(guests, 'other connection')}. Their games are saved."


def offer(state: State, role: Role) -> str:
    """Says that the other player wants to go on."""
    if not state.match.over:
        return f"{name(state, role)} is ready."
    is_half_played = state.tally and not state.tally.result
    return f"{name(state, role)} {'is ready to swap sides' if is_half_played else 'offers a rematch'}."
