"""The coach's routes, on the real server."""

import json
import signal
import socket
from http.client import HTTPConnection
from pathlib import Path
from selectors import EVENT_READ, DefaultSelector

import psutil
import pytest

from mastermind_server.coach.desk import QUEUE
from mastermind_server.limits import make_room_for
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


def ask_and_do_not_wait(server, cleanup, path, junk=b"", address="127.0.0.1"):
    asker = socket.create_connection(("127.0.0.1", server.port), PATIENCE, source_address=(address, 0))
    cleanup.enter_context(asker)
    asker.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode() + junk)
    return asker


def status_of(asker):
    return int(asker.recv(12)[-3:])


def is_answered(asker):
    with DefaultSelector() as selector:
        selector.register(asker, EVENT_READ)
        return bool(selector.select(0))


def take_out_the_refused(askers):
    """The server may read questions that come together in any order, so any of them can be its last."""
    with DefaultSelector() as selector:
        for asker in askers:
            selector.register(asker, EVENT_READ)
        ((key, _),) = selector.select(PATIENCE)
    assert status_of(key.fileobj) == 429
    askers.remove(key.fileobj)


def stuck_worker(server, cleanup, warming, stuck_on):
    """Starts a lane's worker and stops it, and returns it with someone whose question it has been given."""
    get(server, warming)
    (worker,) = workers(server)
    worker.suspend()
    asker = ask_and_do_not_wait(server, cleanup, stuck_on)
    get(server, "/healthz")  # so that the question has been read
    return worker, asker


def fill_the_lane(server, cleanup, paths):
    make_room_for(QUEUE)
    askers = [ask_and_do_not_wait(server, cleanup, path) for path in paths]
    get(server, "/healthz")
    return askers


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


@pytest.mark.slow
def test_a_full_lane_delays_no_move_and_a_dead_worker_is_replaced(server, connect, cleanup):
    worker, first = stuck_worker(server, cleanup, "/coach/hint?pegs=2", "/coach/hint?pegs=3")
    askers = fill_the_lane(server, cleanup, ["/coach/hint?pegs=3"] * QUEUE)
    _, breaker, game = pair(connect, server.url)
    breaker.send("guess", game=game, turn=1, code="1111").until("marked")
    response, body = get(server, "/coach/hint?pegs=3&turns=5")
    assert (response.status, response.getheader("Retry-After")) == (429, "2") and "busy" in body["message"]
    assert get(server, "/coach/hint?pegs=2")[0].status == 200
    worker.kill()
    assert status_of(first) == 503
    assert [status_of(asker) for asker in askers] == [200] * QUEUE


@pytest.mark.slow
def test_another_address_gets_into_a_full_lane_and_goes_first(server, cleanup):
    worker, _ = stuck_worker(server, cleanup, "/coach/hint?pegs=2", "/coach/hint?pegs=3")
    cheap = [f"/coach/puzzle?level=hard&seed={seed}" for seed in range(QUEUE)]
    hogs = fill_the_lane(server, cleanup, cheap)
    dearer = ask_and_do_not_wait(
        server, cleanup, "/coach/hint?pegs=6&symbols=0123456789", address="127.0.0.2"
    )
    take_out_the_refused(hogs)
    worker.kill()
    assert status_of(dearer) == 200 and not is_answered(hogs[-1])


@pytest.mark.slow
def test_a_quick_question_passes_any_queue_of_slow_ones(server, cleanup):
    slow = [f"/coach/review?pegs=6&symbols=0123456789&row={number:06}=0,0" for number in range(QUEUE + 2)]
    worker, _ = stuck_worker(server, cleanup, warming=slow.pop(), stuck_on=slow.pop())
    askers = fill_the_lane(server, cleanup, slow)
    for path in "hint?row=1123=0,1", "review?row=1123=0,1", "hint?preset=bulls", "puzzle?pegs=5&level=medium":
        assert get(server, f"/coach/{path}")[0].status == 200
    cheaper = ask_and_do_not_wait(server, cleanup, "/coach/puzzle?preset=super&level=hard&seed=1")
    take_out_the_refused(askers)
    worker.kill()
    assert status_of(cheaper) == 200 and not is_answered(askers[-1])


def test_a_puzzle_that_cannot_be_made_is_refused_with_no_worker(server):
    response, body = get(server, "/coach/puzzle?pegs=2&symbols=12&level=hard")
    assert response.status == 400 and "no hard puzzles" in body["message"]
    assert workers(server) == []


def test_a_worker_that_cannot_load_has_its_error_logged(start_server, tmp_path):
    (tmp_path / "numpy.py").write_text("raise ImportError('this processor is too old')")
    server = start_server(env={"PYTHONPATH": str(tmp_path)})
    response, body = get(server, "/coach/hint")
    assert response.status == 503 and "log" in body["message"]
    server.expect("ImportError: this processor is too old")


def test_a_workers_warnings_are_not_taken_for_answers(start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import os; os.write(2, b'404 {}, a warning with no end')")
    server = start_server(env={"PYTHONPATH": str(tmp_path)})
    assert get(server, "/coach/hint")[1]["code"] == "1123"


def test_what_follows_a_question_is_ignored(server, cleanup):
    pings = b"\x89\x80\0\0\0\0" * 100
    assert ask_and_do_not_wait(server, cleanup, "/coach/hint?pegs=2", pings).recv(12) == b"HTTP/1.1 200"


def test_no_worker_outlives_a_killed_server_even_in_mid_thought(server, cleanup):
    get(server, "/coach/puzzle?preset=super&level=hard&seed=1")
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
