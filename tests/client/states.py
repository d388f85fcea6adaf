"""States as a server would send them."""

from mastermind_shared import Row, Rules, mark
from mastermind_shared.commitment import commitment
from mastermind_shared.protocol import MatchStatus, Player, Players, State

CLASSIC = Rules.of()
ANN, BOB = Player("Ann", 0, True, False), Player("Bob", 0, True, False)


def state(*guesses, role="breaker", secret="3632", rules=CLASSIC, setter=ANN, breaker=BOB, **more):
    """Ann sets and Bob breaks. The game is over once the secret is guessed."""
    over = secret in guesses
    fields = {
        "game": "g1",
        "phase": "over" if over else "guessing" if secret else "setting",
        "rows": tuple(Row(code, *mark(secret, code)) for code in guesses),
        "match": MatchStatus(1, 1, over, "breaker" if over else None),
        "commitment": secret and commitment("salt", secret),
        "secret": secret if over or role == "setter" else None,
        "salt": "salt" if over else None,
        "outcome": "broken" if over else None,
    }
    return State(role=role, rules=rules, players=Players(setter, breaker), **fields | more)
