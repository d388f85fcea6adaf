"""Shows the start screen, from which everything can be reached with no flag."""

import asyncio
import textwrap
from contextlib import aclosing, suppress
from datetime import datetime
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from mastermind_shared import MastermindError
from mastermind_shared.address import short_address
from mastermind_shared.protocol import Lobby
from mastermind_shared.text import printable

from ...net.discovery import Found, find_servers
from ...net.link import Unreachable, lobbies
from ...plan import Plan
from ...session import awaited, moved
from ...session.flow import Launch
from ...storage import preferences
from ...storage.seats import challenge_seats, free_seats, waiting_tokens
from ...text import words
from ..review import records
from ..widgets import drawing
from ..widgets.changing import Changing
from ..widgets.dialogs import Choice, Options
from ..widgets.form import Settings
from ..widgets.help import how_to_play
from .menu import Entry, Page, Submenu, entries, first_choice, is_overnight

LOOK_AGAIN = 3  # seconds
MENU_WIDTH = 40
ROOMY_MENU_WIDTH = 52


class Menu(Options):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", show=False),
        Binding("enter", "select", "Start"),
        Binding("tab", "app.focus_next", "Settings"),
        Binding("left", "screen.rules(-1)", "Rules", key_display="← →"),
        Binding("right", "screen.rules(1)", show=False),
        Binding("delete", "screen.give_up", "Give up"),
        Binding("question_mark,f1", "screen.open('help')", show=False),
    ]


class Start(Screen[Launch | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Quit"),
        Binding("q,ctrl+q", "dismiss", show=False),
    ]
    AUTO_FOCUS = "OptionList"

    def __init__(self, plan: Plan, message: str | MastermindError = "") -> None:
        super().__init__()
        self.plan = plan  # each field of the form, when it last made sense
        self._message = Changing(Text(words.sentence(str(message)) if message else ""), id="message")
        self._unreachable = message.url if isinstance(message, Unreachable) else None
        self._settings = Settings(plan)
        self._menu = Menu()
        self._read_seats()
        self._all_seats = False
        self._entries: list[Entry] = []
        self._lobbies: dict[Found, Lobby] = {}
        self._searching = ""
        self._refused = False  # whether the message is about the form

    def _read_seats(self) -> None:
        now = datetime.now()
        self._seats = [seat for seat in free_seats() if seat.unfinished and not is_overnight(seat.saved, now)]
        self._tried = [seat.saved for seat in challenge_seats()]

    def compose(self) -> ComposeResult:
        with Vertical(id="start"):
            yield Changing(id="logo")
            with Horizontal(id="panels"):
                yield self._menu
                yield self._settings
            yield self._message
        yield Footer()

    def on_mount(self) -> None:
        self._look_around()

    def on_resize(self, event: events.Resize) -> None:
        roomy = event.size.height >= 32 and event.size.width >= 96
        self.set_class(roomy, "-roomy")
        self.set_class(event.size.width < 64, "-narrow")
        for logo in self.query("#logo").results(Changing):
            logo.update(drawing.logo(large=roomy))
        self._list()

    # The menu

    @property
    def _highlighted(self) -> Entry | None:
        return None if self._menu.highlighted is None else self._entries[self._menu.highlighted]

    def _list(self) -> None:
        """Lists the entries again, and keeps the highlight on the same thing."""
        listed = [
            *entries(self.plan, self._seats, self._lobbies, self._searching, self._all_seats, self._tried)
        ]
        was = self._highlighted
        if listed == self._entries and self._menu.has_class("-spaced") == self.has_class("-roomy"):
            return
        self._entries = listed
        spaced = self.has_class("-roomy")
        self._menu.set_class(spaced, "-spaced")
        width = ROOMY_MENU_WIDTH if spaced else MENU_WIDTH
        self._menu.set_options(
            _option(entry, spaced and index > 0, width) for index, entry in enumerate(listed)
        )
        keys = [entry.key for entry in listed]
        self._menu.highlighted = keys.index(was.key) if was and was.key in keys else first_choice(listed)

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        does = self._highlighted and self._highlighted.does
        can_give_up = isinstance(does, Launch) and does.chosen is not None and not does.plan.in_challenge
        return can_give_up or action != "give_up"

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        trouble = self._read_form()
        entry = next((entry for entry in self._entries if entry.key == event.option_id), None)
        if not self.is_active or entry is None or entry.does is None:
            return
        does = entry.does
        needs_the_form = not (isinstance(does, Launch) and does.chosen)
        if isinstance(does, str):
            self.action_open(does)
        elif trouble and needs_the_form:
            self._message.update(Text(trouble))
            self._refused = True
        elif isinstance(does, Submenu):
            self._offer(does)
        elif entry.owner:
            self._ask_if_owner(entry.owner, does)
        else:
            self.dismiss(does)

    def _ask_if_owner(self, owner: str, launch: Launch) -> None:
        def decide(choice: int | None) -> None:
            if choice == 1:
                preferences.remember_name(owner)
                self.call_later(self._launch, launch)

        name = printable(owner)
        options = ["Leave it for them", f"I am {name}: go on"]  # A second Enter must not open it.
        self.app.push_screen(Choice(f"This is {name}'s game.", options), decide)

    def _offer(self, submenu: Submenu) -> None:
        def take(choice: int | None) -> None:
            if choice is not None:
                self.call_later(self._launch, list(submenu.launches.values())[choice])

        self.app.push_screen(Choice(submenu.question, list(submenu.launches)).add_class("-alone"), take)

    def action_open(self, page: Page) -> None:
        if page == "all seats":
            self._all_seats = True
            self._list()
        elif page == "history":
            self.app.push_screen(records.PastGames(self.plan.name))
        else:
            self.app.push_screen(how_to_play())

    def action_give_up(self) -> None:
        does = self._highlighted and self._highlighted.does

        def decide(choice: int | None) -> None:
            if choice == 0 and isinstance(does, Launch):
                self.call_later(self._launch, does._replace(if_saved="give up"))

        owner = self._highlighted and self._highlighted.owner
        whose = f"{printable(owner)}'s" if owner else "this"
        question = f"Give up {whose} saved game? It counts as lost."
        self.app.push_screen(Choice(question, ["Give up", "Keep it"]), decide)

    def _launch(self, launch: Launch) -> None:
        if self.is_active:
            self.dismiss(launch)

    # The form

    def action_rules(self, step: int) -> None:
        self._settings.step_preset(step)

    def action_form_done(self) -> None:
        self._menu.focus()

    def on_settings_changed(self) -> None:
        self._read_form()

    def _read_form(self) -> str:
        """Returns what is wrong with it. One bad field does not cost the others their changes."""
        before = self.plan
        self.plan, error = self._settings.read(before)
        if self.plan != before or (self._refused and not error):
            self._message.update("")
            self._refused = False
            preferences.remember(self.plan)
        if (self.plan.server, self.plan.room) != (before.server, before.room):
            self._look_around()
        self._list()
        if self.plan.name != before.name:
            self._menu.highlighted = first_choice(self._entries)
        return words.sentence(str(error)) if error else ""

    # The network

    def _look_around(self) -> None:
        self._lobbies = {}
        self._searching = "looking for a server..."
        self._list()
        self.run_worker(self._follow_servers(self.plan.server, self.plan.room), exclusive=True)

    async def _follow_servers(self, url: str | None, room: str) -> None:
        while True:
            servers = [Found(short_address(url), url)] if url else await find_servers()
            await asyncio.gather(*(self._follow(server, room) for server in servers))
            self._searching = "that server does not answer" if url else "no server found yet"
            self._list()
            await asyncio.sleep(LOOK_AGAIN)

    async def _follow(self, server: Found, room: str) -> None:
        with suppress(MastermindError):
            async with aclosing(lobbies(server.url, room, tokens=waiting_tokens())) as each:
                async for lobby in each:
                    if server not in self._lobbies:
                        await moved.follow_to(server.url, named=server.url == self.plan.server)
                        await self._show_secrets_from(server.url)
                        self._read_seats()
                    self._lobbies[server] = lobby
                    if server.url == self._unreachable:
                        self._unreachable = None
                        self._message.update("")
                    self._list()
        self._lobbies.pop(server, None)
        self._list()

    async def _show_secrets_from(self, url: str) -> None:
        if revealed := await awaited.collect_at(url):
            self._unreachable = None
            self._message.update(Text(" ".join(each.said for each in revealed)))


def _option(entry: Entry, spaced: bool, width: int) -> Option:
    """Draws an entry. A detail that does not fit beside its label goes under it."""
    heading = entry.does is None
    label = (
        Text(entry.label, f"bold {drawing.GOLD}")
        if heading
        else Text(f"{'●' if entry.news else ' '} {entry.label}")
    )
    detail = f"  {entry.detail}" if entry.detail else ""
    if detail and label.cell_len + len(detail) > width:
        detail = "\n" + textwrap.indent(textwrap.fill(entry.detail, width - 4), "    ")
    prompt = Text.assemble(
        "\n" if heading and spaced else "", label, (detail, "bold" if entry.news else "dim not bold")
    )
    return Option(prompt, entry.key, disabled=heading)
