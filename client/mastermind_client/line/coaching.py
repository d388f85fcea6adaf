"""Gives line mode the coach's review, a second try at a row, and a race's debrief."""

from collections.abc import Awaitable, Callable, Iterator

from mastermind_shared import BadCode, Row, parse_code
from mastermind_shared.errors import NotAllowed
from mastermind_shared.marking import count_pairs
from mastermind_solver.results import POOR, Debrief

from ..session.session import Session
from ..tasks import in_thread
from ..text import progress, verdicts, words
from ..text.pegs import show_row, show_rows
from .console import Console


class Coaching:
    def __init__(
        self, session: Session, console: Console, read: Callable[[str], Awaitable[str | None]]
    ) -> None:
        """`read` asks a question, and returns the answer or None at the end of input."""
        self._session, self._say, self._read = session, console.say, read
        self._console = console
        self._debrief: tuple[Debrief, Iterator[str]] | None = None

    async def review(self, figures: bool = False) -> None:
        from ..text.reports import review_lines

        session, state = self._session, self._session.check("review")
        figures |= not session.interactive  # A pipe cannot come back for them.
        lines = review_lines(state.rules, state.rows, state.game, session.hints_played(state), figures)
        self._say("\n".join(await in_thread(lambda: list(lines))))
        if state.rows and not figures:
            self._say("/again tries the costliest row again, or /again 3 that row. /figures has the figures.")

    async def try_again(self, typed: str) -> None:
        state = self._session.check("review")
        rules, secret = state.rules, state.secret or ""
        review = await in_thread(lambda: progress.reviewed(rules, state.rows, state.game))
        number = int(typed) if typed.isdecimal() and len(typed) < 3 else None if typed else review.worst
        if not number or number > len(state.rows) or review.rows[number - 1].verdict not in POOR:
            raise NotAllowed("only a weak guess or a mistake can be tried again; /review shows them")
        earlier = state.rows[: number - 1]
        if review.rows[number - 1].before == 1:
            from ..session.solving import Solving
            from .puzzle import solve

            self._say("Only one code was possible there, so here it is as a puzzle.")
            await solve(await in_thread(lambda: Solving.of_rows(rules, earlier)), self._console, None, True)
            return
        for line in show_rows(earlier, rules):
            self._say(line)
        while answer := await self._read(f"Another guess for row {number} (Enter stops):"):
            try:
                code = parse_code(answer, rules)
            except BadCode as error:
                self._say(words.sentence(str(error)))
                continue
            await self._judge([*earlier, Row(code, *count_pairs(secret, code))])

    async def _judge(self, rows: list[Row]) -> None:
        rules = self._session.check("review").rules
        tried = (await in_thread(lambda: progress.reviewed(rules, rows, None))).rows[-1]
        said = f"{show_row(len(rows), rows[-1], rules)}  That is {verdicts.verdict(tried, len(rows))}."
        self._say("\n".join([said, *tried.notes]))

    def debrief(self) -> None:
        """Says the debrief's next step. After the last, it begins again."""
        debrief = self._session.round_debrief()
        step = next(self._debrief[1], None) if self._debrief and self._debrief[0] is debrief else None
        if step is None:
            self._debrief = debrief, self._steps(debrief)
            step = next(self._debrief[1])
        self._say(step)

    def _steps(self, debrief: Debrief) -> Iterator[str]:
        rules = self._session.race_for("standings").rules
        more = "\n(/debrief goes on.)"
        yield "\n".join(verdicts.guesses_needed(debrief)) + (more if debrief.answers else "")
        for turn, answer in enumerate(debrief.answers, 1):
            above = show_rows(debrief.rows[:turn], rules)
            yield "\n".join([*above, verdicts.question(debrief.rows[turn].code)])
            yield answer.text + (more if turn < len(debrief.answers) else "")
