"""Draws a challenge's standings, its weeks, and what there is to hand out."""

from rich.text import Text
from textual.geometry import Size

from mastermind_shared.protocol import ChallengeLine, Standings
from mastermind_shared.qr import qr_lines
from mastermind_shared.text import plural

from ...session.challenge import Visit
from ...text import challenges, invitations
from ..widgets.drawing import BRIGHT, FAINT, GOLD, GOOD, HIDDEN_ROW, Block, pegs
from ..widgets.layout import beside, fit, joined, paragraphs, shortened

NAME_WIDTH = 12
TABLES_WIDTH = 46  # that the tables need beside a QR code


def headline(visit: Visit, secret_shown: bool) -> Text:
    standings = visit.standings
    own = Text(challenges.result(standings.you, standings), f"bold {GOOD}") if standings.you else ""
    secret = standings.secret if secret_shown else None
    return paragraphs(
        own,
        Text("\n".join(visit.news), GOLD),
        challenges.status(standings),
        challenges.last_winner(standings),
        Text.assemble("The secret is ", pegs(secret, standings.rules)) if secret else "",
        between="\n",
    )


def _line(line: ChallengeLine, standings: Standings, width: int) -> Block:
    """Draws one player's place and marks, over as many lines as that takes."""
    score = "..." if line.status == "guessing" else str(line.points)
    name = shortened(line.name, NAME_WIDTH, among=(each.name for each in standings.lines))
    start = Text.assemble(challenges.rank(line), " ", fit(name, NAME_WIDTH), f" {score:>3}  ")
    start.stylize(f"bold {GOLD}" if line == standings.you else "")
    room = width - start.cell_len
    if count := challenges.withheld(line):
        bar = HIDDEN_ROW * min(line.guesses, room - len(count) - 1)
        parts = [Text.assemble((bar, GOOD if line.status == "broken" else FAINT), " ", (count, FAINT))]
    else:
        rows = [challenges.marks(each, standings.rules) for each in line.marks] or [""]
        across = max(1, (room + 1) // (standings.rules.pegs + 1))
        parts = [
            Text(" ".join(rows[first : first + across]), BRIGHT) for first in range(0, len(rows), across)
        ]
    block = beside([start], parts, gap=0)
    if line.after:
        block.append(Text(f"      {challenges.after(line)}", FAINT))
    return block


def tables(standings: Standings, width: int, most: int | None) -> Text:
    shown = challenges.shown(standings, most)
    lines = [text for line in shown for text in _line(line, standings, width)]
    if (more := standings.players - len(shown)) > 0:
        lines.append(Text(f"      and {plural(more, 'other')}", FAINT))
    parts = [joined(lines)]
    for name, week in challenges.weeks(standings):
        (days, _), *rest = challenges.week_table(week, most or len(week.lines))
        own = week.you and week.you.name
        names = [who for _, who in rest]
        room = max(1, width - len(days) - 2)
        lines = [
            Text(f"{figures}  {shortened(who, room, names)}", f"bold {GOLD}" if who == own else "")
            for figures, who in rest
        ]
        parts.append(joined([Text(name, "bold"), Text(days, FAINT), *lines]))
    return paragraphs(*parts)


def handout(visit: Visit, room: Size) -> Text:
    """Returns the result to share or, for someone with none, the invitation's QR code if it fits."""
    if visit.shared_result:
        without_link = visit.shared_result.rpartition("\n")[0]  # That has the whole width, under the tables.
        return paragraphs(Text("\nTo share (c copies it)", FAINT), without_link, between="\n")
    qr = qr_lines(visit.link)
    fits = len(qr) <= room.height and len(qr[0]) + TABLES_WIDTH <= room.width
    return Text("\n".join(qr), "#000000 on #ffffff") if fits and visit.standings.open else Text()


def ways(visit: Visit) -> Text:
    if visit.shared_result or not visit.standings.open:
        link = visit.shared_result.rpartition("\n")[2]
        return paragraphs(link, Text(challenges.HOSTING if visit.plan.serve else "", FAINT), between="\n")
    caveat = challenges.HOSTING if visit.plan.serve else invitations.caveat(visit.public_url, hosting=False)
    return paragraphs(
        Text.assemble(("Open ", FAINT), (visit.link, BRIGHT)), Text(caveat, FAINT), between="\n"
    )
