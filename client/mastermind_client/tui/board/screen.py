"""Shows a game, and takes keys, pastes and clicks to the flow."""

import shutil
import textwrap
import time
import unicodedata
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events as terminal
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer

from mastermind_shared.protocol import State

from ... import events
from ...session.flow import Leaving
from ...session.game_flow import GameFlow
from ...session.race import Race
from ...session.solo import Solo
from ...session.ui import Lasting
from ...text import races, results, words
from ..race import panel as race_panel
from ..race import projector
from ..widgets.changing import Changing
from ..widgets.dialogs import Choice
from ..widgets.drawing import GOLD, clock
from ..widgets.flow_screen import FlowScreen
from ..widgets.layout import paragraphs
from . import footer, panel, rival
from .analysis import Analysis
from .commands import Commands
from .controls import Controls
from .notes import Notes
from .picture import Picture
from .view import Clickable, View

CHARACTERS = {"question_mark": "?", "asterisk": "*", "exclamation_mark": "!"}  # as the footer sends them
PAGES = {"pageup": -1, "pagedown": 1, "up": -1, "down": 1}  # the arrows only for a whole screen of standings
CLICKER = "pagedown", "right"  # what a presenter's clicker sends, which on a hosting screen is Space
FULL_HEIGHT = 24
SLOW = 1  # seconds after which a guess with no marks is said to be waiting
TO_ANALYSE = events.RowsMarked, events.RowsLost, events.GameEnded, events.TwinMarked, events.TwinEnded


class Board(FlowScreen[GameFlow]):
    # These fill the footer. `on_key` does the work, since a binding runs later and would reorder a burst.
    BINDINGS: ClassVar[list[BindingType]] = [*footer.KEYS]
    AUTO_FOCUS = ""

    def __init__(self, flow: GameFlow) -> None:
        super().__init__(flow)
        self._view = View()
        self._notes = Notes()
        self._controls = Controls(flow, self._run, self._moved)
        self._commands = Commands(self, flow, self._controls, self._draw)
        self._analysis = Analysis(self._draw)
        self._offered = footer.Fitted(set(), compact=False, above=Text())
        self._more_keys = Changing(id="more-keys")
        self._footer = Footer()
        self._sent_at = 0.0  # when the guess that waits for its marks was sent
        self._page = 0  # of standings that do not fit

    def compose(self) -> ComposeResult:
        yield self._view
        yield self._more_keys
        yield self._footer

    def on_mount(self) -> None:
        self.set_interval(0.25, self._draw_words)  # clocks count down, and a result settles
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def on_screen_suspend(self) -> None:
        self._more_keys.visible = False  # A dialog has keys of its own.

    def on_screen_resume(self) -> None:
        self._more_keys.visible = True

    # What the flow calls

    def note(self, text: str, lasts: Lasting = "until a move") -> None:
        self._notes.add(text, lasts)
        self._draw_words()

    def changed(self, news: Sequence[events.Event]) -> None:
        round_changed = events.RoundStarted() in news or events.RoundEnded() in news
        if round_changed and events.Entered() not in news:
            self._moved()  # A race's screen makes no move of its own.
        for event in news:
            self._controls.take_in(event)
            self._take_in(event)
        self._notes.take_in(news)
        self._controls.catch_up()
        self._draw()

    def _take_in(self, event: events.Event) -> None:
        state = self.flow.game.state
        match event:
            case events.Paired() if self.flow.has_company:
                self.app.bell()
            case events.Entered():
                self._commands.standings_shown = False
            case events.SecretSet(awaited=True) if self.flow.game.is_breaking:
                self.app.bell()
            case events.GameStarted():
                self._analysis = Analysis(self._draw)
                self._commands.game_started()
                if state and state.race and state.phase != "over":
                    self._clear_for_round()
            case events.TwinEnded() if self.flow.game.need == "guess":
                self.app.bell()
            case events.RowsLost(kept):
                self._analysis = Analysis(self._draw)
                self.note(words.rows_lost(kept))
            case events.GameEnded():
                self._commands.game_ended()
        if state and isinstance(event, TO_ANALYSE):
            self.run_worker(self._analysis.catch_up(self.flow.game.games))

    def _moved(self) -> None:
        self._notes.moved()
        self._page = 0

    def _clear_for_round(self) -> None:
        """Closes whatever was being read, since the clock of a round runs for all."""
        self._commands.standings_shown = False
        self.app.bell()
        while self.app.screen is not self and not isinstance(self.app.screen, Choice):
            self.app.screen.dismiss()

    # Drawing

    def _draw(self) -> None:
        state = self.flow.game.in_hand
        picture = None
        if state and not self._commands.standings_shown:
            picture = Picture(
                state,
                self._controls.draft,
                drafting=self._controls.drafting,
                revealed=self._commands.secret_shown,
                codes_left=None if state is self.flow.game.twin else self._analysis.codes_left(state),
                sent=self.flow.seat.guess_sent,
            )
        self._view.draw_board(picture)
        self._draw_words()

    @property
    def _projecting(self) -> bool:
        game = self.flow.game
        return game.race is not None and (game.state is None or self._commands.standings_shown)

    def _draw_words(self) -> None:
        flow = self.flow
        view = self._view
        if (offered := self._to_offer()) != self._offered:
            self._offered = offered
            self._footer.compact = offered.compact
            self._more_keys.update(offered.above)
            self._more_keys.display = bool(offered.above)
            self.refresh_bindings()
        said = self._controls.command or self._controls.reply, *self._notes.current
        notes = [Text(note, GOLD) for note in said if note]
        view.show(title=panel.title(flow), connection=panel.connection(flow))
        view.set_class(self._projecting, "-projector")
        if isinstance(flow, Race) and self._projecting:
            view.show(projector=projector.draw(flow, notes, view.room, self._page))
        elif flow.game.state:
            words_beside = self._beside_the_board(flow.game.state, notes)
            view.show(projector=Text(), **words_beside)
            self._draw_rival(words_beside)
        else:
            view.show(projector=Text(), **panel.waiting(flow, notes, self.size))

    def _beside_the_board(self, state: State, notes: list[Text]) -> dict[str, Text]:
        flow = self.flow
        view = self._view
        result = Text()
        legend = Text()
        if flow.game.has_ended:
            result, what_next = self._result(state)
            status = [Text(what_next if self._controls.may_go_on else "", "bold")]
        else:
            status = [clock(flow.game.seconds_left, state.clock), self._turn(state)]
            legend = panel.legend(state)
        if race := flow.game.race:
            players = race_panel.beside_the_board(
                flow.game, race, view.side_width, tall=view.has_class("-tall")
            )
        else:
            players = Text() if state.twin else panel.players(state)
            status.append(panel.absences(flow, state))
        is_cramped = view.has_class("-narrow") and (race or view.has_class("-short"))
        if is_cramped:  # What is being said comes first.
            legend = paragraphs(players, legend)
            players = Text()
        said = paragraphs(*status, *notes, between="\n" if state.twin else "\n\n")
        return {"players": players, "result": result, "status": said, "legend": legend}

    def _draw_rival(self, words_below: dict[str, Text]) -> None:
        game = self.flow.game
        view = self._view
        winner = game.state.tally.result if game.state and game.state.tally and game.twin else None
        view.mark_winner(own=winner == "breaker", rival=winner == "setter")
        if not game.state or not game.twin or game.is_choosing:
            view.name_boards(Text("Your secret", "bold") if game.twin else None, rival=None)
            view.show(rival=Text())
            return
        own = Text("You", "bold") if game.state.role == "breaker" else rival.title(game.state)
        view.name_boards(own, rival=rival.title(game.twin))
        room = view.room_for_rival(result=words_below["result"], status=words_below["status"])
        counts = self._analysis.codes_left(game.twin)
        view.show(rival=rival.draw(game.twin, counts, room, secret_shown=self._commands.secret_shown))

    def _result(self, state: State) -> tuple[Text, str]:
        """Returns how the game ended, and what comes next."""
        flow = self.flow
        verdict = self._analysis.verdict
        if isinstance(flow, Race) and (race := flow.game.race):
            return race_panel.result(flow.game, race, state, verdict), race_panel.what_next(flow, race)
        result = panel.result(flow.game, state, verdict=verdict, average=self._analysis.average)
        return result, panel.what_next(flow, state)

    def _turn(self, state: State) -> Text:
        sent = self.flow.seat.guess_sent
        if not sent:
            self._sent_at = time.monotonic()
        is_slow = self.flow.game.dropped or time.monotonic() - self._sent_at > SLOW
        if sent and is_slow:
            return Text(f"{sent} is waiting for the server.", "bold")
        return panel.turn(self.flow.game, state)

    def _to_offer(self) -> footer.Fitted:
        in_standings = self._commands.standings_shown
        offers = footer.offered(self.flow, self._controls, self._offered.in_footer, in_standings=in_standings)
        fitted = footer.fitting(offers, self.size.width, self.app.get_key_display)
        # In a short terminal the board needs that line more. The keys still work.
        return fitted if self.size.height >= FULL_HEIGHT else fitted._replace(above=Text())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in self._offered.in_footer

    # Keys, pastes and clicks

    async def on_key(self, event: terminal.Key) -> None:
        event.stop()
        await self._commands.begun.wait()
        if not self.is_active:  # It was sent before a dialog opened.
            return
        is_hosting_screen = isinstance(self.flow, Race) and self.flow.is_screen and self.flow.game.hosting
        if event.key in CLICKER and is_hosting_screen:
            self._controls.press(" ")
        elif self._projecting and event.key in (*PAGES, "home", "end"):
            self._page = {"home": 0, "end": -1}.get(event.key, self._page + PAGES.get(event.key, 0))
            self._controls.reply = ""
        elif event.key in ("pageup", "pagedown"):
            self._view.page(PAGES[event.key])
            return
        else:
            self._controls.press(_key(event))
        self._draw()

    def on_paste(self, event: terminal.Paste) -> None:
        self._controls.paste(event.text)
        self._draw()

    def on_clickable_pressed(self, message: Clickable.Pressed) -> None:
        self._controls.press(message.key)
        self._draw()

    def on_clickable_slot_chosen(self, message: Clickable.SlotChosen) -> None:
        self._controls.click_slot(message.slot, message.pencil)
        self._draw()

    def on_clickable_symbol_chosen(self, message: Clickable.SymbolChosen) -> None:
        self._controls.click_symbol(message.symbol, message.pencil)
        self._draw()

    # Commands, and leaving

    def _run(self, command: str) -> None:
        if command == "back" and self._commands.standings_shown:
            self._commands.standings_shown = False
        elif command == "back":
            self.leave("quit")
        elif command == "host":
            self._commands.open_host_menu()
        else:
            self._commands.run(command)

    def leave(self, how: Leaving) -> None:
        self._commands.begin(self.flow.ask_to_leave(how))

    @property
    def start_screen_message(self) -> str:
        flow = self.flow
        state = flow.game.state
        if not flow.left:
            return " ".join(self._notes.until_a_move)
        if isinstance(flow, Solo) and flow.drop_if_untouched():
            return ""
        if flow.forfeited and state and state.match.over and not state.race:
            return results.in_full(flow.game.games)
        return flow.seat_held

    @property
    def last_words(self) -> str:
        game = self.flow.game
        result = ""
        if game.race:
            result = races.in_short(game.race)
        elif game.state and game.state.phase == "over":
            result = textwrap.fill(results.in_full(game.games), shutil.get_terminal_size().columns)
        return "\n".join(filter(None, [result, self.flow.parting_words]))


def _key(event: terminal.Key) -> str:
    """Returns a key's character if it types one, and otherwise its name."""
    character = event.character or ""
    types_one = len(character) == 1 and (character.isprintable() or character.isspace())
    if event.key in ("enter", "tab") or not types_one:
        return CHARACTERS.get(event.key, event.key)
    plain = unicodedata.normalize("NFKC", character)
    return plain if plain in ("/", "?", "*", "!") else character
