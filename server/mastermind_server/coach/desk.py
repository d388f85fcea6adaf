"""The server's side of the coach: a bounded queue, a cache, and a worker that starts on first use."""

import asyncio
import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus

from mastermind_shared import MastermindError
from mastermind_shared.wire import encode

from . import Answer, Topic
from .question import Question, read_question, refusal

log = logging.getLogger("mastermind")

QUEUE = 100  # questions waiting; a whole class may press Review at once
CACHE = 500


class Coach:
    def __init__(self) -> None:
        self._waiting = 0
        self._known: dict[Question, Answer] = {}
        self._thread = ThreadPoolExecutor(1)  # which takes the questions in turn
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def ask(self, topic: Topic, query: str) -> Answer:
        """Cancelling this gives up the place in the queue."""
        try:
            question = read_question(topic, query)
        except MastermindError as error:
            return refusal(HTTPStatus.BAD_REQUEST, error)
        if answer := self._known.get(question):
            return answer
        if self._waiting >= QUEUE:
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, "the coach is busy; try again in a moment")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._consult, question)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._closed = True
        self._thread.shutdown(wait=False, cancel_futures=True)
        if worker := self._worker:
            worker.kill()
        self._thread.shutdown()
        self._dismiss_worker()

    def _consult(self, question: Question) -> Answer:
        if answer := self._known.get(question):  # someone just ahead asked the same
            return answer
        status, _, body = self._exchange(encode(question)).partition(b" ")
        if not body.endswith(b"\n"):
            self._dismiss_worker()
            if not self._closed:
                log.warning("the coach's process ended; the next question starts another")
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the coach could not finish that; try again")
        if len(self._known) >= CACHE:
            del self._known[next(iter(self._known))]
        answer = self._known[question] = int(status), body
        return answer

    def _exchange(self, line: bytes) -> bytes:
        try:
            if self._worker is None or self._worker.poll() is not None:
                self._dismiss_worker()
                self._worker = _start_worker()
            assert self._worker.stdin and self._worker.stdout
            if self._closed:
                return b""
            self._worker.stdin.write(line + b"\n")
            self._worker.stdin.flush()
            return self._worker.stdout.readline()
        except OSError:
            return b""

    def _dismiss_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def _start_worker() -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C is the server's alone."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=0,
        creationflags=flags,
    )
