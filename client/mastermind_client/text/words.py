"""What both front ends say."""

import math
import shlex
from collections.abc import Sequence
from urllib.parse import urlencode, urlsplit

from mastermind_shared import Row, Rules
from mastermind_shared.address import is_loopback, page_url, short_address
from mastermind_shared.game import other
from mastermind_shared.protocol import LiveGame, OpenSeat, State
from mastermind_shared.rules import COLOURS, PRESETS, palette
from mastermind_shared.text import plural
from mastermind_solver import MAX_CODES

from ..game_state import GameState, winner
from ..plan import Plan

INVITE_AFTER = 10  # seconds of waiting


def sentence(text: str) -> str:
    # A message may begin with a peg, which must keep its case.
    text = text if text[1:5] == " is " else text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."


def duration(seconds: float) -> str:
    for unit, length in ("day", 86400), ("hour", 3600), ("minute", 60):
        if seconds >= 2 * length:
            return plural(int(seconds // length), unit)
    return plural(math.ceil(seconds), "second")


def rules_name(rules: Rules) -> str:
    if rules == PRESETS.get(rules.preset):
        return rules.preset
    repeats = "" if rules.repeats else ", no repeats"
    return f"{rules.pegs} of {palette(rules)}{repeats}, {plural(rules.turns, 'turn')}"


def rules_in_full(rules: Rules) -> str:
    named = all(symbol in COLOURS for symbol in rules.symbols)
    colours = f" ({' '.join(COLOURS[symbol] for symbol in rules.symbols)})" if named else ""
    repeats = "repeats allowed" if rules.repeats else "no repeats"
    return (
        f"The secret is {rules.pegs} of {palette(rules)}{colours}, {repeats}. {plural(rules.turns, 'turn')}."
    )


def live_game(game: LiveGame) -> str:
    players = game.players
    return f"{players.setter.name} sets, {players.breaker.name} breaks ({rules_name(game.rules)}) {game.game}"


def waiting_for(plan: Plan) -> str:
    whom = "an opponent" if plan.role == "any" else f"a {other(plan.role)}"
    return f"Waiting for {whom}" + (f" in room {plan.room}" if plan.room else "") + "..."


def also_waiting(seat: OpenSeat, plan: Plan) -> str:
    if seat.role == plan.role != "any":
        return f"{seat.name} is also waiting as a {seat.role}; one of you needs --role {other(seat.role)}."
    terms = [
        seat.rules and rules_name(seat.rules),
        seat.games and plural(seat.games, "game"),
        seat.clock is not None and (f"a {seat.clock}-second clock" if seat.clock else "no clock"),
    ]
    stated = "; ".join(term for term in terms if isinstance(term, str))
    return f"{seat.name} is waiting with other rules: {stated}."


def invitation(plan: Plan, url: str) -> str:
    """The command that the other player should run."""
    command = ["mastermind-client", "--role", other(plan.role)]
    address = short_address(url)
    if address != "127.0.0.1":  # with no address, a client finds that server from any machine
        command += ["--server", address]
    if plan.room:
        command += [f"--room={plan.room}"] if plan.room.startswith("-") else ["--room", plan.room]
    return shlex.join(command)


def invitation_caveat(url: str) -> str:
    local = is_loopback(urlsplit(url).hostname or "")
    return "From another machine, use the address that the server printed." if local else ""


def invitation_link(plan: Plan, url: str) -> str:
    query: dict[str, str] = {"role": "any" if plan.role == "any" else other(plan.role)}
    if plan.room:
        query["room"] = plan.room
    return f"{page_url(url)}?{urlencode(query)}"


def who(state: State, role: str) -> str:
    return "You" if role == state.role else state.players[role].name


def result(state: State) -> str:
    """How a finished game ended, from this player's side."""
    breaker = who(state, "breaker")
    if state.outcome == "broken":
        text = f"{breaker} broke the code in {plural(len(state.rows), 'guess')}."
    elif state.outcome == "unbroken":
        text = f"{breaker} ran out of turns."
    elif state.forfeited_by:
        deeds = {"resigned": "resigned", "timeout": "ran out of time", "abandoned": "abandoned the game"}
        text = f"{who(state, state.forfeited_by)} {deeds.get(state.outcome or '', 'forfeited')}."
    else:
        text = f"The game is over ({state.outcome})."
    if winner(state) == state.role:
        text = f"Congratulations! {text}"
    return text + (f" The secret was {state.secret}." if state.secret else "")


def score(state: State) -> str:
    setter, breaker = state.players.setter, state.players.breaker
    return f"Score: {setter.name} {setter.score}, {breaker.name} {breaker.score}."


def match_result(state: State) -> str:
    """Empty unless a match of several games has ended."""
    match = state.match
    if not match.over or match.games == 1:
        return ""
    left = f"{who(state, match.forfeited_by)} left. " if match.forfeited_by else ""
    if match.winner is None:
        return left + "The match is a draw."
    return f"{left}{state.players[match.winner].name} wins the match."


def old_result(state: State, given_up: bool) -> str:
    start = "Your saved game is given up." if given_up else "Your last match has ended."
    return " ".join(filter(None, [start, result(state), match_result(state)]))


def verification(game: GameState) -> str:
    if game.fraud:
        return f"WARNING: this game failed its check: {game.fraud}."
    return (
        "Verified: the secret matches its commitment, and every mark is right."
        if game.state and game.state.secret
        else ""
    )


def absence(game: GameState, role: str) -> str:
    assert game.state
    name, grace = game.state.players[role].name, game.grace_left(role)
    if game.state.match.over:
        return f"{name} has left."
    return f"{name} is disconnected" + ("." if grace is None else f", and has {duration(grace)} to return.")


def codes_left(rules: Rules, rows: Sequence[Row]) -> str:
    """Slow the first time, so the board calls this in a thread."""
    if rules.size > MAX_CODES:
        return "too large a game to count the codes"
    from mastermind_solver.advice import remaining

    return f"{plural(remaining(rules, rows), 'code')} still possible"


def seat_held(game: GameState, plan: Plan, interactive: bool) -> str:
    """For a player who steps away."""
    if not game.playing or not game.state:
        return ""
    if plan.mode == "solo" and not plan.server:
        held = "Your game is saved, and your seat is held for 30 days."
    elif plan.mode == "serve":
        held = "Your game is saved, and your seat is held while the server is stopped."
    elif game.grace is None:
        held = "Your seat is held for a while."
    else:
        held = f"Your seat is held for {duration(game.grace)} from when your move is needed."
    clock = " The clock keeps running." if game.state.clock and (plan.server or plan.mode == "join") else ""
    return f"{held}{clock} Run the same command{'' if interactive else ' with --resume'} to come back."


def guests_warning(guests: int) -> str:
    return f"You are the host: quitting ends {plural(guests, 'other connection')}. Their games are saved."
