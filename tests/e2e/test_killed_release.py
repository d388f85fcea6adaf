"""A store as a released server left it when it was killed, with all its games still in the log of writes."""

import shutil
import sqlite3
import time
from contextlib import closing

from tests.support.processes import ROOT, run


def test_its_unfinished_game_goes_on_after_the_upgrade(home, tmp_path, start_server, connect):
    """These files are a released format. Never regenerate them: add a new folder for a new format."""
    killed = shutil.copytree(ROOT / "tests/fixtures/killed-74fa024", tmp_path / "killed")
    with closing(sqlite3.connect(killed / "server/mastermind.sqlite3")) as db:
        with db:
            db.execute("UPDATE matches SET updated = ?", (time.time(),))  # or its 30 days would run out
        shutil.copytree(killed, home)  # Closing the store would empty its log.
    url = start_server().url
    setter = connect(url).send("resume", token="a" * 32)
    assert setter.until("state")["secret"] == "1234"
    breaker = connect(url).send("resume", token="b" * 32)
    state = breaker.until("state")
    assert state["rows"] == [{"code": "1122", "exact": 1, "misplaced": 1}]
    breaker.send("guess", game=state["game"], turn=2, code="1234")
    assert breaker.until("over")["outcome"] == setter.until("over")["outcome"] == "broken"
    assert '"1122=1,1 1234=4,0"' in run("mastermind-server", "export").stdout
