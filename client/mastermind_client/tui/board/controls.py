"""Decides what each key, paste and click means on the board. It needs no screen."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mastermind_shared import BadCode, MastermindError, Rules, parse_code
from mastermind_shared.codes import pegs_so_far, words_in
from mastermind_shared.errors import NotAllowed
from mastermind_shared.protocol import State
from mastermind_shared.rules import palette
from mastermind_shared.text import printable

from ... import events
from ...session.actions import STRAY_ENTER
from ...session.session import Session
from ...text import words
from .draft import Draft

REPEAT = 0.3  # seconds; an Enter this soon after another is a held key
PAUSE = 1.5  # seconds after which typing on a finished row starts a new code
TYPING_ON = 2.0  # seconds after an unplayed peg in which Enter starts no round: it was meant for a guess
EDITING = "backspace", "delete", "left", "right", "home", "end", "up", "down"
NEED_THE_MARKS = "enter", "up", "?"
SHORTCUTS = {
    "?": "hint",
    "tab": "secret",
    "ctrl+r": "resign",
    "escape": "back",
    "ctrl+q": "quit",
    "f1": "help",
    "ctrl+e": "stop",
    "ctrl+x": "remove",
    "ctrl+t": "terms",
    "ctrl+o": "host",
}
WHEN_IDLE = {
    "r": "review",
    "c": "copy",
    "a": "accept",
    "f": "challenge",
    "d": "debrief",
}  # at other times they may be symbols


class Controls:
    def __init__(self, session: Session, run: Callable[[str], None], moved: Callable[[], None]) -> None:
        """`run` carries out a command by its name, and `moved` hears that the player played or went on."""
        self.draft = Draft(Rules.of())
        self.reply = ""  # to the last key
        self.command = ""  # being typed
        self._session = session
        self._run = run
        self._moved = moved
        self._held_up = False  # whether the reply says that the server has yet to answer
        self._crossing = False  # whether the next key names a symbol to cross out
        self._repeat: str | None = None  # a guess made before, which the next Enter confirms
        self._played: tuple[int, str] | None = None  # the turn and the guess, until it is answered
        self._ahead: list[str] = []  # keys that wait for the last guess to be marked
        self._entered_at = self._ended_at = -STRAY_ENTER
        self._typed_at = -TYPING_ON

    @property
    def drafting(self) -> bool:
        state = self._session.game.state
        if state is None or state.phase == "over":
            return False
        return state.role == "breaker" or (state.role, state.phase) == ("setter", "setting")

    @property
    def settled(self) -> bool:
        """Says whether a game's end is long enough ago for Enter to go on."""
        return time.monotonic() - self._ended_at >= STRAY_ENTER

    def take_in(self, event: events.Event) -> None:
        match event:
            case events.ConnectionChanged(up=False):
                self._ahead = []
            case events.GameStarted() if state := self._session.game.state:
                self.draft, self.reply, self._crossing, self._repeat = Draft(state.rules), "", False, None
                self._played = None
                if (kept := self._session.pencil) and kept.game == state.game:
                    self.draft.restore(kept, row=kept.turn == len(state.rows))
            case events.SecretSet():
                self.reply = ""
            case events.PlayersArrived() if not self.drafting:
                self.reply = ""
            case events.GameEnded() | events.RoundEnded():
                self.reply, self._ended_at, self._crossing = "", time.monotonic(), False

    def catch_up(self) -> None:
        """Takes the keys that were typed ahead, unless the game that they were meant for is over."""
        if self._held_up and not self._session.sending:
            then = " Enter plays this row." if self._session.can("play") else ""
            self._held_up, self.reply = False, f"The server has answered.{then}"
        if self._played and not self._session.sending:
            self._give_back(*self._played)
        if self._ahead and not self._session.sending:
            keys, self._ahead = self._ahead, []
            for key in keys if self._session.can("play") else ():
                self.press(key)

    def _give_back(self, turn: int, code: str) -> None:
        """Puts a guess that the server did not take back in the row."""
        self._played, state = None, self._session.game.state
        if state and self._session.need == "guess" and [row.code for row in state.rows[turn:][:1]] != [code]:
            self.draft.fill(code)
            self._ahead, self.reply = [], f"{code} was not played. Enter plays it now."

    def press(self, key: str) -> None:
        """Takes a character, or the name of any other key."""
        early = (
            self._session.sending and self.drafting and not self._session.game.dropped and not self.command
        )
        if (self._ahead and (len(key) == 1 or key in EDITING)) or (early and key in NEED_THE_MARKS):
            self._ahead.append(key)
            return
        with self._replying():
            self._obey(key)

    def paste(self, text: str) -> None:
        with self._replying():
            self._check_drafting()
            # After a paste that is no code, the Enter that follows must not play the row from before.
            self.draft.keep_held("".join(self.draft.layout.slots))
            self.draft.fill(parse_code(text, self.draft.rules))

    def click_slot(self, slot: int, pencil: bool) -> None:
        with self._replying():
            self._check_drafting()
            self.draft.move_to(slot)
            if pencil:
                self._hold()

    def click_symbol(self, symbol: str, pencil: bool) -> None:
        with self._replying():
            self._check_drafting()
            if pencil:
                self._cross_out(symbol)
            elif not self.draft.place(symbol):
                self.reply = "The row is full. Enter plays it."

    @contextmanager
    def _replying(self) -> Iterator[None]:
        self.reply, self._held_up = "", False
        try:
            yield
        except MastermindError as error:
            self.reply = words.sentence(printable(str(error)))
            self._held_up = self._session.held_up and isinstance(error, NotAllowed)
        if (state := self._session.game.state) and self._breaking:
            self._session.jot(self.draft.pencil(state.game, len(state.rows) + bool(self._session.guess_sent)))

    def _check_drafting(self) -> State:
        state = self._session.game.state
        return state if state and self.drafting else self._session.check("play")

    def _obey(self, key: str) -> None:
        crossing, self._crossing = self._crossing, False
        if crossing:
            if len(key) == 1:
                self._cross_out(key)
        elif self.command or (key == "/" and not (self.drafting and self.draft.typed)):
            self._type_command(key)
        elif key == "tab" and self.drafting and self._breaking:
            self.draft.type(" ")
        elif self._session.game.race and not self.drafting and key in ("enter", " ", "tab"):
            self._between_games(key)
        elif key in SHORTCUTS:
            self._run(SHORTCUTS[key])
        elif key == "enter":
            self._enter()
        elif key.lower() in WHEN_IDLE and not self.drafting:
            self._run(WHEN_IDLE[key.lower()])
        elif self._session.game.race and not self.drafting:
            self._typed_at = time.monotonic()
        elif (len(key) == 1 or key in EDITING) and not self._session.can("review"):
            self._edit(key, self._check_drafting())

    def _between_games(self, key: str) -> None:
        """Takes Enter, Space or Tab in a race, where a round can end under someone's fingers."""
        if key == "tab":
            self._run("standings")
            return
        last, now = self._entered_at, time.monotonic()
        self._entered_at = now
        if now - self._typed_at < TYPING_ON:
            self._typed_at = now if key == " " else -TYPING_ON
            raise NotAllowed("it is not your turn, so that was ignored")
        if self.settled and now - last > REPEAT and not self._session.sending:
            self._run("start")
            self._moved()

    def _type_command(self, key: str) -> None:
        """Takes a key of a slash command, as line mode has them."""
        command, self.command = self.command, ""
        if key == "enter":
            self._run(command[1:].strip().lower())
        elif key != "escape":
            self.command = command[:-1] if key == "backspace" else command + (key if len(key) == 1 else "")

    # The row

    def _edit(self, key: str, state: State) -> None:
        paused = time.monotonic() - self._typed_at > PAUSE
        draft, self._repeat, self._typed_at = self.draft, None, time.monotonic()
        match key:
            case "*":
                self._hold()
            case "!":
                self._check_pencil()
                self._crossing, self.reply = True, "Type a symbol to cross it out, or to bring it back."
                return
            case "backspace" | "delete":
                draft.erase(back=key == "backspace")
            case "left" | "right":
                draft.move_to(draft.layout.cursor + (1 if key == "right" else -1))
            case "home" | "end":
                draft.move_to(state.rules.pegs if key == "end" else 0)
            case "down":
                draft.clear()
            case "up" if not state.rows:
                raise NotAllowed("there is no guess to bring back yet")
            case "up":
                draft.fill(state.rows[-1].code)
            case _:
                draft.type(key, paused)
        # The text is shown wherever the row alone does not show all that Backspace would erase.
        unseen = draft.layout.spare or "".join(words_in(draft.typed)) != pegs_so_far(draft.typed, draft.rules)
        text = f"› {printable(draft.typed[-40:])}" if unseen and self._breaking else ""
        self.reply = "\n".join(filter(None, [text, draft.trouble and words.sentence(draft.trouble)]))

    @property
    def _breaking(self) -> bool:
        state = self._session.game.state
        return state is not None and state.role == "breaker"

    def _check_pencil(self) -> None:
        if not self._breaking:
            raise NotAllowed("the pencil is for the breaker")

    def _hold(self) -> None:
        self._check_pencil()
        if not self.draft.hold():
            raise NotAllowed("place a peg, and then * holds it for the next row")

    def _cross_out(self, symbol: str) -> None:
        self._check_pencil()
        if not self.draft.cross_out(symbol):
            raise BadCode(f"{symbol} is not one of {palette(self.draft.rules)}")

    # Enter

    def _enter(self) -> None:
        session, draft = self._session, self.draft
        last, self._entered_at = self._entered_at, time.monotonic()
        before, slash, command = draft.typed.lower().rpartition("/")
        if session.can("review"):
            if self.settled and self._entered_at - last > REPEAT and session.can("go_on"):
                self._moved()
                session.go_on()
        elif slash and command.strip() in words.COMMANDS + words.RACE_COMMANDS:
            draft.typed = before
            self._run(command.strip())
        else:
            self._play()

    def _play(self) -> None:
        state, typed = self._session.check("play"), self.draft.typed
        try:
            code = self.draft.code()
        except BadCode as error:
            raise BadCode(words.did_you_mean(typed) or str(error)) from None
        played = [row.code for row in state.rows]
        if code in played and code != self._repeat:
            self._repeat = code
            raise NotAllowed(f"that is row {played.index(code) + 1} again. Enter plays it anyway")
        self._repeat, self._typed_at = None, -TYPING_ON
        self.draft.keep_held(code)
        self._moved()
        self._session.play(code)
        self._played = (len(state.rows), code) if self._breaking else None
