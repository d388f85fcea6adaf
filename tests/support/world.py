"""The server's core on a fake clock, with a disk that can fill up."""

import json
import sqlite3
from random import Random
from unittest.mock import Mock

from mastermind_server.core.clock import AwakeClock
from mastermind_server.core.engine import Engine
from mastermind_server.core.peer import Peer
from mastermind_server.storage.schema import migrate
from mastermind_server.storage.store import Store
from mastermind_shared import Rules


class Clock:
    class Timer:
        def __init__(self, timers, when, callback):
            self.when, self.callback = when, callback
            self.cancel = lambda: timers.pop(self, None)
            timers[self] = None

    def __init__(self, now=0.0):
        self.now, self.soon, self.timers = now, [], {}

    def time(self):
        return self.now

    def call_soon(self, callback):
        self.soon.append(callback)

    def call_at(self, when, callback):
        return self.Timer(self.timers, when, callback)

    def advance(self, seconds=0):
        end = self.now + seconds
        while True:
            while self.soon:
                self.soon.pop(0)()
            timer = min(self.timers, key=lambda timer: timer.when, default=None)
            if timer is None or timer.when > end:
                break
            self.now = max(self.now, timer.when)
            # As on a real loop, all that are due ring before anything that they have called for.
            for due in sorted(self.timers, key=lambda timer: timer.when):
                if due.when <= self.now and due in self.timers:
                    due.cancel()
                    due.callback()
        self.now = end


class Disk(sqlite3.Connection):
    full = False
    commits = 0

    def commit(self):
        if self.in_transaction:
            if self.full:
                raise sqlite3.OperationalError("database or disk is full")
            self.commits += 1
        super().commit()


class Client(Peer):
    def __init__(self, world, address):
        super().__init__(address)
        self.world, self.inbox, self.closed = world, [], None

    def send(self, frames):
        self.inbox += map(json.loads, frames)

    def close(self, code, reason):
        self.closed = code
        self.world.engine.disconnect(self)

    def post(self, type, **fields):
        """A request that waits for the end of the tick."""
        self.world.engine.submit((self, json.dumps({"type": type, **fields}).encode()))

    def ask(self, type, **fields):
        """The last reply to a request."""
        before = len(self.inbox)
        self.post(type, **fields)
        self.world.clock.advance()
        return self.inbox[-1] if len(self.inbox) > before else None

    def drop(self):
        self.world.engine.disconnect(self)
        self.world.clock.advance()

    def last(self, *types):
        return next((message for message in reversed(self.inbox) if message["type"] in types), None)

    @property
    def state(self):
        return self.last("state", "over")

    @property
    def token(self):
        return self.last("seated")["token"]

    @property
    def race(self):
        return self.last("race")

    def order(self, type, **fields):
        """As the host of a race. `start` is of the next round, and `stop` of this one."""
        number = {"start": self.race["round"] + 1, "stop": self.race["round"]}.get(type)
        return self.ask(type, **{"race": self.race["race"], "round": number} | fields)

    def move(self, type, **fields):
        return self.ask(type, game=self.state["game"], **fields)


class World:
    GRACE = 120
    daily = Rules.of()
    quotas = True
    clock_error = 0  # seconds by which the wall clock is ahead

    def __init__(self, feed=False, beating=False, path=":memory:", now=0.0):
        """`beating` adds the real server's heartbeat, which would take too long over a month."""
        self.beating, self.path = beating, path
        self.disk = sqlite3.connect(path, factory=Disk)
        self.disk.execute("PRAGMA synchronous = OFF")
        migrate(self.disk)
        self.random, self.clock, self.feed = Random(1), Clock(now), feed
        self.restart()

    def restart(self, after=0):
        """As after kill -9: all that was not committed is gone."""
        self.clock = Clock(self.clock.now + after)
        self.store = Store(self.disk, lambda: self.clock.time() + self.clock_error)
        self.time = AwakeClock(self.clock) if self.beating else self.clock
        feed = Mock() if self.feed else None
        self.engine = Engine(self.store, self.time, self.random, self.GRACE, feed, self.daily, self.quotas)
        if self.beating:
            self.time.start(self.engine.health.check)
        self.engine.start()
        self.clock.advance()

    def freeze(self, seconds):
        """Time goes by in which nothing runs."""
        self.clock.now += seconds

    def client(self, address="here"):
        return Client(self, address)

    def join(self, role, **wish):
        client = self.client()
        client.ask("play", role=role, **wish)
        return client

    def enter(self, name=None, **wish):
        client = self.client()
        client.ask("enter", name=name, **wish)
        return client

    def resume(self, old):
        client = self.client()
        client.ask("resume", token=old.token)
        return client

    def pair(self, secret="1234", **wish):
        setter = self.join("setter", name="Ann", **wish)
        breaker = self.join("breaker", name="Bob", room=wish.get("room"))
        if secret:
            setter.move("secret", code=secret)
        return setter, breaker

    def outbox(self):
        return [json.loads(payload) for _, _, payload in self.store.outbox(0, 10**6)]
