"""Draws the words beside the board, and those shown while there is none."""

import math
from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Size

from mastermind_shared.address import short_address
from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_shared.qr import qr_lines

from ...game_state import GameState, next_turn
from ...session.game_flow import GameFlow
from ...session.race import Race
from ...session.watch import Watch
from ...text import invitations, results, tally, words
from ...text.names import name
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
        if state.twin:
            facts.append("head to head")
        facts += [words.rules_name(state.rules), words.games_in_play(state)]
    if flow.plan.room and flow.plan.kind in ("duel", "watch", "attempt"):
        facts.append(f"room {flow.plan.room}")
    return Text.assemble(("MASTERMIND", f"bold {GOLD}"), "  ", " · ".join(filter(None, facts)))


def connection(flow: GameFlow) -> Text:
    return Text("✕ reconnecting...", f"bold {BAD}") if flow.game.dropped else Text()


def players(state: State) -> Text:
    mover = {"setting": "setter", "guessing": "breaker"}.get(state.phase)
    lines = []
    for role in "setter", "breaker":
        player = state.players[role]
        away = not player.connected and not state.match.over
        guesses = state.tally.guesses[role] if state.tally else 0
        score = f"has needed {guesses}" if guesses else ""
        presence = "ready" if player.ready else ""
        notes = filter(None, [role, score, "away" if away else presence])
        called = f"{player.name} (you)" if role == state.role else name(state, role)
        lines.append(Text(f"▶ {called}", f"bold {GOLD}") if role == mover else Text(f"  {called}", "bold"))
        lines.append(Text("  " + " · ".join(notes), BAD if away else FAINT))
    return Text("\n").join(lines)


def absences(flow: GameFlow, state: State) -> Text:
    """Says who is away, unless the result or `what_next` does."""
    is_said_elsewhere = state.match.over and state.role != "spectator"
    if not flow.has_company or is_said_elsewhere:
        return Text()
    away = [role for role in ("setter", "breaker") if not state.players[role].connected]
    return Text(
        "\n".join(words.absence(flow.game, role) for role in away if role != state.match.forfeited_by), BAD
    )


def turn(game: GameState, state: State) -> Text:
    """Says whose move it is, and what is needed to win if that is known."""
    line = _in_twins(game, state, game.twin) if game.twin else _whose_move(state)
    if state.settled:
        line += f" {words.SETTLED}"
    running = next((each for each in game.games if tally.needed(each)), None)
    if not running:
        return Text(line, "bold")
    colour = BAD if tally.is_tense(running) else GOLD
    return paragraphs(Text(line, "bold"), Text(tally.needed(running), f"bold {colour}"), between="\n")


def _whose_move(state: State) -> str:
    if state.phase == "guessing":
        mover = "Your move" if state.role == "breaker" else f"{name(state, 'breaker')}'s move"
        return f"{mover}: guess {min(next_turn(state), state.rules.turns)} of {state.rules.turns}."
    return (
        "Choose your secret."
        if state.role == "setter"
        else f"{name(state, 'setter')} is choosing the secret..."
    )


def _in_twins(game: GameState, own: State, twin: State) -> str:
    rival = name(own, "setter")
    if game.is_choosing:
        is_waiting = f" {rival} is ready." if own.commitment else ""
        return f"Choose your secret, for {rival} to break.{is_waiting}"
    if own.phase == "over":
        return tally.counted(own)
    if own.role == "spectator" and own.phase == "setting":
        return "They are choosing their secrets..."
    if twin.phase == "over" and own.role == "spectator":
        return tally.counted(twin)
    if twin.phase == "over" and twin.outcome != "broken":  # Their board does not say what that counts as.
        return f"{tally.counted(twin)}\n{_whose_move(own)}"
    return "The fewer guesses win." if own.role == "spectator" else _whose_move(own)


def result(game: GameState, state: State, *, verdict: str, average: str) -> Text:
    said = results.result(state, game.twin)
    headline = Text(said.headline, f"bold {GOOD if said.congratulate and state.match.over else GOLD}")
    warning = Text(words.warning(game.fraud), f"bold {BAD}") if game.fraud else ""
    if game.twin:  # Both boards show their secrets, and leave little room.
        return paragraphs(headline, warning, *said.why, verdict, said.score or "", between="\n")
    has_no_next_game = state.tally and not state.tally.result and _someone_has_left(state)
    why = paragraphs(*([] if has_no_next_game else said.why), said.secret or "", verdict, between="\n")
    return paragraphs(headline, warning, why, paragraphs(said.score or "", average, between="\n"))


def _someone_has_left(state: State) -> bool:
    return state.players.setter.left or state.players.breaker.left


def what_next(flow: GameFlow, state: State) -> str:
    if state.role == "spectator":
        return "Waiting for the next game..." if isinstance(flow, Watch) and flow.looking_for_a_game else ""
    opponent = other(state.role)
    left = flow.game.seconds_left
    soon = "" if left is None else f" {results.next_game_in(left)}"
    if not flow.can_go_on:
        return f"Waiting for {name(state, opponent)}...{soon}"
    if state.challenge:
        return "Press Enter for the standings."
    if not state.match.over:
        return f"Press Enter for the next {'round' if state.twin else 'game'}.{soon}"
    if flow.has_company and not flow.can_rematch:
        return f"{words.absence(flow.game, opponent)} Enter looks for another opponent."
    if state.players[opponent].ready:
        return f"{words.offer(state, opponent)} Play again? Press Enter."
    if state.tally and not state.tally.result:
        return "Play again? Enter swaps sides."
    return "Play again? Enter offers a rematch." if flow.has_company else "Play again? Press Enter."


def legend(state: State) -> Text:
    """Gives the results so far between these two, and explains the marks while there is a game to play."""
    exact, misplaced = key_pegs(state.rules)
    repeats = "  Repeats allowed" if state.rules.repeats else "  No repeats"
    marks = Text.assemble(
        exact, " right peg and place\n", misplaced, " right peg, wrong place\n", repeats, style=FAINT
    )
    so_far = tally.earlier_rounds(state) or tally.record(state, least=1)
    return paragraphs(Text(so_far, BRIGHT), "" if state.phase == "over" else marks)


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
