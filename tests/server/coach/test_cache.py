"""What the coach remembers."""

from contextlib import closing

import pytest

from mastermind_server.coach.desk import Coach
from mastermind_server.coach.process import WorkerEnded, WorkerProcess


@pytest.mark.parametrize(
    "failure", [(400, b'{"message": "ten seconds found none"}'), WorkerEnded("a minute")]
)
async def test_an_answer_is_remembered_and_a_time_out_is_not(monkeypatch, failure):
    replies = [failure, (200, b"{}")]

    def ask(self, question):
        if isinstance(reply := replies.pop(0), Exception):
            raise reply
        return reply

    monkeypatch.setattr(WorkerProcess, "ask", ask)
    with closing(Coach()) as coach:
        statuses = [(await coach.ask("puzzle", "seed=7", "127.0.0.1"))[0] for _ in range(3)]
    assert statuses[0] != 200 and statuses[1:] == [200, 200]
