"""Who learns what about a code that can still earn points."""

import json

import pytest

from mastermind_server.core.contests.challenges.standings import REMEMBERED
from mastermind_server.storage.names import remove_name
from mastermind_shared.commitment import commitment
from tests.support.challenges import DAY, HOUR, SETTER, attempt, finish, open_one, results
from tests.support.racing import HUGE, WRONG, lines


@pytest.fixture
def world(dated_world):
    return dated_world


@pytest.fixture
def id(world):
    return open_one(world, days=1, rules={"turns": 2})["challenge"]


def marks(standings):
    return {line["name"]: (line["guesses"], line["marks"]) for line in standings["lines"]}


def afters(standings):
    return {line["name"]: line["after"] for line in standings["lines"] if "after" in line}


def test_the_setter_and_whoever_broke_it_see_everything(world, id):
    done = finish(attempt(world, "Bob", id), 2)
    assert done.state["secret"] == "1234"
    for token in SETTER, done.token:
        seen = results(world, id, token=token)
        assert commitment(seen["salt"], seen["secret"]) == done.state["commitment"]
        assert (seen["lines"][0]["codes"], seen["lines"][0]["marks"]) == (["6666", "1234"], [[0, 0], [4, 0]])


@pytest.mark.parametrize("way", ["resign", "run out of turns"])
def test_someone_who_failed_learns_the_secret_only_once_it_has_settled(world, id, way):
    finish(attempt(world, "Bob", id), 1)
    failed = attempt(world, "Cy", id)
    failed.move("guess", turn=1, code="1111")
    failed.move("resign") if way == "resign" else failed.move("guess", turn=2, code="5555")
    world.clock.advance(DAY + HOUR - 1)
    back = world.resume(failed)
    assert back.ask("results", challenge=id, token=failed.token)["settles_in"] == 1
    sent = json.dumps(failed.inbox + back.inbox)
    assert back.state["phase"] == "over" and not any(word in sent for word in ('"1234"', "secret", "salt"))
    world.clock.advance(1)
    for message in world.resume(failed).state, results(world, id):
        assert commitment(message["salt"], message["secret"]) == failed.state["commitment"]
        assert "settles_in" not in message


def test_everyone_else_sees_only_how_many_guesses_were_made(world, id):
    finish(attempt(world, "Bob", id), 2)
    elsewhere = finish(attempt(world, "Di", open_one(world, "b" * 32)["challenge"]), 1)
    for token in None, elsewhere.token, "b" * 32, "c" * 32:
        seen = results(world, id, token=token, name="Bob")
        assert marks(seen) == {"Bob": (2, [])} and seen["you"] == seen["lines"][0]
        assert not any(word in json.dumps(seen) for word in ("codes", "secret", "salt"))


def test_a_token_sees_its_own_marks_and_no_others_whatever_name_it_gives(world, id):
    finish(attempt(world, "Bob", id), 2)
    busy = attempt(world, "Cy", id)
    busy.move("guess", turn=1, code="1243")
    seen = results(world, id, token=busy.token)
    assert marks(seen) == {"Bob": (2, []), "Cy": (1, [[2, 2]])} and seen["you"]["marks"] == [[2, 2]]
    assert results(world, id, token=busy.token, name="Bob")["you"]["marks"] == []
    assert world.client().ask("watch", game=busy.state["game"])["code"] == "unknown_game"
    assert world.client().ask("list")["games"] == world.outbox() == []


def test_a_second_try_from_one_device_shows(world, id):
    spare = finish(attempt(world, "zz", id), 0)
    other_code = attempt(world, "Di")
    attempt(world, "Dan", id, after=spare.token)
    attempt(world, "Not Ann", id, after=SETTER)
    attempt(world, "Eve", id, after=other_code.token)
    attempt(world, "Fay", id, after="f" * 32)
    world.restart()
    seen = results(world, id, name="dan")
    assert afters(seen) == {"Dan": "zz", "Not Ann": "Ann"} and seen["you"]["after"] == "zz"
    assert seen["players"] == 5


def test_a_removed_name_is_gone_from_other_lines_too(world):
    attempt(world, "Dan", after=attempt(world, "Rude").token)
    assert afters(results(world)) == {"Dan": "Rude"}
    remove_name(world.path, "Rude", "")
    world.clock.advance(REMEMBERED)
    assert "Rude" not in json.dumps(results(world))


def test_a_programs_marks_in_a_race_are_its_own_until_the_round_ends(world):
    ann = world.enter("Ann", rules=HUGE)
    bot, screen = world.enter("Bot", can_host=False), world.enter(playing=False)
    ann.order("start")
    own = {}
    for name, player in ("Ann", ann), ("Bot", bot):
        marked = player.move("guess", turn=1, code=WRONG)
        own[name] = name, 1, [[marked["exact"], marked["misplaced"]]]
    for listener in ann, screen:
        assert lines(listener, "name", "guesses", "marks") == [own["Ann"], ("Bot", 1, [])]
    assert lines(bot, "name", "guesses", "marks") == [own["Ann"], own["Bot"]]
    assert bot.race["you"]["marks"] == own["Bot"][2]
    ann.order("stop")
    assert lines(screen, "name", "guesses", "marks") == [own["Ann"], own["Bot"]]
