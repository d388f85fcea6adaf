"""Opens challenges, starts attempts at them, and counts the games that the referee plays."""

import datetime

from msgspec.structs import replace

from mastermind_shared import protocol as p
from mastermind_shared.codes import parse_code
from mastermind_shared.errors import BadMessage, Closed, NameTaken, RaceFull, Removed, UnknownGame
from mastermind_shared.rules import CHALLENGE_DAYS, RuleChoices, Rules, check_days
from mastermind_shared.text import fold, label, room_key

from ....model.challenge import DAY, Attempt, Challenge
from ....model.match import PERSON, Events, new_id
from ...part import Context, Part
from ...peer import Peer
from ...tables.referee import Referee
from .standings import Scoreboard

MAX_ATTEMPTS = 10_000
LISTED = 10
EARLIEST = datetime.date(1970, 1, 3)  # before which some systems cannot tell the time of a midnight


def _person(name: str | None) -> str:
    if not fold(checked := label(name or "", "name")):
        raise BadMessage("a challenge needs a name, since that is how its players are told apart")
    return checked


class Challenges(Part):
    def __init__(self, context: Context, referee: Referee, daily_rules: Rules | None) -> None:
        super().__init__(context)
        self._challenges = context.store.challenges
        self._referee = referee
        self._daily_rules = daily_rules
        self._scoreboard = Scoreboard(context)
        referee.owners[Attempt] = self

    # Finding

    def find(self, request: p.Attempt | p.Results) -> Challenge:
        """Returns the challenge or the daily code that a request names, or raises."""
        if bool(request.daily) == (request.challenge is not None):
            raise BadMessage("give either a challenge's id or daily: true")
        if request.challenge is not None:
            if found := self._challenges.with_id(request.challenge.strip().lower()):
                return found
            raise UnknownGame("there is no such challenge on this server; check its link")
        if not self._daily_rules:
            raise UnknownGame("this server has no daily code")
        date = request.date if isinstance(request, p.Results) else None
        if date and not EARLIEST <= date <= self._today():
            raise UnknownGame(f"there is no code for {date}; today is {self._today()} here")
        room, date = room_key(request.room), date or self._today()
        return self._challenges.daily(room, date) or Challenge.daily(room, self._daily_rules, date)

    def daily_summary(self, room: str) -> p.DailySummary | None:
        if not self._daily_rules:
            return None
        tried = self._challenges.daily(room, today := self._today())
        return p.DailySummary(today, self._scoreboard.players(tried.challenge_id) if tried else 0)

    def summaries(self, room: str) -> tuple[p.ChallengeSummary, ...]:
        now, players = self._store.wall_time(), self._scoreboard.players
        return tuple(
            p.ChallengeSummary(
                each.challenge_id,
                each.by or "",
                each.rules,
                players(each.challenge_id),
                round(each.closes - now, 1),
            )
            for each in self._challenges.listed(room, LISTED)
        )

    def _today(self) -> datetime.date:
        return datetime.date.fromtimestamp(self._store.wall_time())

    # Requests

    def open(self, peer: Peer, request: p.Challenge) -> None:
        room = room_key(request.room)
        challenge = self._challenges.opened_by(request.token)
        if not challenge:
            name, rules = _person(request.name), (request.rules or RuleChoices()).resolve()
            check_days(request.days)
            code = None if request.code is None else parse_code(request.code, rules)
            closes = self._store.wall_time() + (request.days or CHALLENGE_DAYS) * DAY
            challenge = Challenge(new_id(self._random), closes, name, not code, room=room, rules=rules)
            self._challenges.add(challenge := challenge.with_secret(self._random, code), request.token)
        standings = self._scoreboard.standings(challenge, None, unlocked=not challenge.drawn)
        self._batch.send(peer, replace(standings, room=room if room and room == challenge.room else None))

    def check_door(self, challenge: Challenge, given_name: str | None) -> str:
        """Returns the name under which someone can try a challenge, or raises if they cannot."""
        name = _person(given_name)
        if self._store.wall_time() >= challenge.closes:
            raise Closed("this challenge has closed, but its standings can still be read")
        if challenge.setter and fold(challenge.setter) == fold(name):
            raise NameTaken(f"{challenge.setter} set this code, and so cannot try it")
        if earlier := self._challenges.attempt_of(challenge.challenge_id, name):
            if not self._store.load(earlier).over:
                raise NameTaken(f"{name} has begun this code, and can finish it only on that device")
            raise NameTaken(f"someone called {name} has tried this code already, and each name gets one try")
        if self._scoreboard.players(challenge.challenge_id) >= MAX_ATTEMPTS:
            raise RaceFull(f"this challenge is full: it takes {MAX_ATTEMPTS:,} players")
        return name

    def begin(self, peer: Peer, challenge: Challenge, name: str, token: str) -> None:
        if not challenge.challenge_id:
            challenge = replace(challenge, challenge_id=new_id(self._random)).with_secret(self._random)
            self._challenges.add(challenge)
        attempt = challenge.attempt_for(name, self._random)
        self._challenges.add_attempt(self._referee.open(attempt, {PERSON: (peer, token)}), attempt)
        self._scoreboard.note_start_or_end(attempt)

    def show(self, peer: Peer, challenge: Challenge, request: p.Results) -> None:
        name, unlocked = label(request.name or "", "name"), False
        if request.token and (held := self._store.seat_of(request.token)):
            if isinstance(attempt := self._store.load(held[0]), Attempt):
                self.check(attempt, held[0])
                if attempt.challenge_id == challenge.challenge_id:
                    name, unlocked = name or attempt.name, attempt.over
        elif request.token and challenge.setter:
            unlocked = self._challenges.opened_by(request.token) == challenge
        standings = self._scoreboard.standings(challenge, name, unlocked)
        self._batch.send(
            peer, replace(standings, room=challenge.room or None) if request.daily else standings
        )

    # As the owner of every attempt

    def check(self, attempt: Attempt, table_id: int) -> None:
        if not self._challenges.counts_attempt(table_id):
            raise Removed(f"whoever runs this server has removed the name {attempt.name} from the standings")

    def score(self, attempt: Attempt, table_id: int) -> Attempt:
        attempt = replace(attempt, late=self._store.wall_time() >= attempt.settles)
        self._challenges.finish(attempt, table_id)
        return attempt

    def follow(self, attempt: Attempt, events: Events) -> None:
        if "ended" in events:
            self._scoreboard.note_start_or_end(attempt)
        else:
            self._scoreboard.note_guess(attempt)

    def describe(self, attempt: Attempt, state: p.State) -> p.State:
        points = attempt.points if attempt.over else None
        settled = attempt.late if attempt.over else self._store.wall_time() >= attempt.settles
        return replace(
            state, challenge=attempt.challenge_id, points=points, date=attempt.date, settled=settled
        )
