"""Random races against the core: drops, restarts, failed writes, late entries and people leaving."""

import json
from collections import defaultdict

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from mastermind_server.core.peer import InRace
from tests.support.world import World

PEOPLE = range(5)
people, wait = st.sampled_from(PEOPLE), st.booleans()
ORDERS = "start", "start", "start", "stop", "finish", "finish", "lock", "remove", "dismiss"
RULES = {"pegs": 8, "symbols": "1234567890", "turns": 3}  # codes long enough to be found in any text


class Races(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World(feed=True)
        self.tokens = [f"{person:032x}" for person in PEOPLE]
        self.clients, self.everyone, self.last_request = {}, [], {}
        self.guessed = defaultdict(set)  # person: the codes that they have sent
        self.acknowledged = defaultdict(dict)  # game: turn: code
        self.told_points = {}  # (listener, race, entrant): points, seconds
        self.podiums = {}
        self.seated = set()  # people who have been told so, and have not left
        for person in PEOPLE:
            self.connect(person)

    @property
    def live(self):
        return self.world.engine.races.by_room.get("")

    def connect(self, person):
        client = self.clients[person] = self.world.client()
        self.everyone.append(client)
        client.send = lambda frames: [self.hear(person, client, frame.decode()) for frame in frames]

    def request(self, person, type, wait=False, **fields):
        self.last_request[person] = type, fields
        self.clients[person].post(type, **fields)
        if not wait:  # otherwise it shares a commit with what comes next
            self.world.clock.advance()

    def hear(self, person, client, text):
        client.inbox.append(message := json.loads(text))
        assert message.get("code") != "internal"
        if self.live and self.live.race.running:
            race = self.live.race
            assert race.salt not in text and (race.secret not in text or race.secret in self.guessed[person])
        if not (message["type"] == "race" and message["phase"] in ("between", "over")):
            others = set().union(*self.guessed.values()) - self.guessed[person]
            assert "salt" in message or not any(code in text for code in others)
        if message["type"] == "seated":
            self.seated.add(person)
        elif message["type"] == "marked":
            assert (
                self.acknowledged[message["game"]].setdefault(message["turn"], message["code"])
                == message["code"]
            )
        elif message["type"] == "race":
            for line in message["standings"]:
                key, score = (person, message["race"], line["entrant"]), (line["points"], line["seconds"])
                assert score >= self.told_points.get(key, (0, 0))
                self.told_points[key] = score

    @initialize(rounds=st.integers(1, 2), clock=st.sampled_from([0, 50]))
    def three_begin(self, rounds, clock):
        for person in 0, 1, 2:
            self.request(person, "enter", rules=RULES, rounds=rounds, clock=clock, token=self.tokens[person])
        self.order(None, "start", False)

    @rule(person=people, playing=st.sampled_from([True, True, False]), can_host=st.booleans(), wait=wait)
    def enter(self, person, playing, can_host, wait):
        fields = {"playing": playing, "can_host": can_host, "rules": RULES, "token": self.tokens[person]}
        self.request(person, "enter", wait, **fields)

    @rule(person=st.none() | people, kind=st.sampled_from(ORDERS), wait=wait)
    def order(self, person, kind, wait):
        if self.live and self.live.roster.members:
            race, host = self.live.race, self.live.host
            if person is None:
                person = next((p for p in PEOPLE if host and self.clients[p] is host.peer), 0)
            target = self.world.random.choice(list(self.live.roster.members.values())).entrant.entrant_id
            number = race.round + (kind == "start")
            fields = {"round": number, "entrant": target, "last": kind == "finish", "locked": not race.locked}
            self.request(person, "stop" if kind == "finish" else kind, wait, race=race.race_id, **fields)

    @rule(guessers=st.lists(st.tuples(people, st.booleans()), min_size=1, max_size=5), wait=wait)
    def guess(self, guessers, wait):
        for person, right in guessers:
            if (state := self.clients[person].state) and self.live:
                code = self.live.race.secret if right else f"{self.world.random.randrange(10**8):08}"
                self.guessed[person].add(code or "none")
                turn = len(self.acknowledged[state["game"]]) + 1
                self.request(person, "guess", wait, game=state["game"], turn=turn, code=code)

    @rule(person=people, kind=st.sampled_from(["resign", "ready", "watch", "list"]), other=people, wait=wait)
    def something_else(self, person, kind, other, wait):
        state = self.clients[other].state
        self.request(person, kind, wait, game=state["game"] if state else "none")

    @rule(leavers=people.map(lambda person: [person]) | st.just(PEOPLE))
    def leave(self, leavers):
        for person in leavers:
            self.request(person, "leave")
            self.seated.discard(person)

    @rule(person=people, wait=wait)
    def retry(self, person, wait):
        type, fields = self.last_request.get(person, ("leave", {}))
        if type != "leave":
            self.request(person, type, wait, **fields)

    @rule(person=people, drop=st.booleans(), come_back=st.booleans())
    def drop_or_take_over(self, person, drop, come_back):
        if drop:
            self.world.engine.disconnect(self.clients[person])
        self.connect(person)
        if come_back:
            self.clients[person].post("resume", token=self.tokens[person])

    @rule(full=st.sampled_from([False, False, True]))
    def disk(self, full):
        self.world.disk.full = full

    @rule(seconds=st.sampled_from([0, 1, 1, 31, 51, 121, 3601]))
    def time_passes(self, seconds):
        self.world.clock.advance(min(seconds, 130) if self.world.disk.full else seconds)

    @rule(come_back=st.booleans())
    def crash(self, come_back):
        before = self.summary()
        self.world.restart()
        assert self.summary() == before
        self.everyone.clear()
        for person in PEOPLE:
            self.connect(person)
            if come_back and person in self.seated:
                self.clients[person].post("resume", token=self.tokens[person])

    def summary(self):
        """All that must survive a kill."""
        if self.live:
            roster = self.live.roster
            members = {key: (member.entrant, member.heat) for key, member in roster.members.items()}
            counts = roster.inside, roster.players, roster.finished, roster.guessing
            return self.live.race, members, counts, [member.key for member in roster.leaders(99)]
        return None

    @invariant()
    def the_store_has_each_acknowledged_guess_once_and_no_other(self):
        store = self.world.store
        for game, turns in self.acknowledged.items():
            result = store.result(store.match_of(game), game)
            heat = result or store.load(store.match_of(game))
            assert dict(enumerate((row.code for row in heat.game.rows), 1)) == turns
            assert heat.game_id == game and (result is None) == heat.sealed

    @invariant()
    def points_follow_from_the_stored_games_and_nobody_is_lost(self):
        if not self.live:
            self.seated.clear()
            return
        store, race = self.world.store, self.live.race
        games = self.world.disk.execute("SELECT match_id, id FROM games").fetchall()
        heats = [store.result(key, game) or store.load(key) for key, game in games]
        heats = [heat for heat in heats if heat.race_id == race.race_id]
        for member in self.live.roster.members.values():
            own = [heat for heat in heats if heat.entrant_id == member.entrant.entrant_id]
            assert len({heat.number for heat in own}) == len(own)
            assert member.entrant.points == sum(heat.points for heat in own)
            assert all(heat.removed == (member.entrant.presence == "removed") for heat in own)
            assert member.entrant.millis == sum(heat.millis or 0 for heat in own)
        times = [(heat.number, heat.millis) for heat in heats if heat.millis]
        assert len(set(times)) == len(times)
        assert all(store.races.entrant_of(self.tokens[person]) for person in self.seated)

    @invariant()
    def a_finished_race_changes_only_by_a_removal(self):
        if self.live and self.live.race.phase == "over":
            entrants = [member.entrant for member in self.live.roster.members.values()]
            removed = tuple(each.entrant_id for each in entrants if each.presence == "removed")
            podium = [
                (member.entrant.name, self.live.roster.place(member), member.entrant.points)
                for member in self.live.roster.leaders(99)
                if not member.entrant.too_late
            ]
            assert self.podiums.setdefault((self.live.race.race_id, removed), podium) == podium

    @invariant()
    def memory_agrees_with_itself(self):
        members = self.live.roster.members.values() if self.live else ()
        places = {member.peer: InRace(self.live.key, member.key) for member in members if member.peer}
        assert places == {client: client.entry for client in self.everyone if client.entry}
        tables = {member.peer: (member.entrant.match_id, member.heat) for member in members if member.peer}
        live = self.world.engine.tables.live.values()
        assert {table.players[1]: (table.id, table.match) for table in live} == {
            peer: table for peer, table in tables.items() if table[1]
        }
        assert {table.players[1] for table in live} == {client for client in self.everyone if client.place}
        assert self.world.outbox() == []
        if self.live:
            assert self.live.alarm and (any(self.live.unfinished()) or not self.live.race.running)
            assert self.live.race.running or not self.live.roster.guessing


@pytest.mark.parametrize("examples", [25, pytest.param(150, marks=pytest.mark.slow)])
def test_random_races_keep_every_invariant(examples):
    run_state_machine_as_test(Races, settings=settings(max_examples=examples, stateful_step_count=40))
