"""How two people stand in guesses: after one game, in a match and over rematches."""


def play(one, other, guesses):
    """Plays the game that is dealt, in whichever roles they have."""
    setter, breaker = (one, other) if one.state["role"] == "setter" else (other, one)
    setter.move("secret", code="1234")
    for turn, code in enumerate(["1111"] * (guesses - 1) + ["1234"], 1):
        breaker.move("guess", turn=turn, code=code)


def go_on(one, other):
    one.move("ready"), other.move("ready")


def by_name(state, field):
    return {state["players"][role]["name"]: count for role, count in state["tally"][field].items()}


def winner(state):
    result = state["tally"].get("result")
    return state["players"][result]["name"] if result in state["players"] else result


def test_a_single_game_and_its_rematch_are_decided_by_guesses(world):
    ann, bob = world.pair(secret=None)
    assert "to_draw" not in ann.state["tally"]
    play(ann, bob, 6)
    first = ann.state["tally"]
    assert (first["games"], first["played"], first["to_draw"], winner(ann.state)) == (2, 1, 6, None)
    go_on(ann, bob)
    assert (ann.state["tally"]["to_draw"], ann.state["tally"]["match"]) == (6, first["match"])
    world.restart()
    ann, bob = world.resume(ann), world.resume(bob)
    play(ann, bob, 4)
    assert by_name(bob.state, "guesses") == {"Ann": 4, "Bob": 6} and winner(bob.state) == "Ann"
    assert "to_draw" not in bob.state["tally"]
    go_on(ann, bob)
    assert bob.state["tally"]["match"] != first["match"] and bob.state["tally"]["played"] == 0
    assert by_name(bob.state, "guesses") == {"Ann": 0, "Bob": 0}


def test_results_add_up_over_rematches(world):
    ann, bob = world.pair(secret=None)
    for guesses in 6, 4, 3, 3, 2, 5, 9, 1:
        play(ann, bob, guesses)
        at_the_end = ann.state
        go_on(ann, bob)
    for state in at_the_end, ann.state:
        assert by_name(state, "won") == {"Ann": 2, "Bob": 1} and state["tally"]["drawn"] == 1


def test_in_a_match_the_target_follows_from_the_totals(world):
    ann, bob = world.pair(secret=None, games=4)
    targets = []
    for guesses in 5, 7, 4, 2:
        targets.append(ann.state["tally"].get("to_draw"))
        play(ann, bob, guesses)
        at_the_end = ann.state
        go_on(ann, bob)
    assert targets == [None, 5, None, 2]
    assert by_name(at_the_end, "guesses") == {"Ann": 9, "Bob": 9} and winner(at_the_end) == "draw"


def test_a_code_that_is_not_broken_counts_one_more_than_the_turns(world):
    _, bob = world.pair()
    assert by_name(bob.move("resign"), "guesses") == {"Ann": 0, "Bob": 13}


def test_whoever_leaves_loses_and_the_next_game_starts_afresh(world):
    ann, bob = world.pair()
    ann.ask("leave")
    assert winner(bob.state) == "Bob"
    go_on(world.resume(ann), bob)
    assert bob.state["tally"]["played"] == 0 and by_name(bob.state, "won") == {"Ann": 0, "Bob": 1}


def test_there_is_none_against_the_servers_computer(world):
    assert "tally" not in world.join("breaker", opponent="computer").move("resign")
