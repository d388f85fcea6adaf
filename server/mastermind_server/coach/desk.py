"""Queues the coach's questions so that a quick one never waits for a slow one, and remembers the answers."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

from mastermind_shared import MastermindError
from mastermind_shared.wire import encode

from . import Answer, Topic
from .process import WorkerProcess
from .question import Question, read_question, refusal

log = logging.getLogger("mastermind")

QUEUE = 100  # questions in each lane; a whole class may press Review at once
CACHE = 500
BUSY = refusal(HTTPStatus.TOO_MANY_REQUESTS, "the coach is busy; try again in a moment")


class Lane:
    """Has a worker of its own, which takes the cheapest question first. A full lane drops its dearest."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[Answer], Question] = {}
        self._known: dict[Question, Answer] = {}
        self._process = WorkerProcess()
        self._thread = ThreadPoolExecutor(1)
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, question: Question) -> Answer:
        if answer := self._known.get(question):
            return answer
        ticket: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting[ticket] = question
        if len(self._waiting) > QUEUE:
            self._answer(max(reversed(self._waiting), key=self._cost), BUSY)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        try:
            return await ticket
        finally:
            self._waiting.pop(ticket, None)

    def close(self) -> None:
        if self._serving:
            self._serving.cancel()
        self._process.interrupt()
        self._thread.shutdown()
        self._process.dismiss()

    def _cost(self, ticket: asyncio.Future[Answer]) -> int:
        return self._waiting[ticket].cost

    def _answer(self, ticket: asyncio.Future[Answer], answer: Answer) -> None:
        if self._waiting.pop(ticket, None) and not ticket.done():
            ticket.set_result(answer)

    async def _serve(self) -> None:
        while self._waiting:
            question = self._waiting[ticket := min(self._waiting, key=self._cost)]
            self._answer(ticket, self._known.get(question) or await self._consult(question))

    async def _consult(self, question: Question) -> Answer:
        loop = asyncio.get_running_loop()
        line = await loop.run_in_executor(self._thread, self._process.exchange, encode(question))
        if line is None:
            log.warning("the coach's process ended; the next question starts another")
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "the coach could not finish that; try again")
        if len(self._known) >= CACHE:
            del self._known[next(iter(self._known))]
        status, _, body = line.partition(b" ")
        answer = self._known[question] = int(status), body
        return answer


class Coach:
    def __init__(self) -> None:
        self._lanes: defaultdict[str, Lane] = defaultdict(Lane)

    async def ask(self, topic: Topic, query: str) -> Answer:
        """Returns the answer. Cancelling this gives up the place in the queue."""
        try:
            question = read_question(topic, query)
        except MastermindError as error:
            return refusal(HTTPStatus.BAD_REQUEST, error)
        return await self._lanes[question.pace].ask(question)

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close()
