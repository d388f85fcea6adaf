"""Random play against the core, with every kind of misfortune."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from mastermind_server.core.peer import AtTable, Waiter
from tests.support.world import World

PEOPLE = range(5)
people, codes = st.sampled_from(PEOPLE), st.sampled_from(["11", "12", "21", "22", "9"])
RULES = {"pegs": 2, "symbols": "12", "turns": 3}


class Simulation(RuleBasedStateMachine):
    role = "any"

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.world = World(feed=True, beating=True, path=Path(self.folder.name, "store"))
        self.damaged = set()
        self.clients = [self.world.client() for _ in PEOPLE]
        self.tokens = [f"{person:032x}" for person in PEOPLE]
        self.everyone = list(self.clients)
        self.read = defaultdict(int)
        self.last_request = {}
        self.acknowledged = defaultdict(dict)  # game: turn: code

    def request(self, person, type, wait, **fields):
        self.last_request[person] = type, fields
        self.clients[person].post(type, **fields)
        if not wait:  # otherwise it shares a commit with what comes next
            self.world.clock.advance()

    def new_connection(self, person):
        self.clients[person] = self.world.client()
        self.everyone.append(self.clients[person])

    def games_of(self, person):
        """The latest state of each game that they were last dealt."""
        client = self.clients[person]
        states = {message["game"]: message for message in client.inbox if "phase" in message}
        latest = client.state or {}
        return [states[game] for game in (latest.get("game"), latest.get("twin")) if game in states]

    @initialize(games=st.sampled_from([1, 2]), clock=st.sampled_from([0, 50]))
    def seat_two(self, games, clock):
        for person in 0, 1:
            self.request(
                person,
                "play",
                False,
                role=self.role,
                rules=RULES,
                games=games * 2 if self.role == "both" else games,
                clock=clock,
                token=self.tokens[person],
            )

    @rule(person=people, solo=st.booleans(), fresh=st.booleans(), wait=st.booleans())
    def join(self, person, solo, fresh, wait):
        if fresh:
            self.tokens[person] = self.world.random.randbytes(16).hex()
        role, opponent = ("any", "computer") if solo else (self.role, "human")
        self.request(
            person, "play", wait, role=role, opponent=opponent, rules=RULES, token=self.tokens[person]
        )

    @rule(code=codes, rounds=st.integers(1, 3), wait=st.booleans())
    def all_make_the_move_that_is_due(self, code, rounds, wait):
        for person in list(PEOPLE) * rounds:
            for state in self.games_of(person):
                kind = {"setting": "secret", "guessing": "guess", "over": "ready"}[state["phase"]]
                turn = len(self.acknowledged[state["game"]]) + 1
                self.request(person, kind, wait, game=state["game"], code=code, turn=turn)
            self.check_messages()

    @rule(
        person=people,
        kind=st.sampled_from(["resign", "leave", "watch", "list"]),
        other=people,
        wait=st.booleans(),
    )
    def something_else(self, person, kind, other, wait):
        for state in self.games_of(other if kind == "watch" else person) or [{"game": "none"}]:
            self.request(person, kind, wait, game=state["game"], twin=other % 2 == 0)

    @rule(person=people, wait=st.booleans())
    def retry(self, person, wait):
        if person in self.last_request:
            type, fields = self.last_request[person]
            self.request(person, type, wait, **fields)

    @rule(person=people, drop=st.booleans(), come_back=st.booleans())
    def drop_or_take_over(self, person, drop, come_back):
        if drop:
            self.world.engine.disconnect(self.clients[person])
        self.new_connection(person)
        if come_back:
            self.clients[person].post("resume", token=self.tokens[person])

    @rule(full=st.sampled_from([False, False, True]))
    def disk(self, full):
        self.world.disk.full = full

    @rule(seconds=st.sampled_from([0, 1, 49, 121]))
    def time_passes(self, seconds):
        self.world.clock.advance(seconds)

    @rule(seconds=st.sampled_from([1, 3600]))
    def the_process_freezes(self, seconds):
        self.world.clock.advance()
        before = self.world.time.time()
        self.world.freeze(seconds)
        self.world.clock.advance()
        assert self.world.time.time() == before

    @rule(code=codes)
    def the_store_vanishes_for_a_while(self, code):
        world = self.world
        world.clock.advance()
        away = world.path.rename(world.path.with_name("away"))
        world.clock.advance(1)
        stored = away.read_bytes()
        self.all_make_the_move_that_is_due(code, 1, False)
        assert not world.engine.health.ok and away.read_bytes() == stored
        away.rename(world.path)
        world.clock.advance(1)

    @rule(match_id=st.integers(1, 4))
    def a_match_is_damaged(self, match_id):
        disk = self.world.disk
        disk.full = False
        self.check_messages()
        with disk:
            if disk.execute("UPDATE matches SET match = '{' WHERE id = ?", [match_id]).rowcount:
                self.damaged.add(match_id)
        self.crash()
        self.world.clock.advance()
        assert self.world.engine.health.ok

    @rule()
    def crash(self):
        self.world.restart()
        self.everyone.clear()
        for person in PEOPLE:
            self.new_connection(person)
            self.clients[person].post("resume", token=self.tokens[person])

    @invariant()
    def check_messages(self):
        for client in self.everyone:
            for message in client.inbox[self.read[client] :]:
                assert message.get("code") != "internal" or (self.damaged and "damaged" in message["message"])
                if message.get("phase") in ("setting", "guessing"):
                    assert "salt" not in message
                    assert "secret" not in message or message["role"] == "setter"
                if "tally" in message and message["match"]["over"] and message["match"]["games"] > 1:
                    assert message["tally"]["result"] == message["match"].get("winner", "draw")
                if message["type"] == "marked":
                    told = self.acknowledged[message["game"]].setdefault(message["turn"], message["code"])
                    assert told == message["code"]
            self.read[client] = len(client.inbox)

    @invariant()
    def the_store_has_each_acknowledged_guess_once_and_no_other(self):
        self.check_messages()
        store = self.world.store
        for game, turns in self.acknowledged.items():
            if store.match_of(game) in self.damaged:
                continue
            match = store.result(store.match_of(game), game) or store.load(store.match_of(game)).facing(game)
            assert dict(enumerate((row.code for row in match.game.rows), 1)) == turns

    @invariant()
    def memory_agrees_with_the_store_and_with_itself(self):
        engine = self.world.engine
        places = {}
        for table in engine.tables.live.values():
            assert table.match.sides() == self.world.store.load(table.id).sides()
            spectators = engine.tables.spectators.get(table.id, ())
            assert table.due is not None or any(table.players) or spectators
            assert (table.due is not None) == (table.id in engine.tables._timers)
            places |= {peer: AtTable(table.id, seat) for seat, peer in enumerate(table.players) if peer}
            places |= {peer: AtTable(table.id, None, peer.place.follows) for peer in spectators}
        places |= {waiter.peer: waiter for waiter in engine.pairing.waiting.by_token.values()}
        assert places == {client: client.place for client in self.everyone if client.place}
        assert all(not isinstance(place, Waiter) or not peer.closed for peer, place in places.items())

    def teardown(self):
        numbers, events = defaultdict(list), self.world.outbox()
        self.world.disk.close()
        self.folder.cleanup()
        for event in events:
            numbers[event["game"]].append(event["seq"])
            assert "secret" not in event or event["phase"] == "over"
        assert all(seen == list(range(1, len(seen) + 1)) for seen in numbers.values())


class HeadToHead(Simulation):
    role = "both"


@pytest.mark.parametrize("simulation", [Simulation, HeadToHead])
@pytest.mark.parametrize("examples", [13, pytest.param(120, marks=pytest.mark.slow)])
def test_random_matches_keep_every_invariant(simulation, examples):
    run_state_machine_as_test(simulation, settings=settings(max_examples=examples, stateful_step_count=40))
