"""Words what both front ends say about a challenge or a daily code."""

import datetime
from collections.abc import Iterator
from urllib.parse import urlencode

from mastermind_shared import Marks, Row, Rules
from mastermind_shared.address import page_url, short_address
from mastermind_shared.command import can_print, shell_join
from mastermind_shared.protocol import ChallengeLine, Standings, Week, WeekLine
from mastermind_shared.text import plural, printable

from ..plan import Plan
from ..storage.seats import Saved
from .names import isolated
from .races import ordinal
from .words import day, rules_name

HOSTING = "You are the host, so others can play only while this runs. All of it is saved for next time."
WEEKDAYS = "Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"


def title(standings: Standings) -> str:
    if not standings.date:
        return f"{standings.by}'s challenge"
    return f"Today's code, {day(standings.date)}" if standings.open else f"The code of {day(standings.date)}"


def _in_room(room: str | None) -> str:
    return f", in room {printable(room)}" if room else ""


def title_and_room(standings: Standings) -> str:
    return title(standings) + _in_room(standings.room)


def todays_code(room: str) -> str:
    return f"Today's code, in room {printable(room)}" if room else "Today's code, for everyone"


def remembered(saved: Saved) -> str:
    """Describes a try, or a challenge that was set, from its seat alone."""
    when = day(datetime.date.fromtimestamp(saved.played))
    if saved.plan.kind == "opener":
        return f"The challenge that you set on {when}"
    room = _in_room(saved.plan.room)
    what = f"The code of {day(saved.date)}{room}" if saved.date else f"The challenge that you tried on {when}"
    if not saved.date and saved.opponent:
        what += f", from {printable(saved.opponent)}"
    return what if saved.out else f"{what}: unfinished"


def time_left(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    if minutes < 90:
        return plural(minutes, "minute")
    return plural(round(minutes / 60), "hour") if minutes < 48 * 60 else plural(round(minutes / 1440), "day")


def status(standings: Standings) -> str:
    """Says how many have played, and how long there is left."""
    # Once it has settled, a try that is unfinished changes nothing.
    guessing = 0 if standings.has_settled else standings.players - standings.finished
    left = standings.seconds_left
    played = plural(standings.players, "player") + (f", {guessing:,} still guessing." if guessing else ".")
    if left is None:
        return f"{played} It has closed."
    what = "The next code comes" if standings.date else "It closes"
    return f"{played if standings.players else 'Nobody has tried it yet.'} {what} in {time_left(left)}."


def outcome(line: ChallengeLine) -> str:
    guesses = plural(line.guesses, "guess")
    if line.status != "broken":
        return f"is still guessing, after {guesses}" if line.status == "guessing" else "did not break it"
    earned = f"{plural(line.points, 'point')}" if line.points else "too late for points"
    return f"broke it in {guesses}: {earned}"


def result(line: ChallengeLine, standings: Standings) -> str:
    """Says how someone did, by name, since several people may share a device."""
    if line.status == "guessing" and standings.has_settled:
        return f"{line.name} did not finish in time."
    place = f", {ordinal(line.place)} of {standings.players:,}" if line.place else ""
    return f"{line.name} {outcome(line)}{place}."


def when_revealed(standings: Standings) -> str:
    """Tells someone who did not break the code when they will see it."""
    return f"You can see the secret in {time_left(standings.settles_in or 0)}, once nobody can score with it."


def revealed(standings: Standings, name: str) -> str:
    which = f"The code of {day(standings.date)}" if standings.date else f"The code of {title(standings)}"
    return f"{which}, which {name} did not break, was {standings.secret}."


def after(line: ChallengeLine) -> str:
    return f"after {line.after}, on one device" if line.after else ""


def withheld(line: ChallengeLine) -> str:
    """Says how a try went, where its marks are not for this listener to see."""
    if line.guesses <= len(line.marks):
        return ""
    return "not broken" if line.status == "out" else plural(line.guesses, "guess")


def rows_of(line: ChallengeLine) -> list[Row]:
    return [Row(code, *marks) for code, marks in zip(line.codes or (), line.marks, strict=False)]


def marks(given: tuple[int, int], rules: Rules) -> str:
    """Returns one row's marks, in signs that differ by shape and take the colour of the text around them."""
    dots = Marks(*given).dots().ljust(rules.pegs, "·")
    return dots if can_print("●○·") else dots.translate(str.maketrans("●○·", "XO."))


def shared_result(standings: Standings, line: ChallengeLine, link: str) -> str:
    """Returns a few lines to paste into a chat. They hold no code."""
    what = (
        f"the code of {day(standings.date)}{_in_room(standings.room)}" if standings.date else title(standings)
    )
    rows = [marks(each, standings.rules) for each in line.marks]
    return "\n".join([f"Mastermind, {what}", f"{line.name} {outcome(line)}", *rows, link])


def link(plan: Plan, url: str) -> str:
    query = {"challenge": plan.challenge} if plan.challenge else {"daily": plan.room}
    date = f"&date={plan.date}" if plan.date and not plan.challenge else ""
    return f"{page_url(url)}?{urlencode(query).removesuffix('=')}{date}"


def command(plan: Plan, url: str, *, name: str = "") -> str:
    what = ["--challenge", plan.challenge] if plan.challenge else [f"--daily={plan.room}".removesuffix("=")]
    return shell_join(
        ["mastermind-client", *what, *([f"--name={name}"] if name else []), "--server", short_address(url)]
    )


def shown(standings: Standings, most: int | None = None) -> list[ChallengeLine]:
    """Returns the leaders, and then the listener."""
    lines = list(standings.lines[:most])
    return [*lines, standings.you] if standings.you and standings.you not in lines else lines


def rank(line: ChallengeLine | WeekLine) -> str:
    return f"{ordinal(line.place) if line.place else '-':>5}"


def table(standings: Standings, most: int) -> Iterator[str]:
    for line in (lines := shown(standings, most)):
        score = "guessing" if line.status == "guessing" else plural(line.points, "point")
        rows = " ".join(marks(each, standings.rules) for each in line.marks)
        aside = f"({after(line)})" if line.after else ""
        yield "  ".join(
            filter(None, [rank(line), f"{isolated(line.name)}: {score}", withheld(line) or rows, aside])
        )
    if (more := standings.players - len(lines)) > 0:
        yield f"       and {more:,} more"


def weeks(standings: Standings) -> Iterator[tuple[str, Week]]:
    """Yields the title and the table of each week that has any lines."""
    now = "This week", "Last week"
    for name, week in zip(now, (standings.week, standings.last_week), strict=True):
        if week and week.lines:
            yield name if standings.open else f"The week from {day(week.monday)}", week


def week_table(week: Week, most: int) -> Iterator[tuple[str, str]]:
    """Yields a heading and each line: its figures, and then its name, whose width can be anything."""
    yield f"       {' '.join(WEEKDAYS)}  Best 5", ""
    for line in dict.fromkeys([*week.lines[:most], *filter(None, [week.you])]):
        days = " ".join(f"{'-' if points is None else points:>2}" for points in line.days)
        yield f"{rank(line)}  {days}  {line.points:>6}", line.name


def names_in(standings: Standings) -> list[str]:
    """Returns the names in this week's and last week's tables."""
    return [line.name for _, week in weeks(standings) for line in week.lines]


def last_winner(standings: Standings) -> str:
    best = [line for line in standings.last_week.lines if line.place == 1] if standings.last_week else []
    if not best or not standings.open:
        return ""
    names = " and ".join(line.name for line in best) if len(best) < 4 else f"{len(best)} players"
    return f"{names} won last week, with {plural(best[0].points, 'point')}."


def in_full(standings: Standings, most: int) -> Iterator[str]:
    yield f"{title_and_room(standings)} ({rules_name(standings.rules)})"
    yield status(standings)
    yield from table(standings, most)
    for name, week in weeks(standings):
        yield f"{name}:"
        yield from (f"{figures}  {who}".rstrip() for figures, who in week_table(week, most))
    if winner := last_winner(standings):
        yield winner
