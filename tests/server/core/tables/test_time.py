import pytest

from tests.support.world import World

DAY = 86400


def test_the_clock_limits_the_secret(world):
    setter, _ = world.pair(secret=None, clock=10)
    world.clock.advance(10)
    assert (setter.state["outcome"], setter.state["forfeited_by"]) == ("timeout", "setter")


def test_only_a_guess_resets_the_clock(world):
    setter, breaker = world.pair(clock=10)
    world.clock.advance(9)
    breaker.move("guess", turn=1, code="1111")
    world.clock.advance(6)
    breaker.move("guess", turn=1, code="1111"), breaker.move("guess", turn=2, code="x"), breaker.drop()
    assert world.resume(breaker).state["seconds_left"] == 4
    world.clock.advance(4)
    assert (setter.state["outcome"], setter.state["forfeited_by"]) == ("timeout", "breaker")


def test_the_opponent_hears_of_a_drop_and_a_return(world):
    setter, breaker = world.pair()
    breaker.drop()
    assert setter.state["players"]["breaker"] == {
        "name": "Bob", "score": 0, "connected": False, "ready": False, "grace_left": 120
    }  # fmt: skip
    world.clock.advance(119)
    world.resume(breaker)
    world.clock.advance(DAY)
    assert setter.state["players"]["breaker"]["connected"] and setter.state["phase"] == "guessing"


def test_grace_starts_when_the_move_is_needed_and_forfeits_the_match(world):
    setter, breaker = world.pair(secret=None, games=2, clock=3600)
    breaker.drop()
    world.clock.advance(1000)
    assert setter.move("secret", code="1234")["players"]["breaker"]["grace_left"] == 120
    world.clock.advance(120)
    assert (setter.state["outcome"], setter.state["match"]["winner"]) == ("abandoned", "setter")


def test_an_absent_setter_blocks_nothing_until_ready_is_needed(world):
    setter, breaker = world.pair(games=2)
    setter.drop()
    world.clock.advance(1000)
    assert breaker.move("guess", turn=1, code="1234")["players"]["setter"]["grace_left"] == 120
    world.clock.advance(120)
    assert (breaker.state["outcome"], breaker.state["match"]["winner"]) == ("broken", "breaker")


def test_a_takeover_starts_no_countdown(world):
    setter, old = world.pair()
    heard = len(setter.inbox)
    new = world.resume(old)
    old.drop()
    world.clock.advance(DAY)
    assert (old.closed, len(setter.inbox)) == (4001, heard)
    assert new.move("guess", turn=1, code="1111")["type"] == "marked"


def test_a_restart_gives_both_timers_in_full_and_runs_them_with_nobody_there(world):
    setter, breaker = world.pair(clock=200)
    breaker.drop()
    world.clock.advance(100)
    world.restart(after=DAY)
    back = world.resume(setter)
    assert (back.state["seconds_left"], back.state["players"]["breaker"]["grace_left"]) == (200, 120)
    world.restart()
    world.clock.advance(120)
    assert world.store.load(1).game.outcome == "abandoned"


def test_a_solo_game_waits_for_ever_out_of_memory(world):
    player = world.join("breaker", opponent="computer")
    player.drop()
    world.clock.advance(400 * DAY)
    assert not world.engine.tables.live and world.resume(player).state["phase"] == "guessing"


def test_abandoned_games_leave_nothing_behind(world):
    timers = len(world.clock.timers)
    for number in range(200):
        for player in world.pair(room=f"r{number}", clock=number % 2 * 500):
            player.drop()
    assert len(world.engine.tables.live) == 200
    world.clock.advance(120)
    assert (world.engine.tables.live, len(world.clock.timers)) == ({}, timers)
    assert not (
        world.engine.tables._shelves or world.engine.tables._timers or world.engine.pairing.waiting._queues
    )


def test_time_in_which_the_server_did_not_run_is_not_charged():
    world = World(beating=True)
    (_, timed), (present, absent) = world.pair(clock=4), world.pair()
    absent.drop()
    world.clock.advance(3)
    world.freeze(3600)
    world.clock.advance(0.9)
    assert timed.state["phase"] == present.state["phase"] == "guessing"
    world.clock.advance(0.2)
    assert timed.state["outcome"] == "timeout"
    world.clock.advance(116)
    assert present.state["outcome"] == "abandoned"


def test_clocks_that_run_out_together_share_a_commit(world):
    breakers = [world.pair(clock=10)[1] for _ in range(50)]
    commits = world.disk.commits
    world.clock.advance(10)
    assert {breaker.state["outcome"] for breaker in breakers} == {"timeout"}
    assert world.disk.commits == commits + 1


@pytest.mark.parametrize(("clock", "wait"), [(10, 30), (60, 60)])
def test_the_next_game_of_a_timed_match_does_not_wait_for_ever(world, clock, wait):
    setter, breaker = world.pair(games=2, clock=clock)
    breaker.move("resign")
    world.clock.advance(500)
    assert setter.move("ready")["seconds_left"] == wait
    world.clock.advance(wait - 1)
    assert breaker.state["match"]["number"] == 1
    world.clock.advance(1)
    assert (breaker.state["match"]["number"], breaker.state["seconds_left"]) == (2, clock)


def test_a_rematch_and_an_untimed_or_solo_next_game_wait_to_be_asked_for(world):
    (untimed, one), (last, other) = world.pair(games=2), world.pair(clock=10)
    solo = world.join("breaker", opponent="computer", games=2, clock=10)
    for loser in one, other, solo:
        loser.move("resign")
    untimed.move("ready"), last.move("ready")
    world.clock.advance(DAY)
    assert {player.state["phase"] for player in (one, other, solo)} == {"over"}


def test_a_rematch_does_not_wait_for_ever_for_someone_who_has_gone(world):
    ann, bob = world.pair()
    bob.move("resign"), bob.drop()
    world.clock.advance(DAY)
    assert ann.move("ready")["players"]["breaker"]["grace_left"] == world.GRACE
    world.clock.advance(world.GRACE)
    assert ann.state["players"]["breaker"]["left"] and "forfeited_by" not in ann.state["match"]
    assert world.resume(bob).move("ready")["phase"] == "setting"
