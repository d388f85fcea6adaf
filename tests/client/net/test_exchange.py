"""What is sent, and sent again, with no socket."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from mastermind_client.net.exchange import Exchange, Refused, answers
from mastermind_shared import protocol as p
from tests.cases import each_case
from tests.client.states import race, state, twins

URL, TOKEN = "ws://here:1/ws", "a" * 32


@each_case("resend")
def test_what_answers_a_request(case):
    message, request = convert(case["message"], p.ServerMessage), convert(case["request"], p.ClientMessage)
    assert answers(message, request) == case["answers"]


@pytest.fixture
def seated():
    exchange = Exchange(URL, p.Play("breaker", redirect=True))
    assert exchange.start_again() == [p.Play("breaker", redirect=True, id=0)]
    assert exchange.receive(p.Seated(TOKEN, grace=120)) == exchange.receive(state()) == []
    return exchange


def test_a_new_connection_resumes_and_then_sends_only_what_did_not_arrive(seated):
    assert seated.send(p.Guess("g1", 1, "1122")) == [p.Guess("g1", 1, "1122", id=1)]
    assert seated.start_again() == [p.Resume(TOKEN, id=0)]
    assert seated.send(p.Resign("g1")) == []
    assert seated.receive(state("1122")) == [p.Resign("g1", id=2)]
    assert seated.receive(state("1122")) == []


def test_a_move_is_retried_until_it_is_answered(seated):
    sent = seated.send(p.Guess("g1", 1, "1122"))
    seated.receive(p.Error("storage", "", 1))
    assert seated.retry(1) == sent
    seated.receive(p.Marked("g1", 1, "1122", 0, 0))
    assert seated.retry(1) == seated.unanswered == []


def test_a_refused_greeting_ends_it_unless_it_is_worth_retrying(seated):
    seated.receive(p.Error("too_fast", "", 0))
    assert seated.retry(0) == [p.Resume(TOKEN, id=0)]
    with pytest.raises(Refused):
        seated.receive(p.Error("unknown_token", "", 0))


def test_nobody_is_moved_once_seated(seated):
    assert not seated.follow(p.Redirect("ws://there:1/ws")) and not seated.turn_back() and seated.url == URL


def test_an_order_is_sent_again_until_the_race_shows_it_obeyed():
    racing, between = race("racing", 3), race("between", 3)
    for order, before, after in [
        (p.Start("r1", 3), between, replace(racing, round=3)),
        (p.Start("r1", 4), race("over", 3), replace(racing, race="r2", round=1)),
        (p.Stop("r1", 2), racing, between),
        (p.Remove("r1", "e2"), racing, race("racing", 2)),
    ]:
        exchange = Exchange(URL, p.Resume("a" * 32))
        exchange.send(order)
        assert exchange.receive(before) == [replace(order, id=1)]
        exchange.start_again()
        assert exchange.receive(after) == exchange.unanswered == []


def test_head_to_head_a_move_is_answered_only_by_its_own_game(seated):
    (guess,) = seated.send(p.Guess("g1", 1, "1122"))
    seated.start_again()
    assert seated.receive(twins([], ["1111"])) == [guess]
    seated.start_again()
    assert seated.receive(twins(["1122"], ["1111"])) == []
