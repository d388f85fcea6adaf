"""The real commands, as subprocesses."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
PATIENCE = 40  # seconds; only a failing test waits this long


def eventually(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{explain()}"
        time.sleep(0.01)
    return result


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def program(name):
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    return path or unavailable(f"{name} is not installed")


def free_port():
    """Below the range that the system hands out, and apart from other test workers', so it stays free."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    while True:
        free_port.count += 1
        port = 20_000 + worker % 12 * 1000 + free_port.count % 1000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


free_port.count = os.getpid()


def command(name, *args):
    return [str(BIN / name) if str(name).startswith("mastermind-") else str(name), *map(str, args)]


def run(*args, stdin="", env=None, timeout=PATIENCE, **more):
    done = subprocess.run(
        command(*args),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        env=os.environ | (env or {}),
        **more,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Process:
    """A running command, with its output and errors in one text."""

    def __init__(self, *args, env=None, **more):
        self.output = ""
        self._seen = 0
        self.popen = subprocess.Popen(
            command(*args),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | (env or {}),
            **more,
        )
        self._reader = threading.Thread(target=self._read, args=(self.popen.stdout,), daemon=True)
        self._reader.start()

    def _read(self, stdout):
        with stdout:
            for line in stdout:
                self.output += line

    def type(self, *lines):
        self.popen.stdin.write("".join(f"{line}\n" for line in lines))
        self.popen.stdin.flush()
        return self

    def expect(self, pattern):
        found = eventually(lambda: re.compile(pattern).search(self.output, self._seen), lambda: self.output)
        self._seen = found.end()
        return found

    def finish(self, signal=None):
        if signal:
            self.popen.send_signal(signal)
        else:
            self.popen.stdin.close()
        status = self.popen.wait(PATIENCE)
        self._reader.join(PATIENCE)
        assert "Traceback" not in self.output, self.output
        return status

    def close(self):
        self.popen.kill()
        self.popen.wait()
        self.popen.stdin.close()


class Server(Process):
    def __init__(self, *flags, port=None, **more):
        self.port = port or free_port()
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self._launch = lambda: Process.__init__(
            self, "mastermind-server", "--port", self.port, *flags, **more
        )
        self.start()

    def stop(self):
        """Unlike a kill, this lets a run that measures coverage save it."""
        if self.popen.poll() is None and "COVERAGE_PROCESS_CONFIG" in os.environ:
            self.popen.terminate()
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(5)
        self.close()

    def start(self):
        self._launch()
        self.expect("Ctrl-C stops")


def kill_under_load(server, goals, done, players):
    """Kills and restarts the server each time that `done` has grown to a goal. `players` makes the load."""
    for goal in goals:
        threads = [threading.Thread(target=play) for play in players()]
        for thread in threads:
            thread.start()
        eventually(lambda goal=goal: len(done) >= goal)
        server.close()
        for thread in threads:
            thread.join()
        server.start()
