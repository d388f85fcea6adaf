import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_server.core.lobby.waiting_room import WaitingRoom
from mastermind_server.core.peer import Waiter
from mastermind_shared import Rules
from mastermind_shared.protocol import OpenSeat

TOKEN = "ab" * 16


@pytest.mark.parametrize(
    ("first", "second", "first_becomes"),
    [
        ("setter", "breaker", "setter"),
        ("breaker", "setter", "breaker"),
        ("any", "setter", "breaker"),
        ("breaker", "any", "breaker"),
        ("any", "any", "setter"),
    ],
)
def test_roles_that_fit_are_paired(world, first, second, first_becomes):
    one, two = world.join(first), world.join(second)
    assert [message["type"] for message in one.inbox] == ["waiting", "seated", "state"]
    assert one.state["role"] == first_becomes != two.state["role"]


def test_what_one_leaves_out_the_other_decides(world):
    world.join("setter", rules={"preset": "kata"})
    state = world.join("breaker", games=4, clock=30).state
    assert state["rules"] == {"preset": "kata", "pegs": 4, "symbols": "rygcpo", "turns": 15, "repeats": True}
    assert (state["match"]["games"], state["clock"]) == (4, 30)


def test_rules_are_compared_once_resolved(world):
    world.join("setter", rules={"preset": "super"})
    assert world.join("breaker", rules={"pegs": 5, "symbols": "12345678"}).state


def test_those_who_do_not_fit_are_told_of_each_other(world):
    ann = world.join("setter", name="Ann", clock=0)
    bob = world.join("breaker", name="Bob", clock=30)
    assert bob.inbox == [{"type": "waiting", "others": [{"name": "Ann", "role": "setter", "clock": 0}]}]
    assert ann.inbox[-1]["others"] == [{"name": "Bob", "role": "breaker", "clock": 30}]
    bob.ask("leave")
    assert ann.inbox[-1]["others"] == []


def test_at_most_ten_others_are_named(world):
    assert max(len(world.join("setter").inbox[0]["others"]) for _ in range(15)) == 10


def test_rooms_ignore_case_and_spaces_and_stay_private(world):
    world.join("setter", room=" Lunch ")
    assert world.join("breaker").inbox == [{"type": "waiting", "others": []}]
    game = world.join("breaker", room="LUNCH").state["game"]
    stranger = world.client()
    assert stranger.ask("list")["games"] == []
    assert stranger.ask("watch", game=game)["code"] == "unknown_game"
    assert stranger.ask("watch", game=game, room="dinner")["code"] == "unknown_game"
    assert [each["game"] for each in stranger.ask("list", room="lunch")["games"]] == [game]
    assert stranger.ask("watch", game=game, room="lunch")["role"] == "spectator"


def test_the_lobby_has_the_newest_fifty_live_games(world):
    players = [world.join("breaker", opponent="computer") for _ in range(55)]
    players.pop().move("resign")
    listed = [game["game"] for game in world.client().ask("list")["games"]]
    assert listed == [player.state["game"] for player in reversed(players)][:50]


def test_a_killed_waiter_who_queues_again_is_the_one_paired(world):
    ghost = world.join("setter", token=TOKEN)
    later = world.join("setter")
    live = world.join("setter", token=TOKEN)
    world.join("breaker")
    assert (ghost.closed, ghost.state, later.state) == (4001, None, None)
    assert live.token == TOKEN


def test_asking_again_keeps_a_place_in_the_queue(world):
    first, second = world.join("setter"), world.join("setter")
    first.ask("play", role="setter")
    world.join("breaker")
    assert first.state and not second.state


def test_play_with_a_seated_token_resumes(world):
    first = world.join("breaker", opponent="computer", token=TOKEN)
    assert world.join("setter", token=TOKEN).state == first.state


def test_nobody_is_paired_with_themselves(world):
    player = world.join("setter")
    assert player.ask("play", role="breaker") == {"type": "waiting", "others": []}


def test_a_connection_holds_one_seat_until_its_match_is_over(world):
    other, _ = world.pair()
    player = world.join("breaker", opponent="computer")
    assert player.ask("play", role="any")["code"] == "not_allowed"
    assert player.ask("resume", token=other.token)["code"] == "not_allowed"
    assert player.ask("watch", game=other.state["game"])["code"] == "not_allowed"
    player.move("resign")
    assert player.ask("play", role="any")["type"] == "waiting"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        *(({"name": name}, "bad_message") for name in ("x" * 33, "a\x1b", "a\nb", 7)),
        *(({"games": games}, "bad_rules") for games in (0, 3, 22)),
        *(({"clock": clock}, "bad_rules") for clock in (-1, 1, 3601)),
        ({"room": "\x00"}, "bad_message"),
        ({"token": "short"}, "bad_message"),
        ({"rules": {"pegs": 9}}, "bad_rules"),
        ({"opponent": "computer"}, "not_allowed"),
    ],
)
def test_a_bad_play_is_refused_and_changes_nothing(world, fields, code):
    player = world.join("setter")
    error = player.ask("play", role="setter", id="x", **fields)
    assert (error["code"], error["id"]) == (code, "x")
    world.join("breaker")
    assert player.state


def test_tokens_that_differ_only_in_case_are_one_player(world):
    ghost = world.join("setter", token=TOKEN.upper())
    world.join("breaker", opponent="computer", token=TOKEN)
    assert ghost.closed == 4001 and world.join("breaker").inbox[-1]["type"] == "waiting"


@pytest.mark.parametrize(
    ("one", "two"),
    [
        *(("café", "cafe\u0301"), ("Ann's", "ANN’S"), ("7b", "７Ｂ"), ("a b", "a\u00a0 b"), ("3-b", "3–b")),
        *(("den", "\u202aden\u202c"), ("den", "\ufeffden\r\n"), ("❤", "❤\ufe0f"), ("ß" * 32, "ẞ" * 32)),
    ],
)
def test_rooms_that_a_person_would_call_equal_are_one_room(world, one, two):
    world.join("setter", room=one)
    assert world.join("breaker", room=two).state


@pytest.mark.parametrize(
    ("typed", "name"),
    [("\u202aAnn\u202c", "Ann"), ("a\u202eb\n", "ab"), ("Zoe\u0308", "Zoë"), ("👩\u200d🔬", "👩\u200d🔬")],
)
def test_a_pasted_name_loses_only_what_cannot_be_seen(world, typed, name):
    assert world.join("breaker", opponent="computer", name=typed).state["players"]["breaker"]["name"] == name


def fit(one, two):
    terms = (one.rules, two.rules), (one.games, two.games), (one.clock, two.clock)
    return (one.role != two.role or one.role == "any") and all(
        None in pair or pair[0] == pair[1] for pair in terms
    )


wishes = st.builds(
    OpenSeat,
    st.just(""),
    st.sampled_from(["setter", "breaker", "any"]),
    st.sampled_from([None, Rules.of(), Rules.of("kata")]),
    st.sampled_from([None, 1, 2]),
    st.sampled_from([None, 0, 9]),
)


@given(st.lists(wishes, max_size=12), wishes)
def test_the_index_finds_the_first_who_fits(queue, newcomer):
    room = WaitingRoom()
    waiters = [Waiter(None, None, wish, "", str(n), False, n) for n, wish in enumerate(queue, 1)]
    for waiter in reversed(waiters):
        room.add(waiter)
    assert room.opponent(newcomer, "") is next((w for w in waiters if fit(w.wish, newcomer)), None)


def test_the_lobby_puts_people_first_and_drops_a_solo_game_that_is_only_watched(world):
    def listed():
        return [game["players"]["breaker"]["name"] for game in world.client().ask("list")["games"]]

    for player in world.join("setter"), world.join("breaker", name="Gone"):
        player.drop()
    world.pair()
    solos = [world.join("breaker", opponent="computer", name=f"Solo {number}") for number in range(60)]
    assert listed()[:2] == ["Bob", "Solo 59"]
    for solo in solos[1:]:
        world.client().ask("watch", game=solo.state["game"])
        solo.drop()
    assert listed() == ["Bob", "Solo 0", "Gone"]


def test_the_lobby_marks_the_askers_own_wait(world):
    world.join("setter", token=TOKEN), world.join("setter")
    seats = world.client().ask("list", tokens=[TOKEN.upper()])["seats"]
    assert [seat.get("yours") for seat in seats] == [True, None]


def test_rules_that_differ_only_in_repeats_do_not_pair(world):
    world.join("setter", rules={"repeats": True})
    assert world.join("breaker", rules={"repeats": False}).inbox[-1]["type"] == "waiting"


@pytest.mark.parametrize("blank", ["\u200d", "\u3164", "\u2800 \ufe0f", "\u0301"])
def test_a_name_that_shows_nothing_is_no_name(world, blank):
    assert world.enter(blank).race["you"]["name"] == "Player"


@pytest.mark.parametrize("name", ["👩\u200d🔬", "علی\u200cرضا", "🏴\U000e0067\U000e0062\U000e007f", "\ue000"])
def test_joined_emoji_and_persian_are_kept(world, name):
    assert world.enter(name).race["you"]["name"] == name


def test_solo_games_are_listed_by_their_latest_guess(world):
    live, *idle = [world.join("breaker", opponent="computer", rules={"pegs": 8}) for _ in range(13)]
    live.move("guess", turn=1, code="11111111")
    listed = [game["game"] for game in world.client().ask("list")["games"]]
    assert listed == [player.state["game"] for player in (live, *idle[::-1])]
