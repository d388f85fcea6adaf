"""Two people head to head on a `World`."""

CODES = {"Ann": "1234", "Bob": "5566"}
MISS = "1111"


def game_of(player, role):
    """The latest state of the game in which this player has that role."""
    return next(each for each in reversed(player.inbox) if each.get("role") == role and "game" in each)


def move(player, role, kind, **fields):
    return player.ask(kind, game=game_of(player, role)["game"], **fields)


def hide_codes(ann, bob):
    move(ann, "setter", "secret", code=CODES["Ann"])
    move(bob, "setter", "secret", code=CODES["Bob"])


def rivals(world, hide=True, **wish):
    ann = world.join("both", name="Ann", **wish)
    bob = world.join("both", name="Bob", room=wish.get("room"))
    if hide:
        hide_codes(ann, bob)
    return ann, bob


def break_in(player, guesses):
    secret = CODES[game_of(player, "breaker")["players"]["setter"]["name"]]
    for turn, code in enumerate([MISS] * (guesses - 1) + [secret], 1):
        move(player, "breaker", "guess", turn=turn, code=code)
