"""The recipe for an always-on box, read from the docs and run under another root folder.

No systemd runs here, so `Box` stands in for it: it starts and stops the commands that the units name.
"""

import os
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest

from tests.support.processes import ROOT, Process, free_port, program, run, unavailable

RECIPE = (ROOT / "docs/hosting.md").read_text(encoding="utf-8").split("\n## ")[1]
INSTALL, UPGRADE, GO_BACK, RESTORE = re.findall(r"```sh\n(.*?)```", RECIPE, re.DOTALL)


class Box:
    def __init__(self, root, cleanup):
        self.root, self.port, self.server = root, free_port(), None
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self.units = root / "etc/systemd/system"
        self._cleanup = cleanup
        for folder in self.units, root / "opt", root / "var/lib":
            folder.mkdir(parents=True)
        for table in "passwd", "group":
            (root / "etc" / table).touch()

    def rooted(self, text):
        return re.sub(r"(?<![\w/])/(opt|var/lib|etc)/", rf"{self.root}/\1/", text)

    def shell(self, line, cwd=ROOT):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}:/usr/sbin"
        done = run("sh", "-c", line, cwd=cwd, env={"PATH": path, "PIP_COMPILE": "0"}, timeout=800)
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"

    def follow(self, block):
        for line in self.rooted(re.sub(r"sudo (-u mastermind )?", "", block)).splitlines():
            match line.split():
                case ["systemctl", "daemon-reload"]:
                    for unit in self.units.glob("mastermind*"):
                        unit.write_text(self.rooted(unit.read_text()))
                case ["systemctl", "enable", "--now", *units]:
                    self.shell(f"systemctl --root {self.root} enable {' '.join(units)}")
                    self.start("mastermind.service")
                case ["systemctl", "start", unit]:
                    self.start(unit)
                case ["systemctl", "stop", "mastermind.service"]:
                    assert self.server.finish(signal.SIGTERM) == 0
                case ["useradd", *flags]:
                    self.shell(f"useradd --prefix {self.root} {' '.join(flags)}")
                case _:
                    self.shell(line)

    def settings(self, unit, key):
        return re.findall(rf"^{key}=(.*)", (self.units / unit).read_text(), re.MULTILINE)

    def start(self, unit):
        (user,) = self.settings(unit, "User")
        assert f"{user}:" in (self.root / "etc/passwd").read_text()
        for folder in self.settings(unit, "StateDirectory")[0].split():
            (self.root / "var/lib" / folder).mkdir(exist_ok=True)
        commands = [line.replace("$$", "$").replace("%%", "%") for line in self.settings(unit, "ExecStart")]
        if self.settings(unit, "Type") == ["oneshot"]:
            for line in commands:
                self.shell(line, cwd=self.settings(unit, "WorkingDirectory")[0])
        else:
            self.server = Process(*shlex.split(commands[0]), env={"MASTERMIND_PORT": str(self.port)})
            self._cleanup.callback(self.server.close)
            self.server.expect(f"kept in {self.root}/var/lib/mastermind")


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_box_is_installed_backed_up_upgraded_taken_back_and_restored(tmp_path, cleanup, connect):
    def play():
        return connect(box.url).send("play", role="breaker", opponent="computer").until("seated")["token"]

    def knows(token):
        return connect(box.url).send("resume", token=token).next()["type"] == "seated"

    if os.geteuid():
        unavailable("adding a user needs root")
    box = Box(tmp_path / "box", cleanup)
    box.follow(INSTALL)
    assert {str(link.relative_to(box.units)) for link in box.units.glob("*.wants/*")} == {
        "multi-user.target.wants/mastermind.service",
        "timers.target.wants/mastermind-backup.timer",
    }
    checked = run(program("systemd-analyze"), "verify", *box.units.glob("mastermind*"))
    assert checked.returncode == 0 and "mastermind" not in checked.stderr  # A misspelt key only warns.

    (backups := box.root / "var/lib/mastermind-backups").mkdir()
    for day in range(1, 32):
        (backups / f"2020-01-{day:02}-033000.sqlite3").touch()
    before = play()
    installed = box.root / "opt/mastermind"
    (cli,) = installed.glob("lib/*/site-packages/mastermind_server/cli.py")
    cli.write_text(cli.read_text().replace("is ready at", "is an older release, ready at"))
    box.follow(UPGRADE)
    oldest, *_, newest = kept = sorted(backups.iterdir())
    assert (len(kept), oldest.name[:10]) == (30, "2020-01-03") and "older release" not in box.server.output
    after = play()

    box.follow(GO_BACK)
    assert "older release" in box.server.output and knows(before) and knows(after)
    box.follow(RESTORE.replace("FILE", newest.name))
    assert knows(before) and not knows(after)
