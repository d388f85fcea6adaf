"""The coach's routes, on the real server."""

import json
import signal
import socket
from http.client import HTTPConnection
from pathlib import Path
from select import select

import psutil
import pytest

from mastermind_server.coach.desk import QUEUE
from tests.support.processes import PATIENCE, eventually, run
from tests.support.sockets import pair


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET", path)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, json.loads(body) if body.startswith(b"{") else body


def workers(server):
    return psutil.Process(server.popen.pid).children()


def ask_and_do_not_wait(server, cleanup, path, junk=b""):
    asker = cleanup.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
    asker.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode() + junk)
    return asker


def test_the_routes_give_the_labs_json_from_a_worker_that_starts_on_first_use(server):
    for query, says in [
        ("row=1123", "needs its marks"),
        ("row=1129=0,1", "9 is not one of 1-6"),
        ("pegs=many", "cannot be read"),
        ("colours=7", "cannot be read"),
        ("preset=super&pegs=8", "too large"),
        ("row=1123=0,1&" * 51, "at most 50 rows"),
    ]:
        response, body = get(server, f"/coach/hint?{query}")
        assert response.status == 400 and says in body["message"]
    assert workers(server) == []
    rows = "1123=0,1", "2445=1,1"
    for topic in "hint", "review":
        response, body = get(
            server, f"/coach/{topic}?preset=classic&symbols=12345&repeats=true&row={rows[0]}&row={rows[1]}"
        )
        assert (response.status, body) == (
            200,
            json.loads(run("mastermind-lab", topic, *rows, "--symbols", "12345", "--json").stdout),
        )
    response, body = get(server, "/coach/review?row=1111=0,0&row=1111=1,0")
    assert response.status == 400 and "rows 1 and 2 conflict" in body["message"]
    worker, *_ = workers(server)
    assert worker.nice() == min(19, psutil.Process().nice() + 10)
    assert "numpy" not in Path(f"/proc/{server.popen.pid}/maps").read_text()
    assert b'"coach":true' in get(server, "/")[1]
    assert server.finish(signal.SIGTERM) == 0 and not worker.is_running()


def test_a_stuck_coach_delays_no_move_and_a_dead_one_is_replaced(server, connect, cleanup):
    known = get(server, "/coach/hint?pegs=2")[1]
    (worker,) = workers(server)
    worker.suspend()
    askers = [ask_and_do_not_wait(server, cleanup, "/coach/hint?pegs=3") for _ in range(QUEUE)]
    _, breaker, game = pair(connect, server.url)
    breaker.send("guess", game=game, turn=1, code="1111").until("marked")
    response, body = get(server, "/coach/hint?pegs=3&turns=5")
    assert (response.status, response.getheader("Retry-After")) == (429, "2") and "busy" in body["message"]
    assert get(server, "/coach/hint?pegs=2")[1] == known
    worker.kill()
    assert [asker.recv(12)[-3:] for asker in askers] == [b"503"] + [b"200"] * (QUEUE - 1)


def test_a_quick_question_passes_any_queue_of_slow_ones(server, cleanup):
    get(server, "/coach/review?pegs=2&row=11=0,0")
    (worker,) = workers(server)
    worker.suspend()
    slow = [f"/coach/review?pegs=6&symbols=0123456789&row={number:06}=0,0" for number in range(QUEUE)]
    askers = [ask_and_do_not_wait(server, cleanup, path) for path in slow]
    for path in "hint?row=1123=0,1", "review?row=1123=0,1", "hint?preset=bulls":
        assert get(server, f"/coach/{path}")[0].status == 200
    cheaper = ask_and_do_not_wait(server, cleanup, "/coach/review?pegs=3&row=111=0,0")
    assert askers[-1].recv(12)[-3:] == b"429"
    worker.kill()
    assert cheaper.recv(12)[-3:] == b"200" and not select([askers[-2]], [], [], 0)[0]


def test_what_follows_a_question_is_ignored(server, cleanup):
    pings = b"\x89\x80\0\0\0\0" * 100
    assert ask_and_do_not_wait(server, cleanup, "/coach/hint?pegs=2", pings).recv(12) == b"HTTP/1.1 200"


def test_no_worker_outlives_a_killed_server_even_in_mid_thought(server, cleanup):
    get(server, "/coach/review?pegs=2&row=11=0,0")
    (worker,) = workers(server)
    rows = "&".join(f"row={'0' * 6}=0,0" for _ in range(50))
    idle = worker.cpu_times().user
    ask_and_do_not_wait(server, cleanup, f"/coach/review?pegs=6&symbols=0123456789&{rows}")
    eventually(lambda: worker.cpu_times().user > idle)
    server.close()

    def gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(gone)


@pytest.mark.parametrize(("flags", "env"), [(["--no-coach"], {}), ([], {"MASTERMIND_NO_COACH": "1"})])
def test_it_can_be_switched_off(start_server, flags, env):
    server = start_server(*flags, env=env)
    assert {get(server, f"/coach/{topic}")[0].status for topic in ("hint", "review")} == {404}
    assert b'"coach":false' in get(server, "/")[1]
