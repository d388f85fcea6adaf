"""Each way to install it. The container's steps are run without a container."""

import json
import shlex
import shutil
import sys

import pytest
import yaml

from tests.support.broker import Broker
from tests.support.processes import BIN, ROOT, free_port, program, run

WIN = {"stdin": "11\n12\n21\n22\n"}
SOLO = "--solo", "--pegs", "2", "--symbols", "12"


def check(*args, **more):
    done = run(*args, timeout=800, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def pip_compiles_nothing(monkeypatch):
    """That is most of an install's time, and most of those modules are never imported."""
    monkeypatch.setenv("PIP_COMPILE", "0")


def new_environment(folder):
    check(BIN / "uv", "venv", "--seed", "--python", sys.executable, folder)
    return folder / "bin"


def test_compose_is_valid_and_keeps_the_broker_off_the_lan(tmp_path, cleanup):
    config = check(program("docker-compose"), "--profile", "cluster", "config", cwd=ROOT)
    assert set(yaml.safe_load(config)["services"]) == {"server", "server2", "broker"}
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services["broker"]["ports"] == ["127.0.0.1:1883:1883"]
    broker = Broker(tmp_path)
    cleanup.callback(broker.close)
    _, health, *flags = services["broker"]["healthcheck"]["test"]
    check(program(health), *flags, "-p", broker.port)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_dockerfiles_commands_install_start_and_report_health(tmp_path, spawn, cleanup):
    steps = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines()]
    source, bin = tmp_path / "src", new_environment(tmp_path / "venv")
    source.mkdir()
    for *names, target in (rest.split() for verb, rest in steps if verb == "COPY"):
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
    (install,) = (shlex.split(rest) for verb, rest in steps if verb == "RUN" and rest.startswith("pip"))
    check(bin / install[0], *install[1:], cwd=source)
    shutil.rmtree(source)

    broker = Broker(tmp_path)
    cleanup.callback(broker.close)
    env = dict(pair.split("=") for pair in dict(steps)["ENV"].split())
    env |= {
        "MASTERMIND_DATA": str(tmp_path / "data"),
        "MASTERMIND_PORT": str(free_port()),
        "MASTERMIND_MQTT": broker.url,
    }
    python, *health = json.loads(dict(steps)["HEALTHCHECK"].partition("CMD ")[2])
    server = spawn(bin / json.loads(dict(steps)["CMD"])[0], env=env)
    server.expect("connected to the MQTT broker")
    check(bin / python, *health, env=env)
    server.close()
    with pytest.raises(AssertionError, match="ConnectionRefusedError"):
        check(bin / python, *health, env=env)


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_plays_outside_the_checkout(tmp_path, terminal, way):
    bin = new_environment(tmp_path / "venv")
    if way == "wheel":
        check(BIN / "uv", "build", "-o", tmp_path, ROOT)  # by way of the sdist
        check(BIN / "uv", "pip", "install", "--python", bin / "python", *tmp_path.glob("*.whl"))
    else:
        check(bin / "pip", "install", f"git+{ROOT.as_uri()}")
    assert "Congratulations" in check(bin / "mastermind-client", *SOLO, cwd=tmp_path, **WIN)
    terminal(bin / "mastermind-client", "--solo").expect("Your move")
    (installed,) = (tmp_path / "venv").glob("lib/*/site-packages")
    files = check(program("git"), "ls-files", "server", "client", "shared", cwd=ROOT).split()
    assert files and [file for file in files if not (installed / file.partition("/")[2]).exists()] == []


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_make_play_works_in_a_fresh_clone(tmp_path):
    check(program("git"), "clone", ROOT, tmp_path / "clone")
    assert "Your guess" in check(program("make"), "play", cwd=tmp_path / "clone")
