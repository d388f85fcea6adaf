"""Steps that the tests of races on a `World` share."""

HOUR = 3600
HUGE = {"pegs": 8, "symbols": "1234567890"}  # so that no guess wins by luck
WRONG = "00000000"


def secret(world, room=""):
    return world.engine.races.by_room[room].race.secret


def break_it(player, misses=0):
    for turn, code in enumerate([WRONG] * misses + [secret(player.world)], 1):
        player.move("guess", turn=turn, code=code)


def lines(client, *keys):
    client.world.clock.advance(0.6)
    return [tuple(line[key] for key in keys) for line in client.race["standings"]]


def types(client, count):
    return [message["type"] for message in client.inbox[-count:]]
