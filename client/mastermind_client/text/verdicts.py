"""Words the coach's verdicts, and the figures behind them."""

from collections.abc import Collection

from mastermind_solver.results import Debrief, ReviewedRow

from .histogram import histogram

VERDICTS = {"best": "the best guess", "good": "a good guess", "weak": "a weak guess", "mistake": "a mistake"}


def verdict(row: ReviewedRow, number: int, hints: Collection[int] = ()) -> str:
    if number in hints:
        return "the coach's hint"
    return "as good as any found" if row.verdict == "best" and not row.proven else VERDICTS[row.verdict]


def better(row: ReviewedRow) -> str:
    return "even better" if row.verdict == "good" else "better"


def cost(row: ReviewedRow) -> str:
    amount = f"{row.lost:.2f}" if row.lost >= 0.005 else "under 0.01"
    return f"{'' if row.proven else 'about '}{amount}"


def honour(names: list[str]) -> str:
    if len(names) > 3:
        return f"Best reasoning: {', '.join(names[:2])} and {len(names) - 2} more"
    return f"Best reasoning: {', '.join(names)}" if names else ""


def guesses_needed(debrief: Debrief) -> list[str]:
    bars = {str(guesses): count for guesses, count in enumerate(debrief.counts, 1)}
    lines = ["How many guesses did the room need?", *histogram(bars, unbroken=debrief.unbroken)]
    if average := debrief.average:
        lines.append(f"Those who broke it took {average:g} guess{'' if average == 1 else 'es'} on average.")
    return lines


def question(code: str) -> str:
    return f"Knowing only these rows, they guessed {code}.\nCould this be the secret?"
