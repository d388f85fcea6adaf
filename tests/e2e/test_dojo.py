"""Runs the commands of docs/guide/dojo.md."""

import os
import re
import shlex

import pytest

from tests.support.processes import BIN, ROOT, eventually, free_port, program, run
from tests.support.pupil import filled_in

PAGE = (ROOT / "docs/guide/dojo.md").read_text(encoding="utf-8")
SERVER, SCREEN, RACER, MARKER, MARKER_JS, BOT = (
    block.splitlines() for block in re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
)


@pytest.mark.slow
def test_the_race(spawn, connect, monkeypatch):
    monkeypatch.setenv("MASTERMIND_PORT", port := str(free_port()))
    spawn(*shlex.split(*SERVER)).expect("Ctrl-C stops")
    screen = spawn(*shlex.split(*SCREEN))
    onlooker = connect(f"ws://127.0.0.1:{port}/ws")

    def open_race():
        return onlooker.send("list").until("lobby").get("race")

    eventually(open_race, lambda: screen.output)
    racer = spawn(*shlex.split(*RACER))
    eventually(lambda: open_race()["players"], lambda: racer.output)
    screen.type("/start")
    racer.expect("Your guess")
    racer.type("1123").expect(r"[●○]|none")
    screen.type("/stop").expect("Ann")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commands", "work", "language", "first", "then"),
    [
        (MARKER, "marker", "python", "Begin with", "cases agree"),
        (MARKER_JS, "marker", "javascript", "Begin with", "cases agree"),
        (BOT, "bot", "python", "1295 unsolved", "7471 guesses"),
    ],
)
def test_each_exercise_before_and_after_it_is_done(commands, work, language, first, then, tmp_path):
    def shell(line):
        return run("sh", "-c", line, cwd=tmp_path, env={"PATH": f"{BIN}:{os.environ['PATH']}"}).stdout

    if language == "javascript":
        program("node")
    begin, judge = commands
    shell(begin)
    assert first in shell(judge)
    file = tmp_path / begin.split()[-1]
    file.write_text(filled_in(file.read_text(), work, language))
    assert then in shell(judge)
