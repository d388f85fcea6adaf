import pytest
from playwright.sync_api import expect

from tests.support.browser import button, enter, press, says
from tests.support.sockets import pair

pytestmark = pytest.mark.slow


def test_a_question_ends_with_the_game_that_it_asks_about(visit, against):
    page = visit()
    setter = against(page)
    press(page, "Resign")
    expect(page.locator("#sheet")).to_be_visible()
    setter.send("resign", game=setter.game)
    says(page, "Ann resigned.", "#why")
    expect(page.locator("#sheet")).to_be_hidden()


def test_a_drop_after_a_game_is_no_leaving_and_the_rematch_is_tallied(visit, against, server, connect):
    page = visit()
    setter = against(page)
    enter(page, "1234")
    setter.until("over")
    setter.close()
    says(page, "Ann is away", "#note")
    press(page, "Rematch")
    back = connect(server.url).send("resume", token=setter.token).send("ready", game=setter.game)
    says(page, "Choose your secret")
    enter(page, "1111")
    back.send("guess", game=back.until("state", phase="guessing")["game"], turn=1, code="1111")
    says(page, "Matches so far: you 1, Ann 1.", "#figures")
    back.close()
    press(page, "New opponent")
    says(page, "Waiting for someone to set a code")


def test_a_forfeit_between_games_is_named_and_has_no_score(visit, against):
    page = visit()
    setter = against(page, games=2)
    enter(page, "1234")
    says(page, "Score: Ann 1, Bob 0.", "#score")
    setter.send("leave")
    says(page, "Ann left, which forfeits the match.", "#why")
    expect(page.locator("#score")).to_have_count(0)
    expect(button(page, "New opponent")).to_be_visible()


def test_stats_add_up_the_games_in_the_order_played(visit, against):
    page = visit()
    for guesses in ["1234"], [], ["1111", "2222", "1234"], ["1111", "2222", "1234"]:
        against(page)
        for guess in guesses:
            enter(page, guess)
        if not guesses:
            press(page, "Resign")
            page.locator("#yes").press("Enter")
        expect(page.locator("#result")).to_be_visible()
    says(page, "Your average is 2.3 guesses.", "#figures")
    page = visit()
    press(page, "Your games")
    expect(page.locator(".tiles dd")).to_have_text(["4", "75%", "2", "2", "2.3"])
    expect(page.locator(".histogram b")).to_have_text(["1", "0", "2"])
    expect(page.locator("#past summary b")).to_have_text(["Won", "Won", "Lost", "Won"])


def test_a_link_to_one_game_watches_it(visit, server, connect):
    _, breaker, game = pair(connect, server.url, room="den")
    page = visit(f"?watch={game}&room=den")
    says(page, "Bob: guess 1")
    breaker.send("guess", game=game, turn=1, code="1234")
    says(page, "Bob wins.")
    says(visit("?watch=nosuchgame"), "no such game", "#trouble")
