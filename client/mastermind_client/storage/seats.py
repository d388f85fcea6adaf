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

from mastermind_shared.files import make_folder
from mastermind_shared.protocol import MAX_TOKENS, GameId

from ..plan import Plan, Terms, with_plan_upgraded
from . import files

VERSION = 3  # a client leaves a seat of a later version alone
DAY = 86400
OFFER_CHALLENGE = 60 * DAY  # twice as long as one can be open
# A seat that is too old to offer is still kept, since its age may only be a wrong clock's. Past this many
# of them, the oldest go.
STALE_KEPT = 200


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


class Promise(msgspec.Struct, frozen=True):
    """Holds what is needed to check a finished game, once its secret is shown."""

    game: GameId
    commitment: str | None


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
    awaited: Promise | None = None  # of an attempt that failed, until its challenge has settled
    server: str | None = None  # its server's id, which is the same at a new address
    result: str = ""  # of the race that ended last, in words


class SeatFile:
    def __init__(self, path: Path, saved: Saved) -> None:
        self.path = path
        self.saved = saved
        self._lock = _lock_of(path)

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
            make_folder(self.path.parent)
            self._lock.acquire(timeout=0)
        except OSError as error:
            return not isinstance(error, Timeout)
        return True

    def save(self) -> None:
        files.write(self.path, self.saved)

    def change(self, **fields: object) -> None:
        """Changes a seat that is not being played. One that a running client has is left alone."""
        if self.path.exists() and self.hold():
            self.saved = msgspec.structs.replace(self.saved, **fields)
            with suppress(OSError):
                self.save()
            self.release()

    def release(self) -> None:
        self._lock.release(force=True)  # It may have been held more than once.

    def discard(self) -> None:
        # The seat goes first, so that a power cut cannot leave it with part of its store.
        _remove(self.path, *reversed(self.store_files()), self.store.with_suffix(".lock"))
        self._lock.release()
        _remove(self.path.with_suffix(".lock"))

    def set_aside(self) -> Path:
        """Moves its solo store out of the way, together with its log, and returns where to."""
        return files.set_aside(self.store_files())

    def store_files(self) -> list[Path]:
        """Returns the store's files that exist: the store itself first, and then its log."""
        return sorted(self.store.parent.glob(f"{self.path.stem}.sqlite3*"))


def _lock_of(seat: Path) -> FileLock:
    return FileLock(seat.with_suffix(".lock"), mode=0o600)


def free_seats() -> list[SeatFile]:
    """Returns the seats on offer that no running client holds, the most pressing first. It also tidies up."""
    found = []
    stale = []
    for seat in _readable():
        if _is_stale(seat):
            stale.append(seat)
        elif seat.hold():
            has_lost_its_store = seat.has_store and seat.saved.terms and not seat.store_files()
            if has_lost_its_store:
                seat.discard()
            else:
                seat.release()
                found.append(seat)
    for seat in _latest_first(stale)[STALE_KEPT:]:
        if seat.hold():
            seat.discard()
    _remove_leftovers()
    return sorted(_latest_first(found), key=_urgency)


def _urgency(seat: SeatFile) -> tuple[bool, bool, bool]:
    """Puts games before waits, then seats that their server knows, and then people before the computer."""
    return seat.saved.terms is None, seat.saved.refused, seat.saved.plan.kind == "solo"


def _latest_first(seats: list[SeatFile]) -> list[SeatFile]:
    return sorted(seats, key=lambda seat: seat.saved.played, reverse=True)


def waiting_tokens() -> tuple[str, ...]:
    """Returns the tokens of this user's other clients that have no opponent yet."""
    waits = [seat for seat in _readable() if seat.saved.plan.kind == "duel" and seat.saved.terms is None]
    return tuple(seat.saved.token for seat in _latest_first(waits)[:MAX_TOKENS])


def all_seats() -> list[SeatFile]:
    """Returns every seat that is on offer or in play, the latest first."""
    return _latest_first([seat for seat in _readable() if not _is_stale(seat)])


def challenge_seats() -> list[SeatFile]:
    """Returns this user's attempts and the challenges that they have opened, the latest first."""
    return _latest_first([seat for seat in _readable() if seat.saved.plan.in_challenge])


def _readable() -> Iterator[SeatFile]:
    """A seat that is damaged, or from a later version, is left alone."""
    for path in files.folder("seats").glob("*.json"):
        with suppress(OSError, *files.DAMAGE):
            fields = with_plan_upgraded(files.read(path, VERSION))
            saved = msgspec.convert(fields | {"version": VERSION}, Saved)
            saved.plan.terms  # noqa: B018 - raises for impossible rules
            saved.played = saved.played or path.stat().st_mtime
            yield SeatFile(path, saved)


def _is_stale(seat: SeatFile) -> bool:
    """Says whether a seat is too old to offer. An unfinished match or race never is."""
    age = time.time() - seat.saved.played
    if seat.saved.plan.in_challenge:
        return age > OFFER_CHALLENGE
    return age > DAY and not seat.unfinished


def _remove_leftovers() -> None:
    """Removes solo stores, locks and drafts that have no seat, and that no running client can be using."""
    seats = files.folder("seats")
    for path in [*files.folder("solo").glob("*"), *seats.glob("*.lock")]:
        seat = seats / f"{path.name.partition('.')[0]}.json"
        with suppress(OSError):
            if not seat.exists() and _is_old(path):
                with _lock_of(seat).acquire(timeout=0):
                    _remove(path)
                _remove(seat.with_suffix(".lock"))  # Taking the lock has made that file, if there was none.
    for draft in [*seats.glob("*.tmp"), *seats.glob(".unfinished-*")]:
        with suppress(OSError):
            if _is_old(draft):
                draft.unlink()


def _is_old(path: Path) -> bool:
    """A young file may belong to a client that is just starting."""
    return time.time() - path.stat().st_mtime > DAY


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
