"""The table of commands, as both front ends read it."""

import pytest

from mastermind_client.plan import Plan
from mastermind_client.session import commands
from mastermind_client.session.commands import is_open
from mastermind_shared import MastermindError
from tests.client.flows import (
    RACER,
    hearing,
    leave_for_good,
    open_to,
    running,
    type_in,
)
from tests.client.states import race


async def test_what_is_open_through_a_match(url):
    async with running(Plan("duel", "setter", url, games=2)) as ann:
        await ann.reach(lambda: ann.game.waiting)
        assert open_to(ann) == {"link"} and not ann.way_to_forfeit
        async with running(Plan("duel", "breaker", url)) as bob, running(Plan("watch", server=url)) as cy:
            await ann.reach(lambda: ann.game.state and bob.game.state)
            assert (open_to(ann), open_to(bob)) == (
                {"secret", "resign", "elsewhere"},
                {"resign", "elsewhere"},
            )
            ann.play("1234")
            assert not ann.can_play
            await bob.reach(lambda: bob.can_play and cy.game.state)
            assert open_to(cy) == set()
            with pytest.raises(MastermindError, match="only for games against the computer"):
                commands.read(bob, "/hint")
            bob.play("1234")
            await bob.reach(lambda: bob.can_go_on and is_open(cy, "review"))
            assert open_to(bob) - {"elsewhere"} == open_to(cy) == {"secret", "review", "again", "figures"}
            await leave_for_good(bob)
            await ann.reach(lambda: ann.seat.need == "rematch" and not ann.can_rematch)
            assert "challenge" in open_to(ann)
            ann.go_on()
            await ann.reach(lambda: ann.game.waiting)


@pytest.mark.parametrize(
    ("phase", "orders_open"),
    [
        ("gathering", {"start", "terms", "rules", "rounds", "clock", "lock", "remove"}),
        ("racing", {"stop", "finish", "lock", "remove"}),
        ("between", {"start", "finish", "lock", "remove"}),
        ("over", {"start", "terms", "rules", "rounds", "clock", "remove", "lock", "dismiss"}),
    ],
)
def test_only_the_host_has_orders_and_each_in_its_phase(phase, orders_open):
    assert open_to(hearing(race(phase, 2))) == orders_open | {"standings", "link"}
    assert open_to(hearing(race(phase, 2, you=0))) == {"standings", "link"}


@pytest.mark.parametrize("typed", ["/stop", "/finish", "/remove ann"])
@pytest.mark.parametrize(
    ("interactive", "answers", "is_sent"),
    [(True, ["y"], True), (True, ["n"], False), (True, [None], False), (False, [], True)],
)
async def test_a_person_is_asked_before_what_cannot_be_undone_and_a_pipe_is_not(
    script, typed, interactive, answers, is_sent
):
    script(race("racing", 2))
    async with running(RACER) as host:
        await host.reach(lambda: host.game.race)
        host.ui.interactive = interactive
        await type_in(host, typed, *answers)
        assert (host.seat.sending, len(host.ui.questions)) == (is_sent, len(answers))


async def test_an_order_whose_round_has_passed_while_it_was_asked_about_is_dropped(script):
    async def slowly():
        host.seat._link.hear(race("racing", 2, round=3))
        return "y"

    script(race("racing", 2))
    async with running(RACER) as host:
        await host.reach(lambda: host.game.race)
        with pytest.raises(MastermindError, match="moved on"):
            await type_in(host, "/stop", slowly)
        assert not host.seat.sending


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("/", "no such command"),
        ("/xyzzy", "no such command"),
        ("/STOP now", "takes nothing"),
        ("/hint", "in a race"),
    ],
)
def test_a_command_that_cannot_be_taken_says_why(typed, says):
    with pytest.raises(MastermindError, match=says):
        commands.read(hearing(race("racing", 2)), typed)
