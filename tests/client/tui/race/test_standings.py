"""How a race's standings are drawn."""

import re

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from mastermind_client.text import races
from mastermind_client.tui.race import projector, standings
from tests.client.flows import (
    hearing,
)
from tests.client.states import race


def test_the_rounds_winner_is_the_one_that_the_server_names():
    message = race("between", 60, you=22)
    message = replace(message, round_winner=replace(message.round_winner, name="Twelfth"))
    assert "Twelfth won the round" in projector.draw(hearing(message), [], Size(140, 38)).plain


def test_times_have_the_digits_that_broke_a_tie():
    final = race("over", 2)
    final = replace(final, standings=(final.standings[0], replace(final.standings[1], seconds=40.004)))
    for drawn in standings.table(final.standings, final, 38), standings.podium(final, 56):
        text = "\n".join(line.plain for line in drawn)
        assert "40.000" in text and "40.004" in text


@pytest.mark.parametrize(
    ("name", "short"),
    [("Annabella Smith 2", "Annabel… 2"), ("Annabella Smith", "Annabella…"), ("Ann 12", "Ann 12")],
)
def test_a_shortened_name_keeps_its_number(name, short):
    message = race("racing", 1)
    assert standings.name(replace(message.standings[0], name=name), message, 10).plain == short


@pytest.mark.slow
@pytest.mark.parametrize("room", [Size(80, 22), Size(140, 38)])
@pytest.mark.parametrize("phase", ["racing", "between", "over"])
@pytest.mark.parametrize("you", [None, 99])
def test_paging_reaches_every_place_that_the_server_sent(phase, you, room):
    shown = race(phase, 100, you)
    lines = [replace(line, name=f"p{line.place:03}") for line in races.shown(shown)]
    shown = replace(shown, standings=tuple(lines[: len(shown.standings)]), you=shown.you and lines[-1])
    text = "".join(projector.draw(hearing(shown), [], room, page).plain for page in range(13))
    assert set(re.findall(r"p\d{3}", text)) == {line.name for line in lines}
    assert "more ↑" not in text


@pytest.mark.parametrize("phase", ["gathering", "racing", "between", "over"])
@pytest.mark.slow
def test_the_projector_fits_any_terminal_and_names_sixty_on_a_large_one(phase):
    for players in 0, 1, 7, 25, 60, 1000:
        shown = replace(race(phase, min(players, 100)), players=players, ranked=players)
        for room in Size(3, 1), Size(40, 10), Size(80, 22), Size(140, 38):
            lines = projector.draw(hearing(shown), [], room).split("\n")
            assert len(lines) <= room.height or room.width < 40
            assert max(line.cell_len for line in lines) <= room.width
        text = "".join(line.plain for line in lines)
        assert players > 60 or (
            all(line.name[:9] in text for line in shown.standings) and " more" not in text
        )


@pytest.mark.parametrize("players", [2, 60])
def test_a_bots_withheld_marks_are_not_drawn_as_no_marks(players):
    shown = race("racing", players)
    bot = replace(shown.standings[1], marks=())
    shown = replace(shown, standings=(shown.standings[0], bot, *shown.standings[2:]))
    assert re.search(r"4 \? ?\? ?\? ?\?", projector.draw(hearing(shown), [], Size(140, 38)).plain)
