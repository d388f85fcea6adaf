"""The starters: as they are, filled in, and given to the wrong command."""

import json
import sys

import pytest

from tests.support.processes import program, run
from tests.support.pupil import SMALL, bench, command_for, filled_in, starter


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


def test_a_language_may_be_named_by_its_suffix():
    assert lab("starter", "marker", "--language", "JS").stdout == starter("marker", "javascript")


@pytest.mark.parametrize(
    ("kind", "wrong", "right"), [("bot", "check", "bench"), ("marker", "bench", "check")]
)
def test_a_starter_given_to_the_wrong_command_is_sent_to_the_right_one(
    tmp_path, language, kind, wrong, right
):
    interpreter = sys.executable if language == "python" else program("node")
    (file := tmp_path / kind).write_text(starter(kind, language))
    done = lab(wrong, "--", interpreter, str(file))
    last = (done.stdout + done.stderr).splitlines()[-1]
    assert (
        done.returncode == 1 and last.startswith(f"This looks like a {kind},") and f"lab {right} --" in last
    )


@pytest.fixture(params=["python", pytest.param("javascript", marks=pytest.mark.slow)])
def language(request):
    return request.param


def test_the_marker_starter_leads_step_by_step_to_a_pass(language, tmp_path):
    source = starter("marker", language)
    for text, status, says in [
        (source, 1, "Begin with the exact pegs"),
        (filled_in(source, "exact", language), 1, "Next, pair the pegs that are left over"),
        (filled_in(source, "marker", language), 0, "Next, write a bot"),
    ]:
        done = run("mastermind-lab", "check", *command_for(language, text, tmp_path))
        assert done.returncode == status and says in done.stdout


@pytest.mark.slow
def test_the_bot_starter_runs_as_it_is_and_filled_in(language, tmp_path):
    source = starter("bot", language)
    done = bench(*SMALL, "--turns", "2", *command_for(language, source, tmp_path))
    assert done.returncode == 0 and "63 unsolved" in done.stdout and "Keep only the codes" in done.stdout
    command = command_for(language, filled_in(source, "bot", language), tmp_path)
    flags = "--json", "--pegs", "3", "--symbols", "dcba", "--no-repeats"
    simple = json.loads(run("mastermind-lab", "solve", "--strategy", "simple", *flags).stdout)
    assert json.loads(bench(*flags, *command).stdout) == simple | {"unsolved": 0}
