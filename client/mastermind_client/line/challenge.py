"""Shows the standings of a challenge or the daily code, line by line, and asks what is next."""

from mastermind_shared import MastermindError
from mastermind_shared.command import qr_to_print
from mastermind_solver import MAX_CODES

from .. import coach
from ..session.attempt import Attempt
from ..session.challenge import Visit, Way
from ..session.flow import Flow
from ..tasks import in_thread
from ..text import challenges, invitations
from ..text.pegs import show_code, show_rows
from .view import View

LINES = 20  # of each table


class ChallengeLines(View[Visit]):
    async def _attend(self) -> None:
        visit = self.flow
        if self.interactive:
            while way := await self._ask_way():
                visit.take(way)
        else:
            has_it_drawn = visit.plan.kind == "opener" and visit.plan.role == "breaker"
            await self._say_standings()
            if has_it_drawn:
                visit.take("play")
                await self._say_standings()
            if visit.taken:
                raise MastermindError("that name has had its try; give another with --name")
        visit.leave()

    async def show(self, flow: Flow) -> None:
        """Introduces an attempt, and runs it."""
        assert isinstance(flow, Attempt)
        if flow.file.saved.terms:
            self.note(f"{flow.plan.name} goes on.")
        else:
            self.note(
                f"{challenges.title_and_room(self.flow.standings)}. {flow.plan.name} has one try at it."
            )
        await super().show(flow)

    async def _ask_way(self) -> Way | None:
        visit = self.flow
        await self._say_standings()
        while True:
            ways: dict[Way, str] = {**visit.ways, "standings": "See the standings again"}
            looks = {}
            if visit.can_see_codes:
                looks["See someone's guesses, and their review"] = self._say_a_game
                looks["See the secret"] = self._say_secret
            choice = await self.choose("What next?", [*ways.values(), *looks])
            if choice is None:
                return None
            if choice < len(ways):
                return list(ways)[choice]
            await list(looks.values())[choice - len(ways)]()

    async def _say_standings(self) -> None:
        """Waits until the visit has come to the standings, and prints them."""
        visit = self.flow
        await visit.until(lambda: visit.showing)
        standings = visit.standings
        self.note("\n".join(["", *challenges.in_full(standings, LINES)]))
        said = [challenges.result(standings.you, standings) if standings.you else "", *visit.news]
        if visit.shared_result:
            said.append(f"\nTo share, with no code in it:\n{visit.shared_result}\n")
        elif standings.open and not visit.taken:
            said.append(f"Others should run:\n  {challenges.command(visit.plan, visit.public_url)}")
            said.append(f"or open {visit.link}")
            said.append(invitations.caveat(visit.public_url, hosting=visit.plan.serve))
            said.append("\n".join(qr_to_print(visit.link)))
        if visit.plan.serve:
            said.append(challenges.HOSTING)
        for text in filter(None, said):
            self.note(text)

    async def _say_secret(self) -> None:
        standings = self.flow.standings
        self.note(f"The secret is {show_code(standings.secret or '', standings.rules)}.")

    async def _say_a_game(self) -> None:
        standings = self.flow.standings
        lines = [line for line in challenges.shown(standings, LINES) if line.codes]
        if not lines:
            self.note("Nobody has made a guess yet.")
            return
        choice = await self.choose("Whose game?", [line.name for line in lines])
        if choice is None:
            return
        rules = standings.rules
        rows = challenges.rows_of(lines[choice])
        if rules.size > MAX_CODES:  # The coach cannot review it.
            self.note("\n".join(show_rows(rows, rules)))
        else:
            self.note(
                "\n".join(await in_thread(lambda: list(coach.review_lines(rules, rows, figures=False))))
            )
