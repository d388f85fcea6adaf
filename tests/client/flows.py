"""Flows with no terminal: against a real server, or a scripted link."""

import asyncio
from contextlib import aclosing, asynccontextmanager

from mastermind_client.plan import Plan
from mastermind_client.session import commands
from mastermind_client.session.flow import Launch
from mastermind_client.session.race import Race
from mastermind_client.session.run import flow_for
from mastermind_client.session.servers import Servers
from mastermind_shared.rules import RuleChoices
from tests.support.processes import PATIENCE

URL = "ws://192.0.2.20:1296/ws"  # never dialled
HUGE = RuleChoices(pegs=8, symbols="1234567890")  # so that no guess wins by luck
SOLO = Plan("solo", "breaker", rules=HUGE)
RACER = Plan("racer", server=URL)
BREAKER = Plan("duel", "breaker", URL)


class Front:
    """Keeps the notes and the questions, and gives the `answers` that a test has put there."""

    interactive = True

    def __init__(self, flow, answers=()):
        flow.ui = self
        self.notes = ""
        self.questions = []
        self.answers = list(answers)
        self.in_front = None  # the flow that this one shows, while it runs

    def changed(self, events):
        pass

    def note(self, text, lasts=None):
        self.notes += text + "\n"

    async def choose(self, question, *args, **kwargs):
        self.questions.append(question)
        answer = self.answers.pop(0)
        return await answer() if callable(answer) else answer

    ask = choose

    async def decide(self, decision):
        return await self.choose(decision.question)

    async def hand_over(self, link):
        self.handed_over = link

    async def show(self, flow):
        Front(flow)
        self.in_front = flow
        try:
            await flow.run()
        finally:
            self.in_front = None


@asynccontextmanager
async def running(plan, if_saved="ignore", answers=()):
    async with aclosing(Servers()) as servers:
        flow = flow_for(Launch(plan, if_saved), servers)
        Front(flow, answers)
        flow.task = asyncio.create_task(flow.run())

        async def reach(condition):
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    assert not flow.task.done(), flow.task.result()
                    await asyncio.sleep(0.005)

        flow.reach = reach
        try:
            yield flow
        finally:
            flow.task.cancel()
            await asyncio.gather(flow.task, return_exceptions=True)


def hearing(race):
    """A race's flow that has heard only this, and does not run."""
    flow = Race(Launch(RACER))
    Front(flow)
    flow.game.race = race
    return flow


def open_to(flow):
    """The commands that are open, but for the two that always are."""
    return {name for name in commands.COMMANDS if commands.is_open(flow, name)} - {"help", "quit"}


async def type_in(flow, typed, *answers):
    flow.ui.answers += answers
    await commands.carry_out(flow, *commands.read(flow, typed))


async def leave_for_good(flow):
    await type_in(flow, "/quit", flow.way_to_forfeit.letter)


@asynccontextmanager
async def match(url, names=("Ann", "Bob"), **terms):
    """The secret is 1234."""
    async with (
        running(Plan("duel", "setter", url, name=names[0], **terms)) as setter,
        running(Plan("duel", "breaker", url, name=names[1], name_given=True)) as breaker,
    ):
        await setter.reach(lambda: setter.can_play)
        setter.play("1234")
        await breaker.reach(lambda: breaker.can_play)
        yield setter, breaker


async def win(breaker, setter):
    await breaker.reach(lambda: breaker.can_play)
    breaker.play("1234")
    await breaker.reach(lambda: breaker.can_go_on and setter.can_go_on)
