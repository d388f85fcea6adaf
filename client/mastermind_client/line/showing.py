"""Prints what each of the commands that only show something has to show."""

from collections.abc import Iterator

from mastermind_shared import BadCode, Row, Rules, parse_code
from mastermind_shared.errors import NotAllowed
from mastermind_shared.marking import count_pairs
from mastermind_shared.protocol import State
from mastermind_solver import MAX_CODES
from mastermind_solver.results import POOR, Debrief

from .. import coach
from ..session import commands
from ..session.game_flow import GameFlow
from ..session.race import Race
from ..session.solo import Solo
from ..tasks import in_thread
from ..text import races, verdicts, words
from ..text.pegs import show_code, show_row, show_rows, with_marks
from .narrator import Narrator
from .view import View


class Showing:
    def __init__(self, view: View[GameFlow], narrator: Narrator) -> None:
        self._view = view
        self._flow = view.flow
        self._say = view.note
        self._narrator = narrator
        self._debriefing: tuple[Debrief, Iterator[str]] | None = None  # and the steps that are left of it

    async def show(self, name: str, argument: str) -> None:
        match name, self._flow:
            case "help", flow:
                self._say("\n".join(_help(flow)))
            case "hint", Solo() as solo:
                self._say(await solo.hint())
            case "secret", flow:
                self._secret(flow.check_secret())
            case "review", flow:
                state = flow.check_review()
                if self._view.interactive:
                    await self._offer_a_try(state)
                # A pipe cannot come back for the figures.
                await self._review(state, figures=not self._view.interactive)
            case "theirs", flow:
                await self._review(flow.check_theirs(), figures=True)
            case "figures", flow:
                await self._review(flow.check_review(), figures=True)
            case "again", flow:
                await self._try_again(flow.check_review(), argument)
            case "link", _:
                self._narrator.invite()
            case "standings", Race() as race:
                everyone = races.standings(race.check_entered(), most=None)
                self._say("\n".join(everyone) or "Nobody has entered to play yet.")
            case "terms", Race() as race:
                self._say(f"Terms: {races.terms(race.terms)}. /rules, /rounds and /clock change them.")
            case "debrief", Race() as race:
                self._debrief(race)
            case _:
                raise NotImplementedError(name)

    def _secret(self, state: State) -> None:
        if state.secret:
            self._say(f"The secret is {show_code(state.secret, state.rules)}.")
        else:
            self._say("You have not chosen it yet.")

    async def _review(self, state: State, *, figures: bool) -> None:
        hints = self._flow.hints_played(state)
        lines = coach.review_lines(state.rules, state.rows, state.game, hints=hints, figures=figures)
        self._say("\n".join(await in_thread(lambda: list(lines))))
        if state.rows and not figures:
            self._say("/again tries the costliest row again, or /again 3 that row. /figures has the figures.")

    async def _offer_a_try(self, state: State) -> None:
        if not state.rows or state.rules.size > MAX_CODES:
            return
        review = await in_thread(lambda: coach.reviewed(state.rules, state.rows, state.game))
        if review.worst:
            code = state.rows[review.worst - 1].code
            self._say(f"Guess {review.worst}, {code}, cost you most. Can you do better?")
            await self._take_tries(state, review.worst, enter="shows the review")

    async def _try_again(self, state: State, typed: str) -> None:
        review = await in_thread(lambda: coach.reviewed(state.rules, state.rows, state.game))
        poor = {str(number): number for number, row in enumerate(review.rows, 1) if row.verdict in POOR}
        number = poor.get(typed) if typed else review.worst
        if not number:
            raise NotAllowed("only a weak guess or a mistake can be tried again; /review shows them")
        earlier = state.rows[: number - 1]
        if review.rows[number - 1].before == 1:
            from ..session.puzzle import SecondTry

            self._say("Only one code was possible there, so here it is as a puzzle.")
            await self._view.show(SecondTry(state.rules, earlier))
            return
        await self._take_tries(state, number, enter="stops")

    async def _take_tries(self, state: State, number: int, *, enter: str) -> None:
        earlier = state.rows[: number - 1]
        for line in show_rows(earlier, state.rules):
            self._say(line)
        while answer := await self._view.read(f"Another guess for row {number} (Enter {enter}):"):
            try:
                code = parse_code(answer, state.rules)
            except BadCode as error:
                self._say(words.sentence(str(error)))
            else:
                await self._judge(state, [*earlier, Row(code, *count_pairs(state.secret or "", code))])

    async def _judge(self, state: State, rows: list[Row]) -> None:
        review = await in_thread(lambda: coach.reviewed(state.rules, rows))
        tried = review.rows[-1]
        said = f"{show_row(len(rows), rows[-1], state.rules)}  That is {verdicts.verdict(tried, len(rows))}."
        self._say("\n".join([said, *(with_marks(note, state.rules) for note in tried.notes)]))

    def _debrief(self, race: Race) -> None:
        """Says the debrief's next step. After the last, it begins again."""
        debrief = race.check_debrief()
        step = None
        if self._debriefing and self._debriefing[0] is debrief:
            step = next(self._debriefing[1], None)
        if step is None:
            steps = _debrief_steps(race.check_entered().rules, debrief)
            self._debriefing = debrief, steps
            step = next(steps)
        self._say(step)


def _help(flow: GameFlow) -> Iterator[str]:
    yield "Type a code and press Enter. A bad code costs no turn."
    for command in commands.commands_of(flow):
        usage = f"/{command.name} {command.takes}"
        yield f"  {usage:15} {command.about}"


def _debrief_steps(rules: Rules, debrief: Debrief) -> Iterator[str]:
    more = "\n(/debrief goes on.)"
    yield "\n".join(verdicts.guesses_needed(debrief)) + (more if debrief.answers else "")
    for turn, answer in enumerate(debrief.answers, 1):
        above = show_rows(debrief.rows[:turn], rules)
        yield "\n".join([*above, verdicts.question(debrief.rows[turn].code)])
        yield with_marks(answer.text, rules) + (more if turn < len(debrief.answers) else "")
