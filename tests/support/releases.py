"""The released programs, taken from git."""

import shutil
import subprocess
import sys

import pytest

from .processes import ROOT, program, unavailable

BEFORE_RACES, WITH_RACES = RELEASES = "527bf11", "74fa024"
MODULES = {
    "mastermind-server": "mastermind_server",
    "mastermind-client": "mastermind_client",
    "mastermind-lab": "mastermind_client.lab",
}


def only(commit):
    return pytest.mark.parametrize("release", [commit], indirect=True)


class Release:
    def __init__(self, commit, folder):
        self.root = folder
        if subprocess.run([program("git"), "archive", "-o", folder / "all.zip", commit], cwd=ROOT).returncode:
            unavailable(f"this clone lacks the release {commit}")
        shutil.unpack_archive(folder / "all.zip", folder)

    def env(self, home):
        path = ":".join(str(self.root / part) for part in ("shared", "server", "client"))
        return {"PYTHONPATH": path, "MASTERMIND_HOME": str(home)}

    def command(self, name):
        return sys.executable, "-m", MODULES[name]
