"""The words beside the board."""

import math
import time

from rich.text import Text

from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_shared.qr import qr_lines

from ..game_state import GameState
from ..session.session import Session
from ..text import words
from .drawing import FAINT, GOLD, key_pegs

GOOD = "#7ed491"
BAD = "#ff8a7a"


def paragraphs(*parts: Text | str) -> Text:
    return Text("\n\n").join(Text(part) if isinstance(part, str) else part for part in parts if part)


def title(session: Session) -> Text:
    state, facts = session.game.state, []
    if state:
        facts.append(words.rules_name(state.rules))
        if state.match.games > 1:
            facts.append(f"game {state.match.number} of {state.match.games}")
    if session.plan.room:
        facts.append(f"room {session.plan.room}")
    return Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(facts))


def connection(game: GameState) -> Text:
    if game.dropped:
        return Text("✕ reconnecting...", f"bold {BAD}")
    return Text("✓ connected", GOOD) if game.state or game.waiting else Text("connecting...", FAINT)


def players(state: State) -> Text:
    mover = {"setting": "setter", "guessing": "breaker"}.get(state.phase)
    lines = []
    for role in "setter", "breaker":
        player = state.players[role]
        away = not player.connected and not state.match.over
        notes = [role, f"{player.score} pt{'s' * (player.score != 1)}"]
        notes += ["away"] if away else ["ready"] * player.ready
        name = player.name + " (you)" * (role == state.role)
        lines.append(Text(f"▶ {name}", f"bold {GOLD}") if role == mover else Text(f"  {name}", "bold"))
        lines.append(Text("  " + " · ".join(notes), BAD if away else ""))
    return Text("\n").join(lines)


def clock(game: GameState) -> Text:
    if game.seconds_left is None or not game.state or not game.state.clock:
        return Text()
    left, bar = math.ceil(game.seconds_left), math.ceil(12 * game.seconds_left / game.state.clock)
    style = f"bold {BAD}" if left <= 10 else GOLD
    return Text.assemble((f"Clock {left // 60}:{left % 60:02} {'━' * bar}", style), ("─" * (12 - bar), FAINT))


def status(session: Session, state: State) -> Text:
    """Whose move it is, or how it ended."""
    game, players = session.game, state.players
    away = [words.absence(game, role) for role in ("setter", "breaker") if not players[role].connected]
    absences = [Text(line, BAD) for line in away if session.plan.mode != "solo"]
    if state.phase == "over":
        check = Text(words.verification(game), f"bold {BAD}") if game.fraud else Text()
        if state.secret and not game.fraud:
            check = Text("✓ Secret and marks verified.", GOOD)
        ending = Text(words.match_result(state), f"bold {GOLD}")
        return paragraphs(Text(words.result(state), "bold"), ending, check, *absences, _next(session, state))
    if state.phase == "setting":
        line = (
            "Choose your secret."
            if state.role == "setter"
            else f"{players.setter.name} is choosing the secret..."
        )
    else:
        mover = "Your move" if state.role == "breaker" else f"{players.breaker.name}'s move"
        line = f"{mover}: guess {min(len(state.rows) + 1, state.rules.turns)} of {state.rules.turns}."
    return paragraphs(Text(line, "bold"), *absences)


def _next(session: Session, state: State) -> str:
    if state.role == "spectator":
        return ""
    opponent = state.players[other(state.role)]
    if session.need is None:
        return f"Waiting for {opponent.name}..."
    if not state.match.over:
        return "Press Enter for the next game."
    if opponent.ready and session.can_rematch:
        return f"{opponent.name} offers a rematch. Play again? Press Enter."
    return "Play again? Press Enter."


def legend(state: State) -> Text:
    exact, misplaced = key_pegs(state.rules)
    repeats = "Repeats allowed" if state.rules.repeats else "No repeats"
    return Text.assemble(exact, " right peg and place\n", misplaced, " right peg, wrong place\n", repeats)


def waiting(session: Session) -> tuple[Text, Text]:
    """What to say before there is a game, and a QR code if this is the host."""
    game, plan = session.game, session.plan
    if not game.waiting or plan.mode == "solo":
        return Text(), Text()
    parts: list[Text | str] = [Text(words.waiting_for(plan), "bold")]
    parts += [words.also_waiting(seat, plan) for seat in game.waiting.others[:3]]
    url = session.public_url
    link = words.invitation_link(plan, url)
    if session.host or time.monotonic() - game.waiting_since >= words.INVITE_AFTER:
        command = words.invitation(plan, url)
        parts.append(
            Text.assemble("The other player should run\n", (command, GOLD), "\nor open\n", (link, GOLD))
        )
        parts.append(words.invitation_caveat(url))
    return paragraphs(*parts), Text("\n".join(qr_lines(link)) if session.host else "")
