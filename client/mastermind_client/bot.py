"""Lets a program play."""

import asyncio
import logging
import reprlib
import secrets
from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from inspect import iscoroutine
from itertools import islice
from typing import Literal, get_args

from msgspec import ValidationError, convert, to_builtins

from mastermind_shared import BadCode, BadRules, Game, MastermindError, Row, Rules, parse_code
from mastermind_shared.address import invitation_in, server_url
from mastermind_shared.codes import random_code
from mastermind_shared.errors import UsageError
from mastermind_shared.protocol import (
    Enter,
    Guess,
    Play,
    RaceState,
    Ready,
    Secret,
    State,
    Waiting,
    WishedRole,
)
from mastermind_shared.rules import RuleChoices, check_head_to_head, check_match, check_race
from mastermind_shared.text import label

from .game_state import GameState, next_turn, sealed
from .incoming import Incoming
from .net.link import Link
from .tasks import in_thread, until_first

PATIENCE = 120  # seconds of reconnecting

Code = str | int | Iterable[object]  # as typed, or peg by peg
Opponent = Literal["human", "computer"]


class Bot:
    """Subclass this, write `guess`, and `await play(...)` or `race(...)`. Reconnecting is done for you."""

    def guess(self, rules: Rules, rows: Sequence[Row]) -> Code:
        """Returns the next guess. It runs in a thread, so it can take its time."""
        raise NotImplementedError(f"{type(self).__name__} needs a method guess(self, rules, rows)")

    def secret(self, rules: Rules) -> Code:
        """Returns the secret, when this bot sets."""
        return random_code(rules, secrets.SystemRandom())

    async def play(
        self,
        server: str,
        *,
        role: WishedRole = "breaker",
        opponent: Opponent = "human",
        name: str = "Bot",
        room: str | None = None,
        rules: Rules | str | None = None,
        games: int | None = None,
    ) -> list[Game]:
        """Plays one match and returns its games, in order. `rules` may be the name of a preset."""
        _check_choice("role", role, get_args(WishedRole))
        _check_choice("opponent", opponent, get_args(Opponent))
        if not isinstance(games, int | None):
            raise BadRules(f"games is a whole number, not {games!r}")
        if role == "both":
            check_head_to_head(games)
        check_match(games, None)
        play = Play(
            role,
            opponent=opponent,
            name=str(name),
            room=_room(server, room),
            rules=_choices(rules),
            games=games,
            token=secrets.token_hex(16),
            redirect=True,
        )
        return await _games(self, server, play)

    async def race(
        self,
        server: str,
        room: str | None = None,
        name: str = "Bot",
        rules: Rules | str | None = None,
        rounds: int | None = None,
    ) -> list[Game]:
        """Enters a race, which a person hosts, and returns this bot's games once it is over."""
        if not isinstance(rounds, int | None):
            raise BadRules(f"rounds is a whole number, not {rounds!r}")
        check_race(rounds, None)
        enter = Enter(
            room=label(_room(server, room, key="race") or "", "room") or None,
            name=label(str(name), "name"),
            token=secrets.token_hex(16),
            can_host=False,
            rules=_choices(rules),
            rounds=rounds,
        )
        return await _games(self, server, enter)


def _check_choice(argument: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise UsageError(f"{argument} is one of {allowed}, not {value!r}")


async def _games(bot: Bot, server: str, greeting: Play | Enter) -> list[Game]:
    said = set[str]()

    def explain_waiting(message: Incoming) -> None:
        if (what := _awaited(greeting, message)) and what not in said:
            said.add(what)
            where = f" in room {greeting.room!r}" if greeting.room else ""
            logging.getLogger(__name__).warning("%s is waiting%s for %s.", greeting.name, where, what)

    ends = await take_seat(bot, server_url(server), greeting, listen=explain_waiting)
    return [convert(to_builtins(end), Game) for end in ends]


def _awaited(greeting: Play | Enter, message: Incoming) -> str | None:
    if isinstance(message, Waiting) and isinstance(greeting, Play):
        return {"breaker": "a setter", "setter": "a breaker"}.get(greeting.role, "an opponent")
    if isinstance(message, RaceState) and message.phase == "gathering":
        return "the host to start the race" if message.host else "a person or a screen to host the race"
    return None


def _room(server: str, room: str | None, key: str = "room") -> str | None:
    """Returns the room that was given, or else the one that an invitation from the page names."""
    if not isinstance(server, str):
        raise UsageError(f'the server is an address such as "localhost:1296", not {server!r}')
    return invitation_in(server).get(key) if room is None else str(room)


def _choices(rules: Rules | str | None) -> RuleChoices | None:
    if not rules:
        return None
    try:
        return convert(to_builtins(Rules.of(rules.lower()) if isinstance(rules, str) else rules), RuleChoices)
    except (TypeError, ValidationError):
        raise BadRules(f'rules are a name such as "kata", or Rules.of(pegs=5), not {rules!r}') from None


def _code_from(method: Callable[..., Code], rules: Rules, *more: object) -> str:
    """Calls one of a bot's methods, and names it if its answer is no code."""
    name = getattr(method, "__qualname__", "the bot")
    try:
        answer = method(rules, *more)
    except StopIteration as error:  # a future cannot carry this one, so the bot would hang
        raise RuntimeError(f"{name} called next() when nothing was left; does no code fit?") from error
    except SystemExit as error:
        raise RuntimeError(f"{name} tried to exit, instead of returning a code") from error
    if iscoroutine(answer):
        answer.close()
        raise BadCode(f"{name} must be a plain def, not an async def; it runs in a thread")
    if answer is None:
        raise BadCode(f"{name} returned None, not a code; did no code fit, or is a return statement missing?")
    if isinstance(answer, str | int):
        text = str(answer)
    elif isinstance(answer, Iterable) and not isinstance(answer, bytes | Set):
        text = " ".join(map(str, islice(answer, 100)))
    else:
        raise BadCode(f"{name} returned {reprlib.repr(answer)}; a code is a string, or a list of pegs")
    try:
        return parse_code(text, rules)
    except BadCode as error:
        raise BadCode(f"{name} returned {reprlib.repr(answer)}: {error}") from None


async def take_seat(
    bot: Bot, url: str, greeting: Play | Enter, *, listen: Callable[[Incoming], None] = lambda _: None
) -> list[State]:
    """Plays a match or a race for `bot`, and returns each game's last state."""
    return await BotSeat(bot, url, greeting, listen).play()


class BotSeat:
    def __init__(
        self, bot: Bot, url: str, greeting: Play | Enter, listen: Callable[[Incoming], None] = lambda _: None
    ) -> None:
        self.game = GameState()
        self._bot = bot
        self._listen = listen
        self._link = Link(url, greeting, self._receive, patience=PATIENCE)
        self._link.farewell = isinstance(greeting, Enter)  # Otherwise the next race would wait for it.
        self._news = asyncio.Event()
        self._ends: dict[str, State] = {}
        self._races: set[str | None] = set()

    async def play(self) -> list[State]:
        await until_first(self._link.run(), self._make_moves())
        return sorted(self._ends.values(), key=lambda end: end.match.number)

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    def _receive(self, message: Incoming) -> None:
        self.game.apply(message)
        self._listen(message)
        self._news.set()
        if self.game.fraud:
            raise MastermindError(f"the server cheated: {self.game.fraud}")
        if not (state := self.game.state):
            return
        self._races.add(state.race)
        if len(self._races) > 1:  # Its own race ended, and the next began, while it was disconnected.
            self._link.stop()
            return
        for game in self.game.games:
            if game.phase == "over" and not sealed(game):
                self._ends[game.game] = game
        if state.match.over and not sealed(state):
            self._match_ended()

    def _match_ended(self) -> None:
        self._link.stop()

    def _has_a_move(self) -> bool:
        return self.game.need in ("secret", "guess", "ready")

    async def _before_guessing(self) -> None:
        pass

    async def _make_moves(self) -> None:
        while True:
            await self.until(lambda: self._has_a_move() and not self._link.unanswered)
            state = self.game.in_hand
            assert state
            if self.game.need == "guess":
                await self._before_guessing()
                code = await self._ask(self._bot.guess, state.rules, state.rows)
                self._link.send(Guess(state.game, next_turn(state), code))
            elif self.game.need == "secret":
                self._link.send(Secret(state.game, await self._ask(self._bot.secret, state.rules)))
            else:
                self._link.send(Ready(state.game))

    async def _ask(self, method: Callable[..., Code], rules: Rules, *more: object) -> str:
        try:
            return await in_thread(partial(_code_from, method, rules, *more))
        except Exception:
            self._link.farewell = True  # Otherwise the opponent would wait for a bot that is not coming back.
            raise
