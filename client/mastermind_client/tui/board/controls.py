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
from ...session import commands
from ...session.game_flow import STRAY_ENTER, GameFlow
from ...text import words
from .draft import Draft

REPEAT = 0.3  # seconds; an Enter this soon after another is a held key
PAUSE = 1.5  # seconds after which typing on a finished row starts a new code
TYPING_ON = 2.0  # seconds after an unplayed peg in which Enter starts no round: it was meant for a guess
EDITING = "backspace", "delete", "left", "right", "home", "end", "up", "down"
NEED_THE_MARKS = "enter", "up", "?"
# These name the table's commands, but for `back` and `host`, which are the board's own.
SHORTCUTS = {
    "?": "hint",
    "tab": "secret",
    "ctrl+r": "resign",
    "escape": "back",
    "ctrl+q": "quit",
    "f1": "help",
    "ctrl+o": "host",
}
# While a row is being filled, these letters may be symbols.
WHEN_IDLE = {
    "r": "review",
    "t": "theirs",
    "c": "link",
    "a": "accept",
    "f": "challenge",
    "d": "debrief",
}


class Controls:
    def __init__(self, flow: GameFlow, run: Callable[[str], None], moved: Callable[[], None]) -> None:
        """`run` carries out a command by its name, and `moved` hears that the player played or went on."""
        self.draft = Draft(Rules.of())
        self.reply = ""  # to the last key
        self.command = ""  # being typed
        self._flow = flow
        self._run = run
        self._moved = moved
        self._held_up = False  # whether the reply says that the server has yet to answer
        self._crossing = False  # whether the next key names a symbol to cross out
        self._repeat: str | None = None  # a guess made before, which the next Enter confirms
        self._played: tuple[int, str] | None = None  # the turn and the guess, until it is answered
        self._ahead: list[str] = []  # keys that wait for the last guess to be marked
        self._entered_at = -REPEAT
        self._ended_at = -STRAY_ENTER
        self._typed_at = -TYPING_ON

    @property
    def drafting(self) -> bool:
        game = self._flow.game
        if game.state is None:
            return False
        return game.is_choosing or (game.is_breaking and game.state.phase != "over")

    @property
    def _game_is_over(self) -> bool:
        state = self._flow.game.state
        return state is not None and state.phase == "over" and not self.drafting

    @property
    def may_go_on(self) -> bool:
        """Says whether a game's end is long enough ago for Enter to go on."""
        return time.monotonic() - self._ended_at >= STRAY_ENTER

    def take_in(self, event: events.Event) -> None:
        match event:
            case events.ConnectionChanged(up=False):
                self._ahead = []
            case events.GameStarted() if state := self._flow.game.state:
                self.draft = Draft(state.rules)
                self.reply = ""
                self._crossing = False
                self._repeat = None
                self._played = None
                if (kept := self._flow.pencil) and kept.game == state.game:
                    self.draft.restore(kept, row=kept.turn == len(state.rows))
            case events.SecretSet():
                self.reply = ""
            case events.PlayersArrived() if not self.drafting:
                self.reply = ""
            case events.GameEnded() | events.BothEnded() | events.RoundEnded():
                self.reply = ""
                self._ended_at = time.monotonic()
                self._crossing = False

    def catch_up(self) -> None:
        """Takes the keys that were typed ahead, unless the game that they were meant for is over."""
        if self._held_up and not self._flow.seat.sending:
            then = " Enter plays this row." if self._flow.can_play else ""
            self._held_up = False
            self.reply = f"The server has answered.{then}"
        if self._played and not self._flow.seat.sending:
            self._give_back(*self._played)
        if self._ahead and not self._flow.seat.sending:
            keys = self._ahead
            self._ahead = []
            for key in keys if self._flow.can_play else ():
                self.press(key)

    def _give_back(self, turn: int, code: str) -> None:
        """Puts a guess that the server did not take back in the row."""
        self._played = None
        state = self._flow.game.state
        if not state or self._flow.seat.need != "guess":
            return
        was_played = turn < len(state.rows) and state.rows[turn].code == code
        if not was_played:
            self.draft.fill(code)
            self._ahead = []
            self.reply = f"{code} was not played. Enter plays it now."

    def press(self, key: str) -> None:
        """Takes a character, or the name of any other key."""
        marks_are_coming = self._flow.seat.sending and self.drafting and not self._flow.game.dropped
        is_early = marks_are_coming and key in NEED_THE_MARKS and not self.command
        is_behind_an_early_key = self._ahead and (len(key) == 1 or key in EDITING)
        if is_early or is_behind_an_early_key:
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
        self.reply = ""
        self._held_up = False
        try:
            yield
        except MastermindError as error:
            self.reply = words.sentence(printable(str(error)))
            self._held_up = self._flow.seat.held_up and isinstance(error, NotAllowed)
        if (state := self._flow.game.state) and self._flow.game.is_breaking:
            rows_played = len(state.rows) + (1 if self._flow.seat.guess_sent else 0)
            self._flow.jot(self.draft.pencil(state.game, rows_played))

    def _check_drafting(self) -> State:
        state = self._flow.game.in_hand
        return state if state and self.drafting else self._flow.check_play()

    def _obey(self, key: str) -> None:
        crossing = self._crossing
        self._crossing = False
        if crossing:
            if len(key) == 1:
                self._cross_out(key)
        elif self.command or (key == "/" and not (self.drafting and self.draft.typed)):
            self._type_command(key)
        elif key == "tab" and self.drafting and not self._flow.holds_the_secret:
            self.draft.type(" ")
        elif self._flow.game.race and not self.drafting and key in ("enter", " ", "tab"):
            self._between_games(key)
        elif key in SHORTCUTS:
            self._run(SHORTCUTS[key])
        elif key == "enter":
            self._enter()
        elif key.lower() in WHEN_IDLE and not self.drafting:
            self._run(WHEN_IDLE[key.lower()])
        elif self._flow.game.race and not self.drafting:
            self._typed_at = time.monotonic()
        elif (len(key) == 1 or key in EDITING) and not self._game_is_over:
            self._edit(key, self._check_drafting())

    def _between_games(self, key: str) -> None:
        """Takes Enter, Space or Tab in a race, where a round can end under someone's fingers."""
        if key == "tab":
            self._run("standings")
            return
        last = self._entered_at
        now = time.monotonic()
        self._entered_at = now
        if now - self._typed_at < TYPING_ON:
            self._typed_at = now if key == " " else -TYPING_ON
            raise NotAllowed("it is not your turn, so that was ignored")
        if self.may_go_on and now - last > REPEAT and not self._flow.seat.sending:
            self._run("start")
            self._moved()

    def _type_command(self, key: str) -> None:
        """Takes a key of a slash command, as line mode has them."""
        command = self.command
        self.command = ""
        if key == "enter":
            self._run(command.removeprefix("/"))
        elif key == "backspace":
            self.command = command[:-1]
        elif len(key) == 1:
            self.command = command + key
        elif key != "escape":
            self.command = command

    # The row

    def _edit(self, key: str, state: State) -> None:
        paused = time.monotonic() - self._typed_at > PAUSE
        draft = self.draft
        self._repeat = None
        self._typed_at = time.monotonic()
        match key:
            case "*":
                self._hold()
            case "!":
                self._check_pencil()
                self._crossing = True
                self.reply = "Type a symbol to cross it out, or to bring it back."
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
        text = f"› {printable(draft.typed[-40:])}" if unseen and self._flow.game.is_breaking else ""
        self.reply = "\n".join(filter(None, [text, draft.trouble and words.sentence(draft.trouble)]))

    def _check_pencil(self) -> None:
        if not self._flow.game.is_breaking:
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
        flow = self._flow
        draft = self.draft
        last = self._entered_at
        self._entered_at = time.monotonic()
        before, slash, command = draft.typed.lower().rpartition("/")
        if self._game_is_over:
            if self.may_go_on and self._entered_at - last > REPEAT and flow.can_go_on:
                self._moved()
                flow.go_on()
        elif slash and command.strip() in commands.COMMANDS:
            draft.typed = before
            self._run(command.strip())
        else:
            self._play()

    def _play(self) -> None:
        state = self._flow.check_play()
        typed = self.draft.typed
        try:
            code = self.draft.code()
        except BadCode as error:
            raise BadCode(commands.did_you_mean(typed) or str(error)) from None
        played = [row.code for row in state.rows]
        if code in played and code != self._repeat:
            self._repeat = code
            raise NotAllowed(f"that is row {played.index(code) + 1} again. Enter plays it anyway")
        self._repeat = None
        self._typed_at = -TYPING_ON
        self.draft.keep_held(code)
        self._moved()
        self._played = (len(state.rows), code) if self._flow.game.is_breaking else None
        self._flow.play(code)
