"""Steps that the tests of challenges on a `World` share."""

from datetime import datetime

HOUR, DAY = 3600, 86400
SETTER = "a" * 32
# These rules need no zone files.
BERLIN, LOS_ANGELES, TOKYO = "CET-1CEST,M3.5.0,M10.5.0/3", "PST8PDT,M3.2.0,M11.1.0", "JST-9"


def at(when):
    return datetime.fromisoformat(when).timestamp()


def wait_until(world, when):
    world.clock.advance(at(when) - world.clock.now)


def open_one(world, token=SETTER, name="Ann", **terms):
    return world.client().ask("challenge", token=token, name=name, **{"code": "1234"} | terms)


def attempt(world, name, challenge=None, **more):
    client = world.client()
    client.ask("attempt", name=name, **({"challenge": challenge} if challenge else {"daily": True}) | more)
    return client


def finish(client, guesses):
    """Breaks the code in this many guesses, or resigns for none."""
    if not guesses:
        client.move("resign")
        return client
    secret = client.world.store.load(client.place.table).game.secret
    for turn in range(1, guesses + 1):
        wrong = "6665" if secret == "6666" else "6666"
        client.move("guess", turn=turn, code=secret if turn == guesses else wrong)
    return client


def results(world, challenge=None, **more):
    return world.client().ask(
        "results", **({"challenge": challenge} if challenge else {"daily": True}) | more
    )


def table(lines):
    return [(line.get("place"), line["name"], line["points"]) for line in lines]


def refusal(client):
    return client.inbox[-1].get("code")
