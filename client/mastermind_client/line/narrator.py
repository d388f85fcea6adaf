"""Puts each event into words."""

import asyncio
import sys
from collections.abc import Callable

from mastermind_shared import Rules
from mastermind_shared.command import qr_to_print
from mastermind_shared.game import other
from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES

from .. import events
from ..session.session import Session
from ..text import results, words
from ..text.pegs import legend, show_row
from ..text.results import name
from .commentator import commentary


class Narrator:
    def __init__(self, session: Session, say: Callable[[str], None], interactive: bool) -> None:
        self._session = session
        self._say = say
        self._interactive = interactive
        self._rules: Rules | None = None  # those last explained
        self._reminder: asyncio.TimerHandle | None = None

    def tell(self, event: events.Event) -> None:
        session = self._session
        if isinstance(event, events.ConnectionChanged):
            self._say("Reconnected." if event.up else words.RECONNECTING)
        elif race := session.game.race:
            for line in commentary(event, session, race):
                self._say(line)
            if event == events.Entered() and (race.hosting or not race.you):
                self._invite()
        elif session.plan.kind != "solo":
            self._about_others(event)
        if session.game.state:
            self._about_game(event, session.game.state)

    def _about_others(self, event: events.Event) -> None:
        session, state = self._session, self._session.game.state
        match event:
            case events.Queued():
                self._say(words.waiting_for(session.plan))
                if self._reminder:
                    self._reminder.cancel()
                delay = 0 if session.own_server else words.INVITE_AFTER
                self._reminder = asyncio.get_running_loop().call_later(delay, self._invite)
            case events.OtherQueued(seat):
                self._say(words.also_waiting(seat, session.plan))
                if self._interactive and session.game.waiting and seat == session.game.waiting.others[0]:
                    self._say(f"Type /accept to play {seat.name} anyway.")
            case events.Paired() if self._reminder:
                self._reminder.cancel()
                self._bell()
            case events.PlayerAway(role):
                self._say(words.absence(session.game, role))
            case events.PlayerBack(role) if state:
                self._say(f"{name(state, role)} is back.")
            case events.PlayerReady(role) if state and role != state.role:
                self._say(name(state, role) + (" offers a rematch." if state.match.over else " is ready."))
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
            case events.SecretSet() if state.role != "breaker":
                self._say(f"The secret is set. {name(state, 'breaker')} is guessing...")
            case events.SecretSet(awaited=True):
                self._bell()
                self._say("The secret is set.")
            case events.RowsLost(kept):
                self._say(words.rows_lost(kept))
            case events.RowsMarked(start):
                self._rows(state, start)
            case events.SecretShown() if state.race:
                self._report_check(state)
            case events.GameEnded() if not state.race:
                self._say(results.game_line(state))
                self._report_check(state)
                if score := results.result(state).score:
                    self._say(score)
            case events.MatchEnded():
                for line in filter(
                    None, [results.match_line(state), self._session.tally() if self._interactive else ""]
                ):
                    self._say(line)
            case events.PlayerReady(role) if role == state.role:
                self._say(f"Waiting for {name(state, other(role))}...")

    def _report_check(self, state: State) -> None:
        if fraud := self._session.game.fraud:
            self._say(words.warning(fraud))
        elif state.secret and not self._interactive:  # to a person, only a failure is news
            self._say("Verified: the secret matches its commitment, and every mark is right.")

    def _invite(self) -> None:
        session = self._session
        url = session.public_url
        link = words.invitation_link(session.plan, url)
        who = "Others" if session.plan.in_race else "The other player"
        self._say(f"{who} should run:\n  {words.invitation(session.plan, url)}\nor open {link}")
        if caveat := words.invitation_caveat(url, hosting=session.own_server is not None):
            self._say(caveat)
        if (session.own_server or session.plan.kind == "screen") and (qr := qr_to_print(link)):
            self._say("\n".join(qr))

    def _introduce(self, state: State) -> None:
        match = state.match
        if state.role == "spectator":
            seating = f"Watching {name(state, 'setter')} set and {name(state, 'breaker')} break."
        else:
            seating = f"You are the {state.role}, against {name(state, other(state.role))}."
        self._say(f"\nGame {match.number} of {match.games}. {seating}" if match.games > 1 else f"\n{seating}")
        self._explain(state)
        if state.phase == "setting" and state.role != "setter":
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
        for turn, row in enumerate(state.rows[start:], start + 1):
            self._say(show_row(turn, row, rules))
        codes = [row.code for row in state.rows]
        if start and self._interactive and state.role == "breaker" and codes[-1] in codes[:-1]:
            self._say(f"    (the same guess as row {codes.index(codes[-1]) + 1})")
        news = state.rows[-1].exact < rules.pegs
        if state.role == "setter" and news and (rules.size <= MAX_CODES or not start):
            self._say(f"    ({words.codes_left(rules, state.rows)})")

    def _bell(self) -> None:
        if sys.stdout.isatty():
            print("\a", end="")
