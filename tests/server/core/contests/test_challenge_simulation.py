"""Random play at challenges and daily codes, with crashes, a full disk and removals."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from mastermind_server.core.contests.challenges.standings import REMEMBERED
from mastermind_server.storage.export import finished_games
from mastermind_server.storage.names import remove_name
from mastermind_shared import Rules
from tests.support.world import World

RULES = {"pegs": 2, "symbols": "12", "turns": 3}
DEVICES = range(4)
devices, names = st.sampled_from(DEVICES), st.sampled_from(["Ann", "ANN", "Bob", "Cy"])
codes, picks = st.sampled_from(["11", "12", "21", "22"]), st.integers(0, 9)


class SmallWorld(World):
    daily = Rules.of(**RULES)


class Simulation(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.world = SmallWorld(feed=True, path=Path(self.folder.name, "store"), now=1.8e9)
        self.clients = [self.world.client() for _ in DEVICES]
        self.tokens = [None]
        self.entitled = set()  # each token and the challenge whose codes it may see
        self.made_public = set()  # the challenges whose secret anyone has been sent
        self.told = {}  # each attempt's latest state, by its token

    def target(self, pick):
        ids = [id for (id,) in self.world.disk.execute("SELECT id FROM challenges ORDER BY rowid")]
        return {"challenge": ids[pick]} if pick < len(ids) else {"daily": True}

    def new_token(self):
        self.tokens.append(self.world.random.randbytes(16).hex())
        return self.tokens[-1]

    def settled(self, challenge):
        if self.world.store.wall_time() >= self.world.store.challenges.with_id(challenge).closes + 3600:
            return True
        return challenge in self.made_public

    def check_frames(self, client, token):
        for frame in client.inbox:
            assert frame.get("code") != "internal"
            if frame["type"] in ("state", "over"):
                self.told[token] = frame
                if frame.get("outcome") == "broken":
                    self.entitled.add((token, frame["challenge"]))
                elif not (frame["phase"] == "over" and self.settled(frame["challenge"])):
                    assert not {"secret", "salt"} & set(frame)
            elif frame["type"] == "marked":
                rows = self.told[token]["rows"]
                rows[frame["turn"] - 1 :] = [{key: frame[key] for key in ("code", "exact", "misplaced")}]
            elif frame["type"] == "standings" and "challenge" in frame:
                self.check_standings(frame, token)
        client.inbox.clear()

    def check_standings(self, frame, token):
        challenge = frame["challenge"]
        assert not (frame["open"] and challenge in self.made_public)
        if "settles_in" not in frame:
            assert self.settled(challenge)
            self.made_public.add(challenge)
        if (token, challenge) in self.entitled or self.settled(challenge):
            assert frame["secret"]
            return
        assert not {"secret", "salt"} & set(frame)
        own = self.told.get(token, {})
        own_name = own["players"]["breaker"]["name"] if own.get("challenge") == challenge else None
        for line in filter(None, [*frame["lines"], frame.get("you")]):
            assert line["name"] == own_name or not (line["marks"] or "codes" in line)

    @rule(name=names, code=codes | st.none())
    def open(self, name, code):
        client, token = self.world.client(), self.new_token()
        reply = client.ask("challenge", token=token, name=name, code=code, rules=RULES, days=1)
        if code:
            self.entitled.add((token, reply.get("challenge")))
        self.check_frames(client, token)

    @rule(device=devices, name=names, pick=picks, again=st.booleans())
    def attempt(self, device, name, pick, again):
        self.clients[device].drop()
        client = self.clients[device] = self.world.client()
        client.own = (again and self.tokens[pick % len(self.tokens)]) or self.new_token()
        client.ask("attempt", name=name, token=client.own, **self.target(pick))
        self.check_frames(client, client.own)

    @rule(code=codes, kind=st.sampled_from(["guess", "guess", "guess", "resign", "leave"]), pick=picks)
    def all_move_in_one_commit(self, code, kind, pick):
        seated = [client for client in self.clients if client.place]
        for client in seated:
            state = self.told[client.own]
            client.post(kind, game=state["game"], code=code, turn=len(state["rows"]) + 1)
            client.post("results", token=client.own, **self.target(pick))
        self.world.clock.advance()
        for client in seated:
            self.check_frames(client, client.own)

    @rule(pick=picks, name=names)
    def everyone_asks(self, pick, name):
        for token in self.tokens:
            client = self.world.client()
            client.ask("results", token=token, name=name, **self.target(pick)), client.ask("list")
            self.check_frames(client, token)

    @rule(full=st.sampled_from([False, False, True]))
    def disk(self, full):
        self.world.disk.full = full

    @rule(hours=st.sampled_from([0.5, 1, 11, 24]))
    def time_passes(self, hours):
        self.world.clock.advance(hours * 3600)

    @rule(hours=st.sampled_from([-30, -2, 0, 2]))
    def the_clock_is_set(self, hours):
        self.world.disk.full = False
        self.look_at_every_challenge()
        self.world.clock_error = hours * 3600

    def look_at_every_challenge(self):
        for (id,) in self.world.disk.execute("SELECT id FROM challenges").fetchall():
            client = self.world.client()
            client.ask("results", challenge=id)
            self.check_frames(client, None)

    @rule(name=names)
    def remove(self, name):
        remove_name(self.world.path, name, "")
        self.world.clock.advance(REMEMBERED)

    @rule()
    def crash(self):
        self.world.restart()
        self.clients = [self.world.client() for _ in DEVICES]

    @invariant()
    def the_store_has_what_each_player_was_told(self):
        store = self.world.store
        for token, state in self.told.items():
            game = store.load(store.seat_of(token)[0]).game
            assert [row.code for row in game.rows] == [row["code"] for row in state["rows"]]

    @invariant()
    def the_standings_and_the_export_follow_from_the_games(self):
        store = self.world.store
        for (id,) in self.world.disk.execute("SELECT id FROM challenges").fetchall():
            kept = self.world.disk.execute("SELECT match_id FROM attempts WHERE challenge_id = ?", [id])
            games = [store.load(match_id) for (match_id,) in kept.fetchall()]
            seen = self.world.client().ask("results", challenge=id)
            if seen.get("code") == "storage":  # It is due to settle, which has to be stored first.
                assert self.world.disk.full and self.settled(id)
                continue
            assert len({game.name.lower() for game in games}) == len(games) == seen["players"]
            assert sorted((game.name, game.points, len(game.marks)) for game in games) == sorted(
                (line["name"], line["points"], line["guesses"]) for line in seen["lines"]
            )
            for line in seen["lines"]:
                better = sum(game.points > line["points"] for game in games)
                assert line.get("place") == (better + 1 if line["points"] else None)
        with (
            patch.object(time, "time", store.wall_time),
            finished_games(self.world.path, pytest.fail) as games,
        ):
            assert all(self.settled(game["challenge"]) for game in games if game["secret"] or game["rows"])
        assert self.world.outbox() == []

    def teardown(self):
        self.world.disk.close()
        self.folder.cleanup()


@pytest.mark.parametrize("examples", [15, pytest.param(80, marks=pytest.mark.slow)])
def test_random_challenges_keep_every_invariant(examples):
    run_state_machine_as_test(Simulation, settings=settings(max_examples=examples, stateful_step_count=30))
