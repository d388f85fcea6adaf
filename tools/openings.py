"""Writes the solver's table of the classic game's first positions: python -m tools.openings."""

import json
from collections.abc import Iterator

from mastermind_shared import Row, Rules
from mastermind_solver.openings import COLOURS, DEPTH, FILE, position
from mastermind_solver.search import Search
from mastermind_solver.space import space_of
from mastermind_solver.symmetry import Symmetry

RULES = Rules.of(symbols=COLOURS)
QUICK = 12  # codes; a position with no more is searched in a moment


def positions() -> Iterator[tuple[Row, ...]]:
    """Yields one of each kind of position that is worth a line, written as its key has it."""
    space = space_of(RULES)
    seen = set[str]()
    level: list[tuple[Row, ...]] = [()]
    yield ()
    for _ in range(DEPTH):
        parents = level
        level = []
        for earlier in parents:
            secrets = space.possible(earlier)
            for guess in Symmetry.of(space, (space.number(row.code) for row in earlier)).lowest(space):
                for part in space.split(guess, secrets):
                    rows = *earlier, space.row(space.text(guess), part[0])
                    key = position(RULES, rows).key
                    as_keyed = key.startswith("".join(row.code for row in rows))
                    if as_keyed and key not in seen and rows[-1] not in earlier:
                        seen.add(key)
                        level.append(rows)
                        if len(part) > QUICK:
                            yield rows


def table() -> dict[str, tuple[int, str]]:
    space = space_of(RULES)
    found = {}
    for rows in positions():
        symmetry = Symmetry.of(space, (space.number(row.code) for row in rows))
        optimum = Search(space).best(space.possible(rows), symmetry)
        found[position(RULES, rows).key] = optimum.total, space.text(optimum.guess)
    return found


if __name__ == "__main__":
    FILE.write_text(json.dumps(table(), separators=(",", ":")) + "\n", encoding="ascii")
