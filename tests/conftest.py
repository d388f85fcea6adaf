import gc
import os
import signal
from contextlib import ExitStack, closing

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import Process, Server
from tests.support.sockets import Socket
from tests.support.terminal import Terminal
from tests.support.wine import Wine
from tests.support.world import World

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and so would every command that the tests start.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every library that any test imports


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, stays on loopback and sends no multicast."""
    for name in list(os.environ):
        if name.startswith("MASTERMIND_") or name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each command compiles itself anew
    monkeypatch.setenv("MASTERMIND_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MASTERMIND_HOST", "127.0.0.1")
    monkeypatch.setenv("MASTERMIND_DISCOVERY", "off")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    return tmp_path / "home"


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


def _factory(kind, name):
    @pytest.fixture(name=name)
    def fixture(cleanup):
        def make(*args, **kwargs):
            made = kind(*args, **kwargs)
            cleanup.callback(getattr(made, "stop", made.close))
            return made

        return make

    return fixture


_spawn = _factory(Process, "spawn")
_start_server = _factory(Server, "start_server")
_connect = _factory(Socket, "connect")
_terminal = _factory(Terminal, "terminal")


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def world():
    return World()


@pytest.fixture(scope="session")
def installed_wine(tmp_path_factory):
    """Tests that use it are marked `xdist_group("wine")`, so that one worker installs it once."""
    wine = Wine(tmp_path_factory.mktemp("wine"))
    wine.install()
    return wine


@pytest.fixture(scope="module")
def wine(installed_wine):
    """Left up after its tests, Wine's server can keep a whole core busy."""
    with closing(installed_wine):
        installed_wine.start()
        yield installed_wine
