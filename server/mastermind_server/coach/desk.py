"""Queues the coach's questions so that a quick one never waits for a slow one, and remembers the answers."""

import asyncio
import logging
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from itertools import count

from mastermind_shared import MastermindError
from mastermind_shared.wire import encode

from . import Answer, Topic
from .fair_queue import FairQueue, Ticket
from .process import WorkerEnded, WorkerProcess
from .question import Question, read_question, refusal

log = logging.getLogger("mastermind")

QUEUE = 1200  # questions waiting in each lane: two from everyone in a school of 600
CACHE = 500  # answers in each lane
BUSY = refusal(HTTPStatus.TOO_MANY_REQUESTS, "the coach is busy; try again in a moment")
FAILED = refusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "the coach could not finish that; try again, and if it keeps failing, the server's log says why",
)


def _give(ticket: Ticket, answer: Answer) -> None:
    has_hung_up = ticket.answer.cancelled()
    if not has_hung_up:
        ticket.answer.set_result(answer)


class Lane:
    """Has a queue and a worker of its own, for the questions of one pace."""

    def __init__(self) -> None:
        self._queue = FairQueue(QUEUE)
        self._numbers = count()
        self._cache: dict[Question, Answer] = {}
        self._process = WorkerProcess()
        self._thread = ThreadPoolExecutor(1)
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, question: Question, address: str) -> Answer:
        if answer := self._cache.get(question):
            return answer
        ticket = Ticket(
            seconds=question.seconds,
            number=next(self._numbers),
            address=address,
            question=question,
            answer=asyncio.get_running_loop().create_future(),
        )
        if turned_away := self._queue.add(ticket):
            _give(turned_away, BUSY)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        try:
            return await ticket.answer
        finally:
            self._queue.discard(ticket)

    def close(self) -> None:
        if self._serving:
            self._serving.cancel()
        self._process.interrupt()
        self._thread.shutdown()
        self._process.end()

    async def _serve(self) -> None:
        while ticket := self._queue.take():
            begun = time.monotonic()
            answer = self._cache.get(ticket.question) or await self._consult(ticket.question)
            self._queue.charge(ticket.address, time.monotonic() - begun)
            _give(ticket, answer)

    async def _consult(self, question: Question) -> Answer:
        loop = asyncio.get_running_loop()
        try:
            answer = await loop.run_in_executor(self._thread, self._process.ask, encode(question))
        except WorkerEnded as why:
            log.warning("the coach's process ended, and the next question starts another: %s", why)
            return FAILED
        status, _ = answer
        if status == HTTPStatus.OK:  # A search that ran out of time may succeed on another try.
            self._remember(question, answer)
        return answer

    def _remember(self, question: Question, answer: Answer) -> None:
        if len(self._cache) >= CACHE:
            oldest = next(iter(self._cache))
            del self._cache[oldest]
        self._cache[question] = answer


class Coach:
    def __init__(self) -> None:
        self._lanes: defaultdict[str, Lane] = defaultdict(Lane)

    async def ask(self, topic: Topic, query: str, address: str) -> Answer:
        """Returns the answer. Cancelling this gives up the place in the queue."""
        try:
            question = read_question(topic, query)
        except MastermindError as error:
            return refusal(HTTPStatus.BAD_REQUEST, error)
        return await self._lanes[question.pace].ask(question, address)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()
