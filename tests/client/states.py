"""States as a server would send them."""

from mastermind_client.incoming import Twins
from mastermind_shared import Row, Rules, mark
from mastermind_shared.commitment import commitment
from mastermind_shared.game import other
from mastermind_shared.protocol import EachRole, Line, MatchStatus, Player, Players, RaceState, State, Tally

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
        "points": 13 - len(guesses) if over and more.get("race") else None,
    }
    return State(role=role, rules=rules, players=Players(setter, breaker), **fields | more)


NAMES = [
    "Bob",
    "Ann",
    "Zoë",
    "Maximiliane von Hohenzollern",
    "李明",
    "[b]Cy[/]",
    "Di",
    "Edwin",
    "Fatima",
    "Gus",
]
GUESSES = "1122", "1344", "3526", "1462", "3632"


def race(phase, players, you=None, **more):
    """Round 2 of 3, or the last. The listener is the entrant at index `you`, or else a screen that hosts."""
    lines = []
    for index in range(players):
        played = (
            GUESSES[: 5 - index % 5]
            if phase == "racing"
            else GUESSES[index % 3 == 0 :][: 5 - (index % 7 == 6)]
        )
        played = () if phase == "gathering" else played
        broke = "3632" in played
        points = max(0, 17 - index // 4) * bool(played)
        lines.append(
            Line(
                entrant=f"e{index}",
                name=NAMES[index % 10] + f" {index // 10 + 1}" * (index >= 10),
                place=index + 1 if played else 1,
                points=points,
                seconds=(40 + 3.7 * index) * bool(points),
                connected=index != 7,
                status="broken"
                if broke
                else {"gathering": "waiting", "racing": "guessing"}.get(phase, "out"),
                guesses=len(played),
                marks=tuple(tuple(mark("3632", code)) for code in played),
                took=20.0 + index if broke else None,
                codes=played if phase in ("between", "over") else None,
                round_points=13 - len(played) if broke else None,
                unplaced=not played,
            )
        )
    broke = [line for line in lines if line.round_points and phase != "racing"]
    fields = {
        "round": {"gathering": 0, "over": 3}.get(phase, 2),
        "hosting": you is None,
        "opener": you is None,
        "host": "Wall",
        "ranked": players,
        "round_winner": max(broke, key=lambda line: line.round_points, default=None),
        "finished": sum(line.status in ("broken", "out") for line in lines),
        "standings": tuple(lines[: 100 if you is None else 10]),
        "you": None if you is None else lines[you],
        "seconds_left": 102 if phase == "racing" else None,
        "secret": "3632" if phase in ("between", "over") else None,
    }
    return RaceState("r1", CLASSIC, 3, 180, phase, players=players, room="lunch", **fields | more)


def twins(own, theirs, *, to_draw=None, result=None, won=(0, 0), secrets=("3632", "1256"), **more):
    """Bob, head to head against Ann, with his own guesses and hers. `won` is his count, and then hers."""
    games = []
    for guesses, role, secret in (own, "breaker", secrets[0]), (theirs, "setter", secrets[1]):
        order = (
            1 if role == "breaker" else -1
        )  # Each pair of figures is the setter's, and then the breaker's.
        needed = [len(each) * (code in each) for each, code in ((theirs, secrets[1]), (own, secrets[0]))]
        winner = result and {"Bob": role, "Ann": other(role), "draw": "draw"}[result]
        tally = Tally(
            "g1",
            2,
            sum(map(bool, needed)),
            EachRole(*needed[::order]),
            EachRole(*won[::-order]),
            0,
            to_draw,
            winner,
        )
        ids = ("g1", "g2")[::order]
        setter, breaker = (ANN, BOB)[::order]
        match = MatchStatus(int(ids[0][1]), 2, over=bool(result))
        fields = {"game": ids[0], "twin": ids[1], "match": match, "tally": tally} | more
        games.append(state(*guesses, role=role, secret=secret, setter=setter, breaker=breaker, **fields))
    return Twins(*games)
