"""Running a pupil's program with Windows' Python. Wine runs it, and Wine is not Windows."""

import psutil
import pytest

from tests.support.processes import eventually, run
from tests.support.pupil import filled_in, starter

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600), pytest.mark.xdist_group("wine")]


@pytest.fixture
def lab(wine, tmp_path):
    """Runs in a folder whose `bin` comes first in PATH."""
    (tmp_path / "bin").mkdir()
    env = wine.env | {"WINEPATH": f"Z:{tmp_path}/bin;{wine.env['WINEPATH']}", "PYTHONIOENCODING": "cp1252"}
    return lambda *args: run(
        *wine.command("mastermind_client.lab"), *args, env=env, cwd=tmp_path, timeout=200
    )


def test_path_chooses_the_program_and_a_marker_may_print_dots(lab, wine, tmp_path):
    source = filled_in(starter("marker", "python"), "marker", "python")
    source = source.replace('["p"] * exact + ["m"]', '"●" * exact + "○"')
    (tmp_path / "marker.py").write_text(source, encoding="utf-8")
    # Like npx, and ahead of the python.exe that Windows would find beside our own.
    (tmp_path / "bin/python.cmd").write_text(
        f'@"Z:{wine.python}/python.exe" marker.py\r\n'.replace("/", "\\")
    )
    done = lab("check", "--format", "dots", "--timeout", "60", "--", "python", "no-such-file.py")
    assert done.returncode == 0, done.stdout


def test_a_bot_is_benched(lab, tmp_path):
    (tmp_path / "bot.py").write_text(filled_in(starter("bot", "python"), "bot", "python"))
    done = lab("bench", "--pegs", "2", "--symbols", "12", "--timeout", "60", "--", "python", "bot.py")
    assert done.stdout.startswith("8 guesses for 4 secrets"), done.stderr


def test_what_a_hung_script_started_is_ended_too(lab, tmp_path):
    (tmp_path / "sleeper.py").write_text("import time; open('began', 'w'); time.sleep(600)")
    (tmp_path / "bin/hang.cmd").write_text(f"@python sleeper.py {tmp_path.name}\r\n")
    assert "hangs" in lab("check", "--timeout", "10", "--", "hang").stdout and (tmp_path / "began").exists()

    def sleepers():
        lines = (" ".join(each.info["cmdline"] or []) for each in psutil.process_iter(["cmdline"]))
        return [line for line in lines if f"sleeper.py {tmp_path.name}" in line]

    eventually(lambda: not sleepers(), sleepers)
