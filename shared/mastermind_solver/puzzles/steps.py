"""Turns the deductions of a proof into the steps that a person is shown."""

from collections.abc import Iterator, Sequence

from ..phrases import listed
from ..results import Fact, Step, StepKind
from .claims import NOTHING, Claims, Known
from .deductions import AllFound, Deduction, Suppose, apply_all, clash_in
from .reasons import Reasons

_KIND_BY_ROWS_CITED: dict[int, StepKind] = {0: "count", 1: "row", 2: "pair"}


def steps_for(claims: Claims, deductions: Sequence[Deduction]) -> tuple[Step, ...]:
    reasons = Reasons(claims)
    known = claims.start
    steps = []
    for deduction in deductions:
        if isinstance(deduction, Suppose):
            steps.append(_supposing_step(reasons, deduction, known))
        else:
            steps.append(_direct_step(reasons, deduction, known))
        known = apply_all(claims, [deduction], known)
    return tuple(steps)


def _direct_step(reasons: Reasons, deduction: Deduction, known: Known) -> Step:
    news = deduction.news(reasons.claims, known)
    cites = tuple(sorted(tally.row for tally in deduction.tallies))
    return Step(
        kind=_KIND_BY_ROWS_CITED[len(cites)],
        cites=cites,
        facts=tuple(_facts(reasons.claims, known, news)),
        text=reasons.why(deduction, known, news),
        look=_where_to_look(reasons, deduction),
    )


def _supposing_step(reasons: Reasons, supposition: Suppose, known: Known) -> Step:
    claims = reasons.claims
    opening = f"Suppose that {reasons.said(supposition.supposed)}."
    chain = [opening + reasons.leftovers(known, supposition.supposed)]
    rows = set[int]()

    imagined = claims.learn(known, supposition.supposed)
    for link in supposition.chain:
        news = link.news(claims, imagined)
        if news != NOTHING:
            chain.append(reasons.why(link, imagined, news))
            rows.update(tally.row for tally in link.tallies)
            imagined = claims.learn(imagined, news)

    clash = clash_in(claims, supposition.tallies, imagined)
    assert clash is not None
    if clash.tally:
        rows.add(clash.tally.row)
    chain.append(f"But then {reasons.what_clashes(clash, imagined)}.")

    conclusion = supposition.news(claims, known)
    chain.append(f"So {reasons.said(conclusion)}.{reasons.leftovers(known, conclusion)}")
    cites = tuple(sorted(rows))
    noun = "row" if len(cites) == 1 else "rows"
    where = f" in {noun} {listed(cites)}" if cites else ""
    return Step(
        kind="suppose",
        cites=cites,
        facts=tuple(_facts(claims, known, conclusion)),
        text=" ".join(chain),
        look=f"{opening} What goes wrong{where}?",
        chain=tuple(chain),
    )


def _facts(claims: Claims, before: Known, news: Known) -> Iterator[Fact]:
    """Yields all that is known of each place and each symbol that the news tells more of."""
    after = claims.learn(before, news)
    changed = after.decided & ~before.decided
    for place in claims.places:
        if changed & claims.in_place[place]:
            yield Fact(place=place + 1, symbols=claims.possible(after, place))
    for index, symbol in enumerate(claims.rules.symbols):
        if changed & claims.copies[index]:
            yield Fact(symbol=symbol, min=claims.least(after, index), max=claims.most(after, index))


def _where_to_look(reasons: Reasons, deduction: Deduction) -> str:
    """Says where to look, without saying what is there."""
    match deduction.tallies:
        case [] if isinstance(deduction, AllFound):
            return "Count the pegs that you know are in the secret."
        case []:
            return f"Think about {reasons.names[deduction.symbol]}. How many can there be, and where?"
        case [tally]:
            what = "are in the right place" if tally.of_places else "are in the secret at all"
            return f"Look at row {tally.row}. How many of its pegs {what}, and which can they be?"
    rows = listed(sorted(tally.row for tally in deduction.tallies))
    if isinstance(deduction, AllFound):
        return f"Add up the marks of rows {rows}."
    alike = "in the same place" if deduction.tallies[0].of_places else "in common"
    return f"Compare rows {rows}. Which pegs do they have {alike}?"
