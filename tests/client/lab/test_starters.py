"""The starters, and what happens when one is given to the wrong command."""

import sys

import pytest

from tests.support.processes import program, run
from tests.support.pupil import starter


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


def test_a_language_may_be_named_by_its_suffix():
    assert lab("starter", "marker", "--language", "JS").stdout == starter("marker", "javascript")


@pytest.mark.parametrize("language", ["python", pytest.param("javascript", marks=pytest.mark.slow)])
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
