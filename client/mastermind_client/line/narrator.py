"""Puts each event into words."""

import asyncio
import sys

from mastermind_shared import Rules
from mastermind_shared.command import qr_to_print
from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES

from .. import coach, events
from ..game_state import sealed
from ..session.game_flow import GameFlow
from ..session.race import Race
from ..text import invitations, results, tally, words
from ..text.names import name
from ..text.pegs import legend, show_row
from .commentator import commentary
from .rivalry import Rivalry

INVITE_AFTER = 10  # seconds of waiting


class Narrator:
    def __init__(self, flow: GameFlow) -> None:
        self._flow = flow
        self._rules: Rules | None = None  # those last explained
        self._reminder: asyncio.TimerHandle | None = None
        self._summed_up = ""  # what was last said of how the match stands
        self._rivalry = Rivalry(flow, self._say)

    async def finish(self) -> None:
        """Waits a little for what is still being worked out."""
        await self._rivalry.finish()

    def close(self) -> None:
        self._rivalry.close()
        self._cancel_reminder()

    def _cancel_reminder(self) -> None:
        if self._reminder:
            self._reminder.cancel()

    def _say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self._flow.ui.note(line)

    @property
    def _interactive(self) -> bool:
        return self._flow.ui.interactive

    def tell(self, event: events.Event) -> None:
        flow = self._flow
        if isinstance(event, events.ConnectionChanged):
            self._say("Reconnected." if event.up else words.RECONNECTING)
        elif isinstance(flow, Race) and (race := flow.game.race):
            self._say(*commentary(event, flow, race))
            if event == events.Entered() and (race.hosting or not race.you):
                self.invite()
        elif flow.has_company:
            self._about_others(event)
        if flow.game.state:
            self._about_game(event, flow.game.state)
        if flow.game.state and flow.game.twin:
            self._rivalry.tell(event, flow.game.state, flow.game.twin)

    def _about_others(self, event: events.Event) -> None:
        flow = self._flow
        state = flow.game.state
        match event:
            case events.Queued():
                self._say(invitations.waiting_for(flow.plan))
                self._cancel_reminder()
                delay = 0 if flow.servers.hosting else INVITE_AFTER
                self._reminder = asyncio.get_running_loop().call_later(delay, self.invite)
            case events.OtherQueued(seat):
                self._say(invitations.also_waiting(seat, flow.plan))
                if self._interactive and flow.game.waiting and seat == flow.game.waiting.others[0]:
                    self._say(f"Type /accept to play {seat.name} anyway.")
            case events.Paired():
                self._cancel_reminder()
                self._bell()
            case events.PlayerAway(role):
                self._say(words.absence(flow.game, role))
            case events.PlayerBack(role) if state:
                self._say(f"{name(state, role)} is back.")
            case events.PlayerReady(role) if state and role != state.role:
                self._say(words.offer(state, role))
                if state.seconds_left:
                    self._say(results.next_game_in(state.seconds_left))

    def _about_game(self, event: events.Event, state: State) -> None:
        match event:
            case events.GameStarted() if state.race:
                self._bell()
                self._explain(state)
            case events.GameStarted() if state.challenge:
                self._explain(state)
                if state.settled:
                    self._say(words.SETTLED)
            case events.GameStarted():
                self._introduce(state)
            case events.SecretSet(awaited):
                self._secret_set(state, awaited)
            case events.RowsLost(kept):
                self._say(words.rows_lost(kept))
            case events.RowsMarked(start):
                self._rows(state, start)
            case events.SecretShown():
                self._report_check(state)
            case events.GameEnded() if state.twin:
                self._say(results.game_line(state))
            case events.GameEnded() if not state.race:
                self._say(results.game_line(state))
                self._sum_up(state)
            case events.BothEnded():
                self._sum_up(state)
            case events.MatchEnded():
                self._say_once(results.match_line(state))  # Someone may have left between games.
                self._say("" if self._interactive else self._way_to_review(state))
            case events.PlayerReady(role) if role == state.role and self._flow.has_company:
                self._say(f"Waiting for {name(state, other(role))}...")

    def _secret_set(self, state: State, awaited: bool) -> None:
        if state.twin:
            self._bell()
            both_set = all(game.commitment for game in self._flow.game.games)
            self._say("Both codes are hidden. The fewer guesses win." if both_set else "")
        elif state.role != "breaker":
            self._say(f"The secret is set. {name(state, 'breaker')} is guessing...")
        elif awaited:
            self._bell()
            self._say("The secret is set.")
        if not state.rows and not state.twin:
            self._say(tally.needed(state))

    def _sum_up(self, state: State) -> None:
        self._report_check(state)
        self._summed_up = ""
        self._say_once(results.match_line(state))

    def _say_once(self, summing_up: str) -> None:
        if summing_up != self._summed_up:
            self._summed_up = summing_up
            self._say(summing_up)

    def _report_check(self, state: State) -> None:
        if fraud := self._flow.game.fraud:
            self._say(words.warning(fraud))
        elif state.secret and not self._interactive:  # to a person, only a failure is news
            self._say("Verified: the secret matches its commitment, and every mark is right.")

    def _way_to_review(self, state: State) -> str:
        keeper = self._flow.seat.keeper
        is_in_history = keeper is not None and keeper.finished
        can_be_reviewed = is_in_history and state.rows and not sealed(state)
        return f"To go over it: mastermind-client review {state.game}" if can_be_reviewed else ""

    def invite(self) -> None:
        flow = self._flow
        url = flow.public_url
        link = invitations.link(flow.plan, url)
        who = "Others" if isinstance(flow, Race) else "The other player"
        self._say(f"{who} should run:\n  {invitations.command(flow.plan, url)}\nor open {link}")
        self._say(invitations.caveat(url, hosting=flow.servers.hosting))
        if flow.servers.hosting or (isinstance(flow, Race) and flow.is_screen):
            self._say("\n".join(qr_to_print(link)))

    def _introduce(self, state: State) -> None:
        progress = words.games_in_play(state).capitalize()
        self._say(f"\n{progress}. {_seating(state)}" if progress else f"\n{_seating(state)}")
        self._explain(state)
        if state.phase == "setting" and state.role != "setter" and not state.twin:
            self._say(f"Waiting for {name(state, 'setter')} to set the secret...")

    def _explain(self, state: State) -> None:
        if self._rules != state.rules:
            self._rules = state.rules
            exact, misplaced = legend(state.rules)
            self._say(words.rules_in_full(state.rules))
            self._say(f"Marks: {exact} right peg in the right place, {misplaced} right peg in a wrong place.")
            if state.clock:
                self._say(f"The clock allows {words.duration(state.clock)} for each move.")
            self._say("Type /help for commands.")

    def _rows(self, state: State, start: int) -> None:
        rules = state.rules
        whose = f"{name(state, 'breaker')}: " if state.twin and state.role == "spectator" else ""
        for turn, row in enumerate(state.rows[start:], start + 1):
            self._say(whose + show_row(turn, row, rules))
        codes = [row.code for row in state.rows]
        if start and self._interactive and state.role == "breaker" and codes[-1] in codes[:-1]:
            self._say(f"    (the same guess as row {codes.index(codes[-1]) + 1})")
        news = state.rows[-1].exact < rules.pegs
        if state.role == "setter" and news and (rules.size <= MAX_CODES or not start):
            self._say(f"    ({coach.codes_left(rules, state.rows)})")
        if tally.is_tense(state):
            self._say(tally.needed(state))

    def _bell(self) -> None:
        if sys.stdout.isatty():
            print("\a", end="")


def _seating(state: State) -> str:
    setter = name(state, "setter")
    breaker = name(state, "breaker")
    if state.role == "spectator":
        return (
            f"Watching {breaker} and {setter}, head to head."
            if state.twin
            else f"Watching {setter} set and {breaker} break."
        )
    if state.twin:
        return f"Head to head against {setter}: you each hide a code, and then both break at once."
    return f"You are the {state.role}, against {name(state, other(state.role))}."
