"""Extra guesses per game: what is kept, and what is waited for."""

import pytest

from mastermind_client import reports
from mastermind_client.storage import history, losses
from mastermind_client.text import progress
from mastermind_shared import Rules
from mastermind_solver.review import review_game
from tests.client.states import state


def played(count, *guesses, **more):
    for number in range(count):
        history.add(history.record_of(state(*guesses, game=f"g{number}", **more), number, hinted=False))
    return history.records()[0]


def test_stats_reviews_the_newest_first_keeps_the_result_and_does_not_wait_for_the_rest(
    monkeypatch, capsys, home
):
    games = played(3, "11", "36", secret="36", rules=Rules.of(pegs=2))
    before = {path: path.read_bytes() for path in home.glob("history/*")}
    monkeypatch.setattr(reports, "PATIENCE", -1)
    reports.show_stats()
    lost = review_game(games[0].rules, games[0].rows).lost
    assert [losses.recall(game.game) for game in games] == [None, None, pytest.approx(lost)]
    assert "not worked out yet for 2 games" in capsys.readouterr().out
    (home / "reviews/g1.json").write_text("{")
    assert [game.game for game in reports.work_out(games)] == ["g1", "g0"]
    reports.show_stats()
    assert f"Extra guesses per game: {lost:.2f}" in (out := capsys.readouterr().out) and "yet" not in out
    assert before == {path: path.read_bytes() for path in home.glob("history/*")}


def test_a_game_that_was_cut_short_is_not_charted():
    assert not progress.charted(played(1, "1123", outcome="resigned"))


def test_each_column_is_as_tall_as_its_loss():
    lines = list(progress.chart(played(4, "3632"), [2.0, 0.75, None, 0.0]))
    assert lines[1:6] == [
        "   2.00 ┤██",
        "        ┤██",
        "   1.00 ┤██ ▄▄",
        "        ┤██ ██",
        "      0 └──────???───",
    ]
