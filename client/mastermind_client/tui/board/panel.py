"""Draws the words beside the board, and those shown while there is none."""

import math
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size

from mastermind_shared.address import short_address
from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_shared.qr import qr_lines
from mastermind_shared.text import plural

from ...game_state import GameState
from ...session.actions import Stage
from ...session.session import Session
from ...text import results, words
from ...text.results import name
from ..widgets.drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, key_pegs
from ..widgets.layout import paragraphs

AROUND_QR = Size(30, 2)  # the words beside it; the title and the footer
WAYS_WIDTH = 76


def title(session: Session) -> Text:
    state, facts = session.game.state, []
    if race := session.game.race:
        facts += [words.race_name(race.room), words.rules_name(session.terms.rules)]
        facts += [
            f"round {race.round} of {race.rounds}" if race.round else "",
            "locked" if race.locked else "",
        ]
    elif state:
        facts += [words.which_code(state.date)] if state.challenge else []
        facts.append(words.rules_name(state.rules))
        if state.match.games > 1:
            facts.append(f"game {state.match.number} of {state.match.games}")
    if session.plan.room and session.plan.kind in ("duel", "watch"):
        facts.append(f"room {session.plan.room}")
    return Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(filter(None, facts)))


def connection(session: Session) -> Text:
    return Text("✕ reconnecting...", f"bold {BAD}") if session.game.dropped else Text()


def players(state: State) -> Text:
    mover = {"setting": "setter", "guessing": "breaker"}.get(state.phase)
    lines = []
    for role in "setter", "breaker":
        player = state.players[role]
        away = not player.connected and not state.match.over
        score = plural(player.score, "point") if state.match.by_points else ""
        notes = filter(None, [role, score, "away" if away else "ready" if player.ready else ""])
        called = f"{player.name} (you)" if role == state.role else name(state, role)
        lines.append(Text(f"▶ {called}", f"bold {GOLD}") if role == mover else Text(f"  {called}", "bold"))
        lines.append(Text("  " + " · ".join(notes), BAD if away else FAINT))
    return Text("\n").join(lines)


def absences(session: Session, state: State) -> Text:
    away = [role for role in ("setter", "breaker") if not state.players[role].connected]
    news = [role for role in away if session.plan.kind != "solo" and role != state.match.forfeited_by]
    lines = [words.absence(session.game, role) for role in news]
    return Text("\n".join(lines), BAD)


def turn(state: State) -> Text:
    if state.phase == "guessing":
        mover = "Your move" if state.role == "breaker" else f"{name(state, 'breaker')}'s move"
        line = f"{mover}: guess {min(len(state.rows) + 1, state.rules.turns)} of {state.rules.turns}."
    elif state.role == "setter":
        line = "Choose your secret."
    else:
        line = f"{name(state, 'setter')} is choosing the secret..."
    return Text(f"{line} {words.SETTLED}" if state.settled else line, "bold")


def result(game: GameState, state: State, par: str, record: str) -> Text:
    said = results.result(state)
    headline = Text(said.headline, f"bold {GOOD if said.congratulate and state.match.over else GOLD}")
    warning = Text(words.warning(game.fraud), f"bold {BAD}") if game.fraud else ""
    why = paragraphs(*said.why, said.secret or "", par, between="\n")
    return paragraphs(headline, warning, why, paragraphs(said.score or "", record, between="\n"))


def what_next(session: Session, state: State) -> str:
    if state.role == "spectator":
        return "Waiting for the next game..." if session.game.deserted and not session.plan.game else ""
    opponent = name(state, other(state.role))
    left = session.game.seconds_left
    soon = "" if left is None else f" {results.next_game_in(left)}"
    if not session.can("go_on"):
        return f"Waiting for {opponent}...{soon}"
    if state.challenge:
        return "Press Enter for the standings."
    if not state.match.over:
        return f"Press Enter for the next game.{soon}"
    if not session.can_rematch:
        return "Play again? Press Enter."
    if state.players[other(state.role)].ready:
        return f"{opponent} offers a rematch. Play again? Press Enter."
    return "Play again? Enter offers a rematch."


def legend(state: State) -> Text:
    exact, misplaced = key_pegs(state.rules)
    repeats = "  Repeats allowed" if state.rules.repeats else "  No repeats"
    return Text.assemble(
        exact, " right peg and place\n", misplaced, " right peg, wrong place\n", repeats, style=FAINT
    )


def waiting(session: Session, notes: Sequence[Text], room: Size) -> dict[str, Text]:
    """Returns the parts of the card that is shown before there is a game."""
    plan, url = session.plan, session.public_url
    if not session.game.waiting or plan.kind == "solo":
        joining = (
            session.stage in (Stage.JOINING, Stage.RETURNING)
            and url
            and plan.kind != "solo"
            and not plan.serve
        )
        doing = f"Connecting to {short_address(url)}..." if joining else "One moment..."
        return {"qr": Text(), "waiting": paragraphs(*notes) or Text(doing, FAINT), "ways": Text()}
    link = words.invitation_link(plan, url)
    ways = [("Open ", link), ("Run  ", words.invitation(plan, url))]
    qr, under = qr_lines(link), sum(math.ceil(cell_len("".join(way)) / WAYS_WIDTH) for way in ways)
    spare = room.height - AROUND_QR.height - len(qr) - under
    if spare < 0 or len(qr[0]) + AROUND_QR.width > room.width:
        qr = []  # part of one is of no use
    terms = words.terms(plan.rules.resolve() if plan.rules else None, plan.games, plan.clock)
    scan = "let them scan this code, or " if qr else ""
    said = paragraphs(
        Text(words.waiting_for(plan), f"bold {GOLD}"),
        f"You asked for {terms}." if terms else "Your opponent may choose the rules.",
        *(
            f"{words.also_waiting(seat, plan)} Press a to play anyway."
            for seat in session.game.waiting.others[:1]
        ),
        f"To invite someone, {scan}send them the link or the command.",
        Text(words.invitation_caveat(url, hosting=session.own_server is not None), FAINT),
        *notes,
    )
    lines = ([Text()] if spare else []) + [Text.assemble((how, FAINT), (what, BRIGHT)) for how, what in ways]
    return {"qr": Text("\n".join(qr)), "waiting": said, "ways": Text("\n").join(lines)}
