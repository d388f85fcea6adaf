"""The released programs, taken from git, against today's."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, free_port, program, run, unavailable

RELEASE = "527bf11"
MODULES = {
    "mastermind-server": "mastermind_server",
    "mastermind-client": "mastermind_client",
    "mastermind-lab": "mastermind_client.lab",
}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    if subprocess.run([program("git"), "archive", "-o", folder / "all.zip", RELEASE], cwd=ROOT).returncode:
        unavailable("this clone lacks the release's commit")
    shutil.unpack_archive(folder / "all.zip", folder)
    return folder


@pytest.fixture
def released(release, tmp_path):
    """A released command, and the environment to run it in."""
    path = ":".join(str(release / part) for part in ("shared", "server", "client"))
    env = {"PYTHONPATH": path, "MASTERMIND_HOME": str(tmp_path / "released")}
    return lambda name: ((sys.executable, "-m", MODULES[name]), env)


@pytest.mark.parametrize(
    "words",
    [
        *("mastermind-server", "mastermind-server export", "mastermind-client"),
        *(f"mastermind-lab {name}" for name in ("mark", "check", "solve", "hint", "assist")),
    ],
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
    assert "Bot play" in old and "Bot race" in new - old and old - new == set()


@pytest.mark.parametrize(
    "words", ["mark 1121 1241", "hint 1123=0,1", "solve --pegs 3", "solve --pegs 3 --json", "assist --pegs 3"]
)
def test_the_labs_piped_output_is_the_same(released, words):
    command, env = released("mastermind-lab")
    old = run(*command, *words.split(), stdin="1,0\n3,0\n", env=env).stdout
    assert old and run("mastermind-lab", *words.split(), stdin="1,0\n3,0\n").stdout == old


def test_every_message_keeps_its_fields(release):
    old, new = (json.loads((root / "docs/protocol.schema.json").read_text()) for root in (release, ROOT))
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
