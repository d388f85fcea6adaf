from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_client.tui.board.draft import Draft
from mastermind_shared import BadCode, Rules, parse_code
from mastermind_shared.rules import COLOURS, PRESETS
from tests.cases import each_case

# The last two have symbols that spell a colour's name.
RULES = [*PRESETS.values(), Rules.of(symbols="acny"), Rules.of(symbols="redblu", pegs=3)]
BETWEEN = st.text(" ,;./-|'\"[]()，、\u3000\u00a0\u200b“", max_size=3)


def plays(draft, keys):
    for key in keys:
        draft.type(key)
        assert len(draft.layout.slots) == draft.rules.pegs and draft.trouble.isprintable()
    with suppress(BadCode):
        return draft.code()


@each_case("typing")
def test_typing(case):
    assert plays(Draft(Rules(**case["rules"])), case["keys"]) == case["plays"]


@st.composite
def spellings(draw):
    """Nearly all are of a code, and the rest have a peg too many or too few, or a slip."""
    rules = draw(st.sampled_from(RULES))
    text = draw(BETWEEN)
    for _ in range(rules.pegs + draw(st.sampled_from([0, 0, 0, 0, 1, -1]))):
        peg = draw(st.sampled_from(rules.symbols))
        name = COLOURS.get(peg, peg)
        forms = [peg, peg.upper(), chr(ord(peg) + 0xFEE0), f" {name} ", f",{name.title()},"]
        text += draw(st.sampled_from(forms * 5 + [name, name[:3], "9", "é"])) + draw(BETWEEN)
    return rules, text


@settings(max_examples=300)
@given(spellings())
def test_text_typed_key_by_key_plays_what_it_would_as_a_line(spelling):
    rules, text = spelling
    meant = None
    with suppress(BadCode):
        meant = parse_code(text, rules)
    assert plays(Draft(rules), text) == meant
    if meant:
        busy = Draft(rules)
        busy.fill(rules.symbols[: rules.pegs])
        busy.hold()
        busy.move_to(1)
        assert plays(busy, text) == meant


def shown(draft):
    return "".join(draft.layout.slots)


def test_backspace_takes_back_what_was_typed_and_then_pegs():
    draft = Draft(PRESETS["kata"])
    draft.place("o")
    draft.type("red, ")
    assert shown(draft) == "or  "
    for row in "or  ", "or  ", "o   ", "    ":
        draft.erase()
        assert shown(draft) == row


def test_a_slip_stays_in_sight_until_it_is_erased_or_refused():
    draft = Draft(PRESETS["classic"])
    for key in "129":
        draft.type(key)
    assert (shown(draft), draft.trouble) == ("129 ", "9 is not one of 1-6")
    draft.erase()
    assert plays(draft, "345") is None and plays(draft, "6655") == "6655"


def test_held_pegs_come_back_and_typing_goes_around_them():
    draft = Draft(PRESETS["classic"])
    assert not draft.hold()
    plays(draft, "12")
    assert draft.hold()
    draft.keep_held(plays(draft, "34"))
    assert shown(draft) == " 2  " and plays(draft, "566") == "5266"
    for row in " 2  ", "    ":
        draft.clear()
        assert shown(draft) == row


def test_a_symbol_is_crossed_out_however_it_is_typed_and_can_still_be_played():
    draft = Draft(PRESETS["classic"])
    assert [draft.cross_out(key) for key in "５696 "] == [True, True, False, True, False]
    assert draft.crossed == {"5"} and plays(draft, "5555") == "5555"


@pytest.mark.parametrize(
    ("first", "then", "played"), [("1234", "5566", "5566"), ("12", "3456", "3456"), ("12", "34", "1234")]
)
def test_after_a_refused_enter_a_whole_code_replaces_the_row_and_less_completes_it(first, then, played):
    draft = Draft(Rules.of())
    draft.type(first)
    with suppress(BadCode):
        draft.code()
    draft.type(then)
    assert draft.code() == played


def test_pegs_typed_into_a_full_row_are_told_that_it_is_full():
    draft = Draft(Rules.of())
    draft.fill("6655")
    draft.type("44")
    with pytest.raises(BadCode, match="the row is full"):
        draft.code()


@pytest.mark.parametrize(
    ("typed", "row", "mending", "played"),
    [("1274", "1274", "3", "1234"), ("24455", "2445", "\b", "2445"), ("1274", "1274", "5566", "5566")],
)
def test_a_row_that_is_refused_stays_to_be_mended(typed, row, mending, played):
    draft = Draft(Rules.of())
    assert plays(draft, typed) is plays(draft, "") is None and "".join(draft.layout.slots) == row
    if mending == "\b":
        draft.erase()
    assert plays(draft, mending.strip("\b")) == played


def test_after_a_pause_a_whole_code_replaces_the_row():
    draft = Draft(Rules.of())
    for index, key in enumerate("12345566"):
        draft.type(key, after_a_pause=index in (2, 4))
    assert draft.code() == "5566"
