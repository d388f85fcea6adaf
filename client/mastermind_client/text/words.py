"""Words what both front ends say."""

import datetime
import math
import time
from collections.abc import Sequence
from urllib.parse import urlencode, urlsplit

from mastermind_shared import Row, Rules
from mastermind_shared.address import is_loopback, page_url, short_address
from mastermind_shared.command import shell_join
from mastermind_shared.game import other
from mastermind_shared.protocol import LiveGame, OpenSeat
from mastermind_shared.rules import COLOURS, palette, preset_name
from mastermind_shared.text import plural, printable
from mastermind_solver import MAX_CODES

from ..game_state import GameState
from ..plan import Plan
from ..storage.seats import Saved
from .results import name

INVITE_AFTER = 10  # seconds of waiting, in line mode
COMMANDS = "help", "hint", "secret", "review", "resign", "accept", "quit"
RACE_COMMANDS = "start", "stop", "finish", "lock", "unlock", "remove", "afresh", "standings", "debrief"
RECONNECTING = "No connection to the server. Reconnecting..."
SETTLED = "This code has closed, so it earns no points."
EARLIER_GAME = "The server has gone back to an earlier game, as after a restore from a backup."
_ALSO_MEANS = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}


def sentence(text: str) -> str:
    # A message may begin with a peg, which must keep its case.
    text = text if text[1:5] == " is " else text[:1].upper() + text[1:]
    return text if text.endswith((".", "?", "!")) else text + "."


def did_you_mean(typed: str) -> str:
    """Suggests the command that was typed without its slash, if one was."""
    word = typed.strip().lower()
    command = _ALSO_MEANS.get(word, word)
    return (
        f"Did you mean /{command}? Commands start with a slash."
        if command in COMMANDS + RACE_COMMANDS
        else ""
    )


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


def live_game(game: LiveGame) -> str:
    return f"{name(game, 'setter')} sets, {name(game, 'breaker')} breaks ({rules_name(game.rules)})"


def terms(rules: Rules | None, games: int | None, clock: int | None) -> str:
    """Lists the terms that are stated."""
    stated = [
        rules and rules_name(rules),
        games and plural(games, "game"),
        clock is not None and (f"a {clock}-second clock" if clock else "no clock"),
    ]
    return "; ".join(term for term in stated if isinstance(term, str))


def race_name(room: str | None) -> str:
    return f"race {room}" if room else "the open race"


def saved_game(saved: Saved) -> str:
    opponent = "the computer" if saved.plan.kind == "solo" else printable(saved.opponent or "someone")
    age = time.time() - saved.played
    when = f"{duration(age)} ago" if age >= 120 else "just now"
    if saved.plan.in_challenge:
        room = f" in {printable(saved.plan.room)}" if saved.date and saved.plan.room else ""
        closed = saved.date and saved.date < datetime.date.today()
        what = f"{printable(saved.plan.name)}'s try at {which_code(saved.date)}{room}"
        return f"{what}, {'closed' if closed else when}"
    if saved.plan.in_race:
        whose = "The screen of" if saved.plan.kind == "screen" else "Your place in"
        return f"{whose} {race_name(printable(saved.plan.room))}, {when}"
    return f"Against {opponent}, {when}{', unknown to its server' if saved.refused else ''}"


def saved_game_detail(saved: Saved) -> str:
    """Describes a saved game enough to tell it from another against the same opponent."""
    rules, seen = rules_name((saved.terms or saved.plan.terms).rules), saved.seen
    if not seen or saved.plan.in_race:
        return rules
    if seen.over:
        return f"{rules}; between games"
    progress = f"guess {seen.rows} was {printable(seen.last_guess)}" if seen.rows else "no guess yet"
    return f"{rules}; {'setting' if seen.setting else 'breaking'}, {progress}"


def no_answer(url: str, from_start_screen: bool) -> str:
    afresh = (
        "press Esc; Delete there gives it up" if from_start_screen else "quit, and add --new to the command"
    )
    return f"The server of your saved game, {short_address(url)}, does not answer. To start afresh, {afresh}."


def waiting_for(plan: Plan) -> str:
    whom = "an opponent" if plan.role == "any" else f"a {other(plan.role)}"
    return f"Waiting for {whom}" + (f" in room {plan.room}" if plan.room else "") + "..."


def also_waiting(seat: OpenSeat, plan: Plan) -> str:
    if seat.role == plan.role != "any":
        return f"{seat.name} is also waiting as a {seat.role}; one of you needs --role {other(seat.role)}."
    return f"{seat.name} is waiting with other rules: {terms_against(seat, plan)}."


def terms_against(seat: OpenSeat, plan: Plan) -> str:
    """Returns the terms that accepting this seat would bring, but for a single game and no clock."""
    offered = plan.against(seat).terms
    return terms(offered.rules, offered.games if offered.games > 1 else None, offered.clock or None)


def under_way(game: LiveGame, plan: Plan) -> str:
    watch = shell_join(["mastermind-client", "--watch", f"--room={plan.room}"])
    return f"A game is under way in this room: {live_game(game)}. To watch it instead, run: {watch}"


def invitation(plan: Plan, url: str) -> str:
    """Returns the command that the other player should run."""
    command = ["mastermind-client", *(["--race"] if plan.in_race else ["--role", other(plan.role)])]
    if plan.in_race and plan.room:
        command[1:] = [f"--race={plan.room}"] if plan.room.startswith("-") else ["--race", plan.room]
    address = short_address(url)
    if address != "127.0.0.1":  # with no address, a client finds that server from any machine
        command += ["--server", address]
    if plan.room and not plan.in_race:
        command += [f"--room={plan.room}"] if plan.room.startswith("-") else ["--room", plan.room]
    return shell_join(command)


def invitation_caveat(url: str, hosting: bool) -> str:
    if not is_loopback(urlsplit(url).hostname or ""):
        return ""
    if hosting:
        return "Only this machine can join: there is no network, or MASTERMIND_HOST keeps it out."
    return "From another machine, use the address that the server printed."


def invitation_link(plan: Plan, url: str) -> str:
    if plan.in_race:
        return f"{page_url(url)}?{urlencode({'race': plan.room}).removesuffix('=')}"
    query: dict[str, str] = {"role": "any" if plan.role == "any" else other(plan.role)}
    if plan.room:
        query["room"] = plan.room
    return f"{page_url(url)}?{urlencode(query)}"


def rows_lost(kept: int) -> str:
    return f"The server has gone back to guess {kept + 1}, as after a restore from a backup."


def warning(fraud: str) -> str:
    return f"WARNING: this game failed its check: {fraud}."


def absence(game: GameState, role: str) -> str:
    assert game.state
    player, grace = name(game.state, role), game.grace_left(role)
    if game.state.players[role].left:
        return f"{player} has left."
    if grace is None:
        return f"{player} is disconnected."
    left = grace if game.seconds_left is None else min(grace, game.seconds_left)  # the clock runs on
    return f"{player} is disconnected, and has {duration(left)} to return."


def codes_left(rules: Rules, rows: Sequence[Row]) -> str:
    """Says how many codes are left. It is slow the first time, so the board calls it in a thread."""
    if rules.size > MAX_CODES:
        return "too large a game to count the codes"
    from mastermind_solver.advice import remaining

    return f"{plural(remaining(rules, rows), 'code')} still possible"


def seat_held(game: GameState, plan: Plan) -> str:
    """Tells a player who steps away how long their seat is held."""
    if game.race and game.playing:
        goes_on = " The round goes on without you." if game.need == "guess" and not plan.serve else ""
        return f"Your place is held while the race is open.{goes_on}"
    if not game.playing or not game.state:
        return ""
    if plan.kind == "attempt":
        return "Your game is saved, and earns points until the challenge closes."
    if plan.kind == "solo" and not plan.server:
        held = "Your game is saved, and your seat is held for 30 days."
    elif plan.serve:
        held = "Your game is saved, and your seat is held while the server is stopped."
    elif game.grace is None:
        held = "Your seat is held for a while."
    else:
        held = f"Your seat is held for {duration(game.grace)} from when your move is needed."
    clock = (
        " The clock keeps running."
        if game.state.clock and (plan.server or (plan.kind == "duel" and not plan.serve))
        else ""
    )
    return held + clock


def guests_warning(guests: int) -> str:
    return f"You are the host: quitting ends {plural(guests, 'other connection')}. Their games are saved."
