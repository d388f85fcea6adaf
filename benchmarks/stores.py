"""Fills stores with a past, which no client could do, since a server keeps its own time."""

import datetime
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from msgspec.structs import replace

from mastermind_server.model.challenge import DAY, Challenge
from mastermind_server.model.match import PERSON, new_id
from mastermind_server.storage.schema import FILE_NAME, open_to_write
from mastermind_server.storage.store import Store
from mastermind_shared import Rules

RULES = Rules.of()
SECRET = "6543"


class _Past:
    """Holds a store, and the time that it believes it to be."""

    def __init__(self, store: Path) -> None:
        self.now = time.time()
        self.random = Random(1)
        self.store = Store(open_to_write(store), wall_time=lambda: self.now)


@contextmanager
def _writing(home: str) -> Iterator[_Past]:
    folder = Path(home, "server")
    folder.mkdir()
    past = _Past(folder / FILE_NAME)
    with closing(past.store):
        yield past
        past.store.commit()


def store_challenges(home: str, *, closed: int, still_open: int) -> None:
    """Stores challenges of one day, each by another name. The closed ones are from the last month."""
    with _writing(home) as past:
        today = past.now
        days_ago = [29 - 27 * number / closed for number in range(closed)] + [0] * still_open
        for number, age in enumerate(days_ago):
            past.now = today - age * DAY
            challenge = Challenge(new_id(past.random), past.now + DAY, by=str(number), room="", rules=RULES)
            past.store.challenges.add(challenge.with_secret(past.random))


def store_daily_codes(home: str, dates: list[datetime.date], names: list[str]) -> None:
    """Stores a daily code for each date, which each of these names broke in three to six guesses."""
    with _writing(home) as past:
        for date in dates:
            daily = replace(Challenge.daily("", RULES, date), challenge_id=new_id(past.random))
            daily = daily.with_secret(past.random, SECRET)
            past.now = daily.closes - DAY / 2
            past.store.challenges.add(daily)
            for name in names:
                attempt = daily.attempt_for(name, past.random)
                game = attempt.game
                for code in [*["1122"] * past.random.randint(2, 5), SECRET]:
                    game = game.guess(code)
                attempt = replace(attempt, game=game)
                match_id = past.store.add(attempt, {PERSON: past.random.randbytes(16).hex()})
                past.store.challenges.add_attempt(match_id, attempt)
                past.store.challenges.finish(attempt, match_id)
