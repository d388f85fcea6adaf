"""Says, once each, what has changed at the table."""

import asyncio
import sys
from collections.abc import Callable

from mastermind_shared.command import qr_to_print
from mastermind_shared.game import other
from mastermind_shared.protocol import OpenSeat, State, Waiting
from mastermind_solver import MAX_CODES

from ..session.session import Session
from ..text import words
from ..text.pegs import legend, show_code, show_marks


class Narrator:
    def __init__(self, session: Session, say: Callable[[str], None]) -> None:
        self._session = session
        self._say = say
        self._told: State | None = None
        self._others: tuple[OpenSeat, ...] | None = None
        self._dropped = False
        self._reminder: asyncio.TimerHandle | None = None

    def catch_up(self) -> None:
        table = self._session.table
        if table.dropped != self._dropped:
            self._dropped = table.dropped
            self._say("No connection to the server. Reconnecting..." if table.dropped else "Reconnected.")
        if table.waiting and self._session.plan.mode != "solo":
            self._waiting(table.waiting)
        elif table.state and table.state is not self._told:
            if self._reminder:
                self._reminder.cancel()
                self._reminder = self._others = None
                self._bell()
            self._game(
                table.state, self._told if self._told and self._told.game == table.state.game else None
            )
            self._told = table.state

    def _waiting(self, waiting: Waiting) -> None:
        session = self._session
        if self._others is None:
            self._say(words.waiting_for(session.plan))
            delay = 0 if session.host else words.INVITE_AFTER
            self._reminder = asyncio.get_running_loop().call_later(delay, self._invite)
        for seat in waiting.others:
            if seat not in (self._others or ()):
                self._say(words.also_waiting(seat, session.plan))
        self._others = waiting.others

    def _invite(self) -> None:
        session = self._session
        url = session.public_url
        link = words.invitation_link(session.plan, url)
        self._say(f"The other player should run:\n  {words.invitation(session.plan, url)}\nor open {link}")
        if caveat := words.invitation_caveat(url):
            self._say(caveat)
        if session.host and (qr := qr_to_print(link)):
            self._say("\n".join(qr))

    def _game(self, state: State, told: State | None) -> None:
        if not told:
            self._introduce(state)
        if state.phase == "guessing" and (not told or told.phase == "setting"):
            if state.role != "breaker":
                self._say(f"The secret is set. {state.players.breaker.name} is guessing...")
            elif told:
                self._bell()
                self._say("The secret is set.")
        self._rows(state, len(told.rows) if told else 0)
        if state.phase == "over" and not (told and told.phase == "over"):
            self._say(words.result(state))
            if check := words.verification(self._session.table):
                self._say(check)
            if state.match.games > 1:
                self._say(words.score(state))
        if (ending := words.match_result(state)) and not (told and told.match.over):
            self._say(ending)
        for role in "setter", "breaker":
            self._player(state, told, role)

    def _introduce(self, state: State) -> None:
        players, match = state.players, state.match
        if state.role == "spectator":
            seating = f"Watching {players.setter.name} set and {players.breaker.name} break."
        else:
            seating = f"You are the {state.role}, against {players[other(state.role)].name}."
        self._say(f"\nGame {match.number} of {match.games}. {seating}" if match.games > 1 else f"\n{seating}")
        if not self._told or self._told.rules != state.rules:
            exact, misplaced = legend(state.rules)
            self._say(words.rules_in_full(state.rules))
            self._say(f"Marks: {exact} right peg in the right place, {misplaced} right peg in a wrong place.")
            if state.clock:
                self._say(f"The clock allows {words.duration(state.clock)} for each move.")
            self._say("Type /help for commands.")
        if state.phase == "setting" and state.role != "setter":
            self._say(f"Waiting for {players.setter.name} to set the secret...")

    def _rows(self, state: State, start: int) -> None:
        rules = state.rules
        for turn, row in enumerate(state.rows[start:], start + 1):
            self._say(f"{turn:2}. {show_code(row.code, rules)}  {show_marks(row.marks, rules)}")
        news = len(state.rows) > start and state.rows[-1].exact < rules.pegs
        if state.role == "setter" and news and (rules.size <= MAX_CODES or not start):
            self._say(f"    ({words.codes_left(rules, state.rows)})")

    def _player(self, state: State, told: State | None, role: str) -> None:
        now, before = state.players[role], told.players[role] if told else None
        if role == state.role:
            if now.ready and not (before and before.ready):
                self._say(f"Waiting for {state.players[other(role)].name}...")
            return
        if self._session.plan.mode == "solo":
            return
        counting = before is not None and before.grace_left is None and now.grace_left is not None
        if not now.connected and (not before or before.connected or counting):
            self._say(words.absence(self._session.table, role))
        elif now.connected and before and not before.connected:
            self._say(f"{now.name} is back.")
        if now.ready and not (before and before.ready):
            self._say(f"{now.name} offers a rematch." if state.match.over else f"{now.name} is ready.")

    def _bell(self) -> None:
        if sys.stdout.isatty():
            print("\a", end="")
