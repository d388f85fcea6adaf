"""Draws the words beside the board, and those shown while there is none."""

import math
from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from mastermind_shared.address import short_address
from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_shared.qr import qr_lines
from mastermind_shared.text import plural

from ...game_state import GameState
from ...session.game_flow import GameFlow
from ...session.race import Race
from ...session.watch import Watch
from ...text import invitations, results, words
from ...text.results import name
from ..widgets.drawing import BAD, BRIGHT, FAINT, GOLD, GOOD, key_pegs
from ..widgets.layout import paragraphs

AROUND_QR = Size(30, 2)  # the words beside it; the title and the footer
WAYS_WIDTH = 76


def title(flow: GameFlow) -> Text:
    state = flow.game.state
    facts = []
    if isinstance(flow, Race) and (race := flow.game.race):
        facts += [words.race_name(race.room), words.rules_name(flow.terms.rules)]
        if race.round:
            facts.append(f"round {race.round} of {race.rounds}")
        if race.locked:
            facts.append("locked")
    elif state:
        if state.challenge:
            facts.append(words.which_code(state.date))
        facts.append(words.rules_name(state.rules))
        if state.match.games > 1:
            facts.append(f"game {state.match.number} of {state.match.games}")
    if flow.plan.room and flow.plan.kind in ("duel", "watch"):
        facts.append(f"room {flow.plan.room}")
    return Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(facts))


def connection(flow: GameFlow) -> Text:
    return Text("✕ reconnecting...", f"bold {BAD}") if flow.game.dropped else Text()


def players(state: State) -> Text:
    mover = {"setting": "setter", "guessing": "breaker"}.get(state.phase)
    lines = []
    for role in "setter", "breaker":
        player = state.players[role]
        away = not player.connected and not state.match.over
        score = plural(player.score, "point") if state.match.by_points else ""
        presence = "ready" if player.ready else ""
        notes = filter(None, [role, score, "away" if away else presence])
        called = f"{player.name} (you)" if role == state.role else name(state, role)
        lines.append(Text(f"▶ {called}", f"bold {GOLD}") if role == mover else Text(f"  {called}", "bold"))
        lines.append(Text("  " + " · ".join(notes), BAD if away else FAINT))
    return Text("\n").join(lines)


def absences(flow: GameFlow, state: State) -> Text:
    away = [role for role in ("setter", "breaker") if not state.players[role].connected]
    news = [role for role in away if flow.has_company and role != state.match.forfeited_by]
    lines = [words.absence(flow.game, role) for role in news]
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


def what_next(flow: GameFlow, state: State) -> str:
    if state.role == "spectator":
        return "Waiting for the next game..." if isinstance(flow, Watch) and flow.looking_for_a_game else ""
    opponent = name(state, other(state.role))
    left = flow.game.seconds_left
    soon = "" if left is None else f" {results.next_game_in(left)}"
    if not flow.can_go_on:
        return f"Waiting for {opponent}...{soon}"
    if state.challenge:
        return "Press Enter for the standings."
    if not state.match.over:
        return f"Press Enter for the next game.{soon}"
    if not flow.can_rematch:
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


def waiting(flow: GameFlow, notes: Sequence[Text], room: Size) -> dict[str, Text]:
    """Returns the parts of the card that is shown before there is a game."""
    plan = flow.plan
    url = flow.public_url
    if not flow.game.waiting or not flow.has_company:
        is_elsewhere = url and flow.has_company and not plan.serve
        doing = f"Connecting to {short_address(url)}..." if is_elsewhere else "One moment..."
        return {"qr": Text(), "waiting": paragraphs(*notes) or Text(doing, FAINT), "ways": Text()}
    link = invitations.link(plan, url)
    ways = [
        Text.assemble(("Open ", FAINT), (link, BRIGHT)),
        Text.assemble(("Run  ", FAINT), (invitations.command(plan, url), BRIGHT)),
    ]
    qr = qr_lines(link)
    lines_of_ways = sum(math.ceil(way.cell_len / WAYS_WIDTH) for way in ways)
    spare_lines = room.height - AROUND_QR.height - len(qr) - lines_of_ways
    if spare_lines < 0 or len(qr[0]) + AROUND_QR.width > room.width:
        qr = []  # Part of one is of no use.
    if spare_lines:
        ways.insert(0, Text())
    terms = words.terms(plan.rules.resolve() if plan.rules else None, plan.games, plan.clock)
    others = flow.game.waiting.others
    scan = "let them scan this code, or " if qr else ""
    said = paragraphs(
        Text(invitations.waiting_for(plan), f"bold {GOLD}"),
        f"You asked for {terms}." if terms else "Your opponent may choose the rules.",
        f"{invitations.also_waiting(others[0], plan)} Press a to play anyway." if others else "",
        f"To invite someone, {scan}send them the link or the command.",
        Text(invitations.caveat(url, hosting=flow.servers.hosting), FAINT),
        *notes,
    )
    return {"qr": Text("\n".join(qr)), "waiting": said, "ways": Text("\n").join(ways)}
