"""The released programs, taken from git, against today's."""

import json
import re
import sys

import pytest

from tests.support.processes import ROOT, free_port, run
from tests.support.releases import BEFORE_RACES, WITH_RACES, only

pytestmark = pytest.mark.slow


FIRST_COMMANDS = (
    "server",
    "server export",
    "client",
    "lab mark",
    "lab check",
    "lab solve",
    "lab hint",
    "lab assist",
)
COMMANDS = {
    BEFORE_RACES: FIRST_COMMANDS,
    WITH_RACES: (*FIRST_COMMANDS, "server backup", "lab bench", "lab starter", "lab review"),
}


@pytest.mark.parametrize(
    ("release", "words"),
    [(commit, f"mastermind-{words}") for commit, commands in COMMANDS.items() for words in commands],
    indirect=["release"],
)
def test_every_flag_is_still_there(released, words):
    name, *rest = words.split()
    command, env = released(name)
    old, new = run(*command, *rest, "--help", env=env), run(name, *rest, "--help")
    flags = set(re.findall(r"--[a-z-]+", old.stdout))
    assert "--help" in flags and flags <= set(re.findall(r"--[a-z-]+", new.stdout))


SIGNATURES = """
import inspect, mastermind_client, mastermind_shared
for thing in mastermind_client.Bot, *(getattr(mastermind_shared, name) for name in mastermind_shared.__all__):
    members = [name for name in dir(thing) if name[0] != "_"] if inspect.isclass(thing) else []
    for name, member in ("", thing), *((name, getattr(thing, name)) for name in members):
        print(thing.__name__, name)
        try:
            for place, each in enumerate(inspect.signature(member).parameters.values()):
                print(thing.__name__, name, place, each.kind, each.replace(annotation=each.empty))
        except (TypeError, ValueError):
            pass
"""


def test_the_public_api_keeps_its_members_and_parameters(released):
    _, env = released("mastermind-client")
    old, new = (
        set(run(sys.executable, "-c", SIGNATURES, env=each).stdout.splitlines()) for each in (env, {})
    )
    assert "Bot play" in old and "Bot race" in new and old - new == set()


@pytest.mark.parametrize(
    "words", ["mark 1121 1241", "hint 1123=0,1", "solve --pegs 3", "solve --pegs 3 --json", "assist --pegs 3"]
)
def test_the_labs_piped_output_is_the_same(released, words):
    command, env = released("mastermind-lab")
    old = run(*command, *words.split(), stdin="1,0\n3,0\n", env=env).stdout
    assert old and run("mastermind-lab", *words.split(), stdin="1,0\n3,0\n").stdout == old


def test_every_message_keeps_its_fields(release):
    old, new = (json.loads((root / "docs/protocol.schema.json").read_text()) for root in (release.root, ROOT))
    for name, shape in old["$defs"].items():
        now = new["$defs"][name]
        assert shape.get("properties", {}).items() <= now.get("properties", {}).items(), name
        assert shape.get("required") == now.get("required"), name
        assert all(choice in now["anyOf"] for choice in shape.get("anyOf", ())), name


@pytest.mark.parametrize("old_server", [False, True])
def test_a_released_client_and_a_new_one_play_on_either_server(released, spawn, old_server):
    port = free_port()
    command, env = released("mastermind-server") if old_server else (["mastermind-server"], {})
    spawn(*command, "--port", port, env=env).expect("Ctrl-C")
    flags = "--server", f"127.0.0.1:{port}", "--games", "2", "--room", "Café"
    command, env = released("mastermind-client")
    old = spawn(*command, "--role", "setter", *flags, env=env).type("1234", "6655")
    new = spawn("mastermind-client", "--role", "breaker", *flags).type("1122", "1234", "6655")
    for player in old, new:
        assert player.finish() == 0 and " 2. 1234" in player.output and " 1. 6655" in player.output


def test_a_released_client_plays_on_when_its_server_is_upgraded(released, spawn, start_server, home):
    port = free_port()
    command, env = released("mastermind-server")
    old_server = spawn(*command, "--port", port, "--data", home / "server", env=env)
    old_server.expect("Ctrl-C")
    command, env = released("mastermind-client")
    setter = spawn(*command, "--role", "setter", "--server", f"127.0.0.1:{port}", env=env).type("1234")
    breaker = spawn(*command, "--role", "breaker", "--server", f"127.0.0.1:{port}", env=env).type("1122")
    breaker.expect("11 turns left")
    old_server.close()
    start_server(port=port)
    assert breaker.type("1234").finish() == setter.finish() == 0 and "Verified" in breaker.output
    assert '"1122=1,1 1234=4,0"' in run("mastermind-server", "export").stdout


RACING_BOT = """
import asyncio, sys
from mastermind_client import Bot

class Stubborn(Bot):
    def guess(self, rules, rows):
        return "00000000"

print(len(asyncio.run(Stubborn().race(sys.argv[1]))), "games")
"""


@only(WITH_RACES)
@pytest.mark.parametrize("mid_round", [False, True])
def test_released_racers_play_through_a_race_that_is_locked_and_cut_short(
    released, spawn, server, connect, mid_round
):
    rules = {"pegs": 8, "symbols": "1234567890", "turns": 2}
    host = connect(server.url).send("enter", playing=False, rules=rules, rounds=5)
    race = host.until("race")["race"]
    command, env = released("mastermind-client")
    bot = spawn(sys.executable, "-c", RACING_BOT, server.url, env=env)
    person = spawn(*command, "--race", "--server", server.url, "--name", "Ann", env=env)
    host.until("race", players=2)
    host.send("lock", race=race, locked=True).send("start", race=race, round=1).until("race", finished=1)
    assert "locked" in run(*command, "--race", "--server", server.url, env=env).stderr
    if not mid_round:
        host.send("stop", race=race, round=1)
        person.expect("Round 1 of 5 is over")
    host.send("stop", race=race, round=1, last=True)
    assert bot.finish() == 0 and "1 games" in bot.output
    person.expect("nobody wins")
    assert person.finish() == 0
