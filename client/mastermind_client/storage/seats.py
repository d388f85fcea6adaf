"""Saves seats. A running client holds the lock on its own, so two terminals are two players."""

import datetime
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

import msgspec
from filelock import FileLock, Timeout

from mastermind_shared.protocol import MAX_TOKENS

from ..plan import Plan, Terms, with_plan_upgraded
from . import files

VERSION = 3  # a client leaves a seat of a later version alone
DAY = 86400
KEEP_CHALLENGE = 60 * DAY  # twice as long as one can be open
KEEP_LOST = 30 * DAY  # a seat that its server has not known, or not answered for, since then


# A place in a race or a challenge is remembered afterwards, so that coming back gives no second try.
Out = Literal["left", "removed", "finished"]


class Seen(msgspec.Struct, frozen=True):
    """Says how far a game had got."""

    game: str
    setting: bool  # this player's side
    rows: int
    last_guess: str
    over: bool


class Pencil(msgspec.Struct, frozen=True):
    """Holds the breaker's unfinished row and notes, for the turn that they were made in."""

    game: str
    turn: int
    row: str
    held: tuple[int, ...]
    crossed: str


class Saved(msgspec.Struct):
    version: int
    plan: Plan
    token: str
    computer_token: str  # used when the computer has a connection of its own
    url: str | None = None  # None while the server is part of this client
    terms: Terms | None = None  # known once seated
    hinted: list[str] = []  # game ids
    opponent: str | None = None
    played: float = 0  # when it was last in play here
    lost: float | None = None  # when its server first failed it
    refused: bool = False  # whether that server answered, and did not know the seat
    seen: Seen | None = None
    earlier: list[str] = []  # the ids of the games before that one
    pencil: Pencil | None = None
    out: Out | None = None
    date: datetime.date | None = None  # of a daily code
    advice: list[tuple[str, int, str]] = []  # each hint's game, turn and code


class SeatFile:
    def __init__(self, path: Path, saved: Saved) -> None:
        self.path = path
        self.saved = saved
        self._lock = FileLock(path.with_suffix(".lock"))

    @classmethod
    def new(cls, plan: Plan, url: str | None) -> Self:
        saved = Saved(
            version=VERSION,
            plan=plan,
            token=secrets.token_hex(16),
            computer_token=secrets.token_hex(16),
            url=url,
            played=time.time(),
        )
        seat = cls(files.folder("seats") / f"{secrets.token_hex(8)}.json", saved)
        seat.hold()
        return seat

    @property
    def store(self) -> Path:
        """Returns where its solo game is kept."""
        return files.folder("solo") / f"{self.path.stem}.sqlite3"

    @property
    def has_store(self) -> bool:
        return self.saved.plan.kind == "solo" and not self.saved.url

    @property
    def unfinished(self) -> bool:
        """Says whether it holds a game or a race to go back to. A race ends by its server forgetting it."""
        saved = self.saved
        return saved.terms is not None and not saved.out and not (saved.plan.in_race and saved.refused)

    def hold(self) -> bool:
        """Locks the seat, and returns False if a running client has it.

        A home that takes no lock stops nobody.
        """
        try:
            files.make(self.path.parent)
            self._lock.acquire(timeout=0)
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def save(self) -> None:
        files.write(self.path, self.saved)

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        _remove(*self.store_files(), self.store.with_suffix(".lock"), self.path)
        self._lock.release()
        _remove(self.path.with_suffix(".lock"))

    def set_aside(self) -> Path:
        """Moves its solo store out of the way, and returns where to."""
        files.make(aside := files.folder("damaged"))
        for path in self.store_files():
            path.replace(aside / path.name)
        return aside / self.store.name

    def store_files(self) -> list[Path]:
        return list(self.store.parent.glob(f"{self.path.stem}.sqlite3*"))


def free_seats() -> list[SeatFile]:
    """Returns the seats that no running client holds, the most pressing first, and removes the hopeless."""
    found = []
    for seat in _readable():
        if not seat.hold():
            continue
        if _hopeless(seat):
            seat.discard()
        else:
            seat.release()
            found.append(seat)
    _remove_leftovers()

    def urgency(seat: SeatFile) -> tuple[bool, bool, bool, float]:
        saved = seat.saved
        return saved.terms is not None, not saved.refused, saved.plan.kind != "solo", saved.played

    return sorted(found, key=urgency, reverse=True)


def waiting_tokens() -> tuple[str, ...]:
    """Returns the tokens of this user's other clients that have no opponent yet."""
    waits = (seat.saved for seat in _readable() if seat.saved.plan.kind == "duel")
    return tuple(saved.token for saved in waits if saved.terms is None)[:MAX_TOKENS]


def challenge_seats() -> list[SeatFile]:
    """Returns this user's attempts and the challenges that they have opened, the latest first."""
    seats = [seat for seat in _readable() if seat.saved.plan.in_challenge]
    return sorted(seats, key=lambda seat: seat.saved.played, reverse=True)


def _readable() -> Iterator[SeatFile]:
    for path in files.folder("seats").glob("*.json"):
        with suppress(OSError):
            content = path.read_bytes()
            try:
                stored = msgspec.json.decode(content, type=dict)
                if msgspec.convert(stored.get("version"), int) <= VERSION:
                    saved = msgspec.convert(with_plan_upgraded(stored) | {"version": VERSION}, Saved)
                    saved.plan.terms  # noqa: B018 - raises for impossible rules
                    saved.played = saved.played or path.stat().st_mtime
                    yield SeatFile(path, saved)
            except (ValueError, msgspec.DecodeError):
                if _age(path) > KEEP_LOST:
                    _remove(path)


def _hopeless(seat: SeatFile) -> bool:
    saved = seat.saved
    now = time.time()
    if saved.plan.in_challenge:
        return now - saved.played > KEEP_CHALLENGE
    if saved.terms is None or saved.out:
        return now - saved.played > DAY
    if seat.has_store:
        return not seat.store.exists()
    return saved.lost is not None and now - saved.lost > (KEEP_LOST if seat.unfinished else DAY)


def _remove_leftovers() -> None:
    """Removes solo stores, locks and drafts with no seat.

    A young one may belong to a client that is starting.
    """
    seats = files.folder("seats")
    for path in [*seats.glob("*.lock"), *seats.glob("*.tmp"), *files.folder("solo").glob("*")]:
        with suppress(OSError):
            if not (seats / f"{path.name.partition('.')[0]}.json").exists() and _age(path) > DAY:
                path.unlink()


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
