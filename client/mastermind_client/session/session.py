"""Offers a front end what the player may do, and takes their moves."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mastermind_shared import parse_code
from mastermind_shared import protocol as p
from mastermind_shared.errors import NotAllowed
from mastermind_shared.game import other
from mastermind_shared.rules import check_race
from mastermind_solver.results import Debrief, HintResult

from ..game_state import Need
from ..net.exchange import Repeatable
from ..plan import Plan, Terms, choices_for
from ..storage.seats import Pencil
from ..tasks import in_thread
from ..text import challenges, races, results, words
from .actions import UNANSWERED, Action, Stage, refusal
from .seating import Seating
from .stages import Help, Stages

if TYPE_CHECKING:
    from mastermind_solver.advice import Hint


class Session(Seating):
    _chosen_terms: tuple[str, Terms] | None = None  # by the host, and in which race
    _stages: tuple[object, Stages] | None = None  # of help, and for which turn

    @property
    def need(self) -> Need | None:
        """Returns what the player can do now, which is nothing while a move is on its way."""
        return self.game.need if self.stage is Stage.SEATED and not self.sending else None

    @property
    def interactive(self) -> bool:
        return self._front.interactive

    @property
    def sending(self) -> bool:
        return bool(self._link and self._link.unanswered)

    @property
    def guess_sent(self) -> str | None:
        """Returns the guess that is waiting for its marks, if there is one."""
        state, unanswered = self.game.state, self._link.unanswered if self._link else ()
        turn = state and (state.game, len(state.rows) + 1)
        guesses = (sent for sent in unanswered if isinstance(sent, p.Guess))
        return next((guess.code for guess in guesses if (guess.game, guess.turn) == turn), None)

    @property
    def held_up(self) -> bool:
        """Says whether the player could move, but for an earlier move that the server has not answered."""
        return self.sending and self.game.need is not None

    def why_not(self, action: Action) -> str | None:
        moving = action in ("play", "go_on") or (action == "hint" and self.plan.kind == "solo")
        return (
            UNANSWERED if moving and self.held_up else refusal(action, self.plan.kind, self.game, self.need)
        )

    def can(self, action: Action) -> bool:
        return self.why_not(action) is None

    def check(self, action: Action) -> p.State:
        """Returns the state in which to take an action. Raises `NotAllowed` if it is not open."""
        self._require(action)
        assert self.game.state
        return self.game.state

    def _require(self, action: Action) -> None:
        if reason := self.why_not(action):
            raise NotAllowed(reason)

    @property
    def guests(self) -> int:
        """Returns how many other people's connections quitting would end."""
        own = self._link is not None
        return max(0, len(self.own_server.listener.connections) - own) if self.own_server else 0

    @property
    def public_url(self) -> str:
        """Returns where to send the other player."""
        url = self._link.url if self._link else ""
        return self.own_server.urls[0] if self.own_server else self._for_others.get(url, url)

    @property
    def seat_held(self) -> str:
        """Says how long the seat is held if the player steps away now."""
        held = self._keeper and self._keeper.on_disk and self.stage is not Stage.LEAVING
        if held and self.stays_host and not self.game.playing:
            return "You are still the host, for as long as the race is open."
        return words.seat_held(self.game, self.plan) if held else ""

    @property
    def parting_words(self) -> str:
        if self.seat_held and self._keeper and self.plan.in_challenge:
            saved = self._keeper.saved
            return f"{self.seat_held} To come back, run: {challenges.command(saved.plan, saved.url or '')}"
        if self.seat_held:
            flag = "" if self._front.interactive else " with --resume"
            return f"{self.seat_held} Run the same command{flag} to come back."
        lost = self.game.playing and self.stage is not Stage.LEAVING
        return "Your seat could not be saved, so this game cannot be resumed." if lost else ""

    @property
    def attempt_is_over(self) -> bool:
        return self.plan.kind == "attempt" and self.game.state is not None and self.game.state.match.over

    @property
    def recorded(self) -> bool:
        """Says whether the match that has just ended is in the history."""
        return self._keeper is not None and self._keeper.finished

    def tally(self) -> str:
        """Says how the matches against this opponent stand. It reads the whole history."""
        state = self.game.state
        if not (state and self._keeper and self.plan.kind == "duel"):
            return ""
        return results.tally(state, *self._keeper.tally(state))

    def average(self) -> str:
        """Says how this player usually does, once they have broken a code. It reads the whole history."""
        state = self.game.state
        broke = state and (state.role, state.outcome) == ("breaker", "broken")
        average = self._keeper.average(state) if state and broke and self._keeper else None
        return f"Your average is {average:.1f} guesses." if average else ""

    @property
    def pencil(self) -> Pencil | None:
        return self._keeper.saved.pencil if self._keeper else None

    def jot(self, pencil: Pencil) -> None:
        """Keeps the breaker's notes, to be saved with the seat."""
        if self._keeper:
            self._keeper.saved.pencil = pencil

    def accept(self) -> None:
        """Stops waiting, and takes the terms of the first other player who is."""
        self._require("accept")
        assert self.game.waiting
        self.plan = self.plan.against(self.game.waiting.others[0])
        self._hang_up()

    def play(self, text: str) -> None:
        """Sends the secret or the guess that is needed. Raises `BadCode`."""
        state = self.check("play")
        code = parse_code(text, state.rules)
        if state.phase == "setting":
            self._send(p.Secret(state.game, code))
        else:
            self._last_guess = p.Guess(state.game, len(state.rows) + 1, code)
            self._send(self._last_guess)

    def challenge_plan(self) -> Plan:
        """Returns the plan for challenging a friend under the rules of the game that has just ended."""
        rules, plan = choices_for(self.check("challenge").rules), self.plan
        server = None if plan.serve else self.url
        return Plan("opener", server=server, serve=plan.serve, room=plan.room, rules=rules, name=plan.name)

    def resign(self) -> None:
        self._send(p.Resign(self.check("resign").game))

    def go_on(self) -> None:
        """Goes on to the match's next game, a rematch, or a new match if there is nobody to ask for one."""
        state = self.check("go_on")
        if self.game.playing or self.can_rematch:
            self._send(p.Ready(state.game))
        else:
            self._hang_up()

    @property
    def can_rematch(self) -> bool:
        state = self.game.state
        return self.plan.kind == "duel" and state is not None and state.players[other(state.role)].connected

    async def forfeit(self) -> None:
        """Leaves a race, or else gives up the whole match and waits a little for the server to agree."""
        if self.game.race:
            self._leave_race()
        elif self.can("forfeit"):
            if self.can("resign"):
                self.resign()
            self._send(p.Leave())
            with suppress(TimeoutError):
                await asyncio.wait_for(self.until(lambda: not self.game.playing), 5)

    def drop_if_untouched(self) -> bool:
        """Forgets a solo game with no move in it, after the run, and returns whether it did."""
        state = self.game.state
        if not (self._keeper and self._keeper.seat.has_store and state and state.match.number == 1):
            return False
        if untouched := not state.rows and not state.secret and state.phase != "over":
            self._keeper.seat.discard()
        return untouched

    async def hint(self) -> str:
        """Returns the coach's guess at once, in words."""
        state = self.check("hint")
        advice = await in_thread(partial(_advice, state))
        self._note_help(state, advice.code)
        return str(advice)

    async def help(self, pegs: Callable[[], str]) -> Help | None:
        """Returns the next stage of help for the row being filled, or None if the game has gone on."""
        state = self.check("hint")
        turn = state.game, state.rows
        if not self._stages or self._stages[0] != turn:
            self._stages = turn, Stages(state.rows, *await in_thread(partial(_think, state)))
        if not (
            self.can("hint") and self.game.state and (self.game.state.game, self.game.state.rows) == turn
        ):
            return None
        given = self._stages[1].next(pegs())
        self._note_help(state, given.code)
        return given

    def _note_help(self, state: p.State, code: str | None) -> None:
        if self._keeper and self._link:
            self._keeper.note_help(state, code)

    def hints_played(self, state: p.State) -> tuple[int, ...]:
        return self._keeper.hints_played(state) if self._keeper else ()

    def round_debrief(self) -> Debrief:
        if not self.debrief:
            raise NotAllowed(
                "a debrief is for a host or a screen after a round, and needs the server's coach"
            )
        return self.debrief.debrief

    def _send(self, request: Repeatable) -> None:
        if self._link:
            self._link.send(request)
            self.announce()

    # A race's host

    def race_for(self, action: Action) -> p.RaceState:
        """Returns the race in which to take an action. Raises `NotAllowed` if it is not open."""
        self._require(action)
        assert self.game.race
        return self.game.race

    @property
    def terms(self) -> Terms:
        """Returns the race's terms or, to a host who has chosen others, those that its next start will
        bring.
        """
        race = self.race_for("standings")
        chosen = self._chosen_terms
        stands = chosen and chosen[0] == race.race and self.can("choose_terms")
        return chosen[1] if chosen and stands else races.terms_of(race)

    def choose_terms(self, terms: Terms) -> None:
        race = self.race_for("choose_terms")
        check_race(terms.games, terms.clock)
        self._chosen_terms = race.race, terms
        self.announce()

    def start_round(self) -> None:
        race = self.race_for("start")
        start, terms = p.Start(race.race, race.round + 1), self.terms
        if terms != races.terms_of(race):
            start = replace(start, rules=choices_for(terms.rules), rounds=terms.games, clock=terms.clock)
        self._send(start)

    def stop_round(self) -> None:
        race = self.race_for("stop")
        self._send(p.Stop(race.race, race.round))

    def finish_race(self) -> None:
        race = self.race_for("finish")
        self._send(p.Stop(race.race, race.round, last=True))

    def lock(self, locked: bool) -> None:
        self._send(p.Lock(self.race_for("lock").race, locked))

    def start_afresh(self) -> None:
        """Leaves this race, and opens one under a new word."""
        self._require("afresh")
        self._leave_race()
        self.plan = replace(self.plan, room=secrets.token_hex(3))
        self._hang_up()

    def remove(self, line: p.Line) -> None:
        self._send(p.Remove(self.race_for("remove").race, line.entrant))


def _advice(state: p.State) -> "Hint":
    from mastermind_solver.advice import hint

    return hint(state.rules, state.rows)


def _think(state: p.State) -> tuple[HintResult, str]:
    from mastermind_solver.nudge import with_nudge

    advice = _advice(state)
    return with_nudge(advice, state.rules, state.rows), str(advice)
