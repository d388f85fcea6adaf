"""However a pupil's program or the lab ends, nothing that the program started is left running."""

import signal

import psutil
import pytest

from tests.support.processes import eventually
from tests.support.pupil import SMALL, bench, python


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("then", "says"),
    [
        ("time.sleep(99)", "hangs"),
        ("while True: print(112)", "floods"),
        ("while True: print(end='1' * 999)", "floods"),
        ("os.abort()", "crashed with SIGABRT"),
        ("print(9)", "not a legal code"),
    ],
)
def test_nothing_is_left_running(then, says, tmp_path):
    noted = f"print(os.getpid(), subprocess.Popen(['sleep', '99']).pid, file=open('{tmp_path}/pids', 'a'))"
    done = bench("--timeout", "2" if says == "hangs" else "30", *SMALL, *python(f"{noted}\n{then}"))
    assert done.returncode == 1 and says in done.stderr
    eventually(lambda: all(gone(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_nothing_is_left_running_when_the_lab_is_stopped(number, spawn, tmp_path):
    file = tmp_path / "pid"
    noting = python(f"print(os.getpid(), file=open('{file}', 'w')); time.sleep(99)")
    lab = spawn("mastermind-lab", "bench", *SMALL, *noting)
    pid = int(eventually(lambda: file.exists() and file.read_text()))
    assert lab.finish(number) == 128 + number and gone(pid)
