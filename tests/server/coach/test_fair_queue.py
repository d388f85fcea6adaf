"""Whose question the coach takes next, and whose it turns away."""

from collections import Counter
from itertools import count

from mastermind_server.coach.desk import QUEUE
from mastermind_server.coach.fair_queue import FairQueue, Ticket

SCHOOL = 600
numbers = count()


def ticket(address, seconds=1):
    return Ticket(seconds, next(numbers), address, question=None, answer=None)


def add(queue, address, times, seconds=1):
    """Returns the addresses of the tickets that were turned away."""
    turned_away = [queue.add(ticket(address, seconds)) for _ in range(times)]
    return [each.address for each in turned_away if each]


def serve(queue, times, really_takes):
    served = []
    for _ in range(times):
        address = queue.take().address
        queue.charge(address, really_takes[address])
        served.append(address)
    return served


def test_a_school_may_ask_two_questions_each_and_the_next_is_turned_away():
    queue = FairQueue(QUEUE)
    assert add(queue, "school", 2 * SCHOOL) == []
    assert add(queue, "school", 1) == ["school"]


def test_a_whole_school_gets_in_beside_an_address_that_never_stops():
    queue = FairQueue(QUEUE)
    add(queue, "hog", QUEUE, seconds=0.001)
    assert add(queue, "school", SCHOOL, seconds=9) == ["hog"] * SCHOOL
    assert add(queue, "hog", 100, seconds=0.001) == ["hog"] * 100


def test_an_address_has_its_cheapest_served_first_and_its_dearest_turned_away():
    queue = FairQueue(room=3)
    dear, first, second, cheap = (ticket("a", seconds) for seconds in (9, 2, 2, 1))
    assert [queue.add(each) for each in (dear, first, second, cheap)] == [None, None, None, dear]
    assert list(iter(queue.take, None)) == [cheap, first, second]


def test_addresses_share_the_time_that_is_really_taken_whatever_was_estimated():
    queue = FairQueue(QUEUE)
    add(queue, "hog", 10, seconds=0.001)
    add(queue, "school", SCHOOL, seconds=9)
    served = serve(queue, 2 + 2 * 80, really_takes={"hog": 10, "school": 0.125})
    assert Counter(served) == {"hog": 2, "school": 160}


def test_a_newcomer_goes_next_but_is_not_owed_the_time_before_it_came():
    queue, really_takes = FairQueue(QUEUE), {"school": 1, "newcomer": 1}
    add(queue, "school", SCHOOL)
    serve(queue, 100, really_takes)
    add(queue, "newcomer", 100)
    served = serve(queue, 20, really_takes)
    assert served[0] == "newcomer" and served.count("school") == 10


def test_asking_one_slow_question_at_a_time_gains_nothing():
    queue, really_takes = FairQueue(QUEUE), {"hog": 10, "school": 1}
    add(queue, "hog", 1)
    add(queue, "school", SCHOOL)
    assert serve(queue, 2, really_takes) == ["hog", "school"]
    add(queue, "hog", 1)
    assert serve(queue, 9, really_takes) == ["school"] * 9


def test_hanging_up_frees_a_place_once():
    queue, gone = FairQueue(room=1), ticket("a")
    queue.add(gone)
    queue.discard(gone)
    queue.discard(gone)
    assert add(queue, "a", 2) == ["a"]
