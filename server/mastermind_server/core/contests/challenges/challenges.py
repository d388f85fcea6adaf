"""Opens challenges, starts attempts at them, and counts the games that the referee plays."""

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
from .calendar import EARLIEST, Calendar
from .quotas import Quotas
from .standings import Asker, Scoreboard

MAX_ATTEMPTS = 10_000
LISTED = 10


def _person(name: str | None) -> str:
    checked = label(name or "", "name")
    if not fold(checked):
        raise BadMessage("a challenge needs a name, since that is how its players are told apart")
    return checked


class Challenges(Part):
    def __init__(self, context: Context, referee: Referee, quotas: Quotas, daily_rules: Rules | None) -> None:
        super().__init__(context)
        self._challenges = context.store.challenges
        self._referee = referee
        self._quotas = quotas
        self._daily_rules = daily_rules
        self._calendar = Calendar(context)
        self._scoreboard = Scoreboard(context, self._calendar)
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
        room = room_key(request.room)
        today = self._calendar.today(room)
        date = request.date if isinstance(request, p.Results) and request.date else today
        if not EARLIEST <= date <= today:
            raise UnknownGame(f"there is no code for {date}; today is {today} here")
        return self._challenges.daily(room, date) or Challenge.daily(room, self._daily_rules, date)

    def daily_summary(self, room: str) -> p.DailySummary | None:
        if not self._daily_rules:
            return None
        today = self._calendar.today(room)
        tried = self._challenges.daily(room, today)
        return p.DailySummary(today, self._scoreboard.players(tried.challenge_id) if tried else 0)

    def summaries(self, room: str) -> tuple[p.ChallengeSummary, ...]:
        return tuple(
            p.ChallengeSummary(
                challenge=each.challenge_id,
                by=each.by or "",
                rules=each.rules,
                players=self._scoreboard.players(each.challenge_id),
                seconds_left=round(self._calendar.seconds_open(each), 1),
            )
            for each in self._challenges.listed(room, LISTED)
        )

    # Requests

    def open(self, peer: Peer, request: p.Challenge) -> None:
        room = room_key(request.room)
        challenge = self._challenges.opened_by(request.token) or self._add(peer, request, room)
        standings = self._scoreboard.standings(challenge, Asker(knows_secret=not challenge.drawn))
        named_its_room = room and room == challenge.room
        self._batch.send(peer, replace(standings, room=room) if named_its_room else standings)

    def _add(self, peer: Peer, request: p.Challenge, room: str) -> Challenge:
        name = _person(request.name)
        rules = (request.rules or RuleChoices()).resolve()
        code = None if request.code is None else parse_code(request.code, rules)
        check_days(request.days)
        self._quotas.take_challenge(peer)
        closes = self._store.wall_time() + (request.days or CHALLENGE_DAYS) * DAY
        challenge = Challenge(new_id(self._random), closes, by=name, drawn=not code, room=room, rules=rules)
        challenge = challenge.with_secret(self._random, code)
        self._challenges.add(challenge, request.token)
        return challenge

    def admit(self, peer: Peer, challenge: Challenge, given_name: str | None) -> str:
        """Returns the name under which someone is to try a challenge, or raises if they cannot."""
        name = _person(given_name)
        if not self._calendar.seconds_open(challenge):
            raise Closed("this challenge has closed, but its standings can still be read")
        if challenge.setter and fold(challenge.setter) == fold(name):
            raise NameTaken(f"{challenge.setter} set this code, and so cannot try it")
        if earlier := self._challenges.entry_of(challenge.challenge_id, name):
            if not self._store.load(earlier.match_id).over:
                raise NameTaken(
                    f"{name} has begun this code on another device, in another browser or at another address."
                    " Finish it there, or bring it here with its private link or a saved file"
                )
            raise NameTaken(f"someone called {name} has tried this code already, and each name gets one try")
        if self._scoreboard.players(challenge.challenge_id) >= MAX_ATTEMPTS:
            raise RaceFull(f"this challenge is full: it takes {MAX_ATTEMPTS:,} players")
        self._quotas.take_attempt(peer, challenge)
        return name

    def begin(self, peer: Peer, challenge: Challenge, name: str, token: str, after: str | None) -> None:
        """`after` is a token that the same device holds, and that may be for the same code."""
        if not challenge.challenge_id:
            challenge = replace(challenge, challenge_id=new_id(self._random)).with_secret(self._random)
            self._challenges.add(challenge)
        earlier_person = self._challenges.person_with(after, challenge) if after else None
        attempt = challenge.attempt_for(name, self._random)
        match_id = self._referee.open(attempt, {PERSON: (peer, token)})
        self._challenges.add_attempt(match_id, attempt, after=earlier_person)
        self._scoreboard.note_start_or_end(attempt)

    def show(self, peer: Peer, challenge: Challenge, request: p.Results) -> None:
        scoreboard = self._scoreboard
        asker = self._asker(challenge, request)
        # Standings that others are following are read anyway, so they count against nobody.
        counted = not scoreboard.was_just_shown(challenge)
        if counted:
            self._quotas.check_reading(peer)
        read_before = scoreboard.lines_read
        standings = scoreboard.standings(challenge, asker)
        if counted:
            self._quotas.count_reading(peer, scoreboard.lines_read - read_before)
        if request.daily:
            standings = replace(standings, room=challenge.room or None)
        self._batch.send(peer, standings)

    def _asker(self, challenge: Challenge, request: p.Results) -> Asker:
        name = label(request.name or "", "name")
        if not request.token:
            return Asker(name)
        if held := self._store.seat_of(request.token):
            match_id, _ = held
            attempt = self._store.load(match_id)
            if isinstance(attempt, Attempt):
                own_name = self._name_in(match_id)
                if attempt.challenge_id == challenge.challenge_id:
                    return Asker(name or own_name, attempt.game_id, knows_secret=attempt.broken)
        is_setter = not challenge.drawn and self._challenges.opened_by(request.token) == challenge
        return Asker(name, knows_secret=is_setter)

    # As the owner of every attempt

    def check(self, attempt: Attempt, table_id: int) -> None:
        self._name_in(table_id)

    def _name_in(self, match_id: int) -> str:
        if name := self._challenges.name_in(match_id):
            return name
        raise Removed("this try no longer counts: whoever runs this server has removed or mended its name")

    def score(self, attempt: Attempt, table_id: int) -> Attempt:
        attempt = replace(attempt, late=self._is_settled(attempt))
        self._challenges.finish(attempt, table_id)
        return attempt

    def follow(self, attempt: Attempt, events: Events) -> None:
        if "ended" in events:
            self._scoreboard.note_start_or_end(attempt)
        else:
            self._scoreboard.note_guess(attempt)

    def describe(self, attempt: Attempt, table_id: int, state: p.State) -> p.State:
        player = replace(state.players.breaker, name=self._challenges.name_in(table_id) or attempt.name)
        players = p.Players(state.players.setter, player)
        state = replace(state, challenge=attempt.challenge_id, date=attempt.date, players=players)
        if not attempt.over:
            return replace(state, settled=self._is_settled(attempt))
        if not attempt.broken and self._is_settled(attempt):
            state = replace(state, secret=attempt.game.secret, salt=attempt.salt)
        return replace(state, points=attempt.points, settled=attempt.late)

    def _is_settled(self, attempt: Attempt) -> bool:
        challenge = self._challenges.with_id(attempt.challenge_id)
        assert challenge
        return not self._calendar.settle_if_due(challenge)
