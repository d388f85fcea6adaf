"""Limits what one connection, and one address, can do with challenges. A school can share an address."""

import math
from collections.abc import Hashable

from mastermind_shared.errors import TooFast
from mastermind_shared.text import plural

from ....model.challenge import DAY, HOUR, Challenge
from ...allowance import Allowance
from ...part import Context
from ...peer import Peer

# Each pair is for one connection, and for one address.
CHALLENGES_AN_HOUR = 20, 2000
ATTEMPTS_AN_HOUR = 60, 10_000
LINES_READ = 2000, 10_000  # of standings that nobody else has just asked for
READING_PERIOD = 5  # seconds
ATTEMPTS_AT_ONE_CODE = 2000  # from one address in a day, which is a fifth of what the code takes


class Quotas:
    def __init__(self, context: Context, enforced: bool) -> None:
        self._enforced = enforced
        self._challenges = [Allowance(context, amount, HOUR) for amount in CHALLENGES_AN_HOUR]
        self._attempts = [Allowance(context, amount, HOUR) for amount in ATTEMPTS_AN_HOUR]
        self._lines = [Allowance(context, amount, READING_PERIOD) for amount in LINES_READ]
        self._at_one_code = Allowance(context, ATTEMPTS_AT_ONE_CODE, DAY)

    def take_challenge(self, peer: Peer) -> None:
        self._take(_shares(self._challenges, peer), "challenges have been set")

    def take_attempt(self, peer: Peer, challenge: Challenge) -> None:
        # A daily code has no id until its first attempt.
        code = (challenge.room, challenge.date) if challenge.date else challenge.challenge_id
        at_this_code = self._at_one_code, (peer.address, code)
        self._take([*_shares(self._attempts, peer), at_this_code], "tries have been started")

    def check_reading(self, peer: Peer) -> None:
        if self._wait(_shares(self._lines, peer)):
            raise TooFast("too many different standings were asked for; ask again in a few seconds")

    def count_reading(self, peer: Peer, lines: int) -> None:
        for allowance, holder in _shares(self._lines, peer):
            allowance.spend(holder, lines)

    def forget(self, peer: Peer) -> None:
        for allowance in *self._challenges, *self._attempts, *self._lines:
            allowance.forget(peer)

    def _take(self, shares: list[tuple[Allowance, Hashable]], things: str) -> None:
        if wait := self._wait(shares):
            message = f"too many {things} from here; try again in {_in_words(wait)}"
            raise TooFast(message, retry_after=math.ceil(wait))
        for allowance, holder in shares:
            allowance.spend(holder)

    def _wait(self, shares: list[tuple[Allowance, Hashable]]) -> float:
        longest = max(allowance.wait(holder) for allowance, holder in shares)
        return longest if self._enforced else 0


def _shares(allowances: list[Allowance], peer: Peer) -> list[tuple[Allowance, Hashable]]:
    for_a_connection, for_an_address = allowances
    return [(for_a_connection, peer), (for_an_address, peer.address)]


def _in_words(seconds: float) -> str:
    if seconds > HOUR:
        return plural(math.ceil(seconds / HOUR), "hour")
    return plural(math.ceil(seconds / 60), "minute")
