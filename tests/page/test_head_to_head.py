"""Two people each hide a code, and break the other's at the same time."""

from itertools import islice, permutations

import pytest
from playwright.sync_api import expect

from mastermind_shared.rules import PRESETS
from tests.page.checks import TIGHT, TO_PLAY, check, faults, fits
from tests.page.steps import decline_any_try, join
from tests.support.browser import confirm, draft, enter, press, says, scan, sit
from tests.support.sockets import Socket

pytestmark = pytest.mark.slow


class Rival(Socket):
    """Ann, on a plain socket."""

    def sit(self, **wish):
        self.send("play", **{"role": "both", "name": "Ann", **wish}).until("waiting")
        return self

    def hide(self, code):
        setting = self.until("state", phase="setting", role="setter")
        self.game, self.turn = setting["twin"], 0
        return self.send("secret", game=setting["game"], code=code)

    def guess(self, *codes):
        for code in codes:
            self.turn += 1
            self.send("guess", game=self.game, turn=self.turn, code=code).until("marked", game=self.game)


@pytest.fixture
def duel(server, cleanup):
    """Starts Bob, in a tab, and Ann on each other's codes."""

    def duel(page, bobs="6655", anns="1234", name="Ann", **terms):
        cleanup.callback((ann := Rival(server.url, max_queue=None)).close)
        ann.sit(name=name, **terms)
        sit(page, role="both", room=terms.get("room"))
        ann.hide(anns)
        says(page, "is ready", "#rival")
        enter(page, bobs)
        says(page, "Your guess 1")
        return ann

    return duel


def test_two_friends_play_from_the_start_screen_to_a_rematch(phone):
    ann = phone()
    ann.get_by_label("Your name").fill("Ann")
    ann.locator("[value=both]").press("Enter")
    bob = phone(scan(ann).rsplit("/", 1)[1], 1280, 720)
    says(bob, "Ann invites youYou each hide a code", "#invitation")
    join(bob, "Bob")
    says(ann, "Choose your secret")
    check(ann, "#rival")
    enter(ann, "1234")
    says(ann, "Bob is choosing")
    says(bob, "is ready", "#rival")
    enter(bob, "6655")
    says(ann, "Your guess 1")
    enter(ann, "1122")
    says(bob, "Guess 1: 1 1 2 2.", "#rival")
    assert "6" not in ann.text_content("#secret") + ann.text_content("#rival .secret")
    enter(bob, "1243")
    enter(bob, "1234")
    says(bob, "Ann must break it with this guess to draw.", "#note")
    check(bob, "#twins")
    bob.keyboard.press("Enter")
    says(ann, "Break it with this guess to draw.", "#note")
    check(ann, ".goal")
    enter(ann, "3344")
    says(ann, "Bob has won. Break it anyway, or resign to go on.", "#note")
    enter(ann, "6655")
    says(ann, "Bob wins, 2 guesses to 3.")
    says(bob, "You win, 2 guesses to 3!")
    says(ann, "The coach: ", "#figures")
    expect(ann.locator("#twins .secret .pegs")).to_have_text(["6655", "1234"])
    says(ann, "Bobbroke it in 2", "#twins .winner")
    check(ann, "#twins")
    for label, rows in ("Review yours", 3), ("Review Bob’s", 2):
        press(ann, label)
        decline_any_try(ann)
        expect(ann.locator("#reviewed button")).to_have_count(rows)
        press(ann, "Close")
    press(ann, "Your games")
    expect(ann.locator("#past summary")).to_contain_text(["Lost3 guesses to 2 against Bob"])
    check(ann, "#records")
    press(ann, "Close", "Rematch")
    press(bob, "Accept")
    says(ann, "So far: you 0, Bob 1.", "#note")
    says(ann, "You trail 0–1", "h1")
    says(bob, "You lead 1–0", "h1")


def test_a_rivals_codes_left_are_counted_and_their_resigning_is_explained(visit, duel):
    ann = duel(page := visit())
    for guess, left in ("1122", "256 codes left"), ("3344", "16 codes left"), ("5566", "1 code left!"):
        ann.guess(guess)
        says(page, left, "#rival")
    check(page, "#rival.close")
    ann.send("resign", game=ann.game)
    says(page, "Ann resigned, which counts as 13. You need only to break it to win.", "#note")
    check(page, "#note")


def test_a_screen_reader_hears_a_rivals_rows_apart_from_ones_own(visit, duel):
    ann = duel(page := visit())
    enter(page, "1122")
    own = "Guess 1: 1 1 2 2. 1 in the right place, 1 in a wrong place. Your guess 2 of 12."
    expect(page.locator("#announce")).to_have_text(own)
    ann.guess("6611", "6556")
    expect(page.locator("#rival-news")).to_have_text("Ann’s guess 2: 2 right, 2 misplaced.")
    expect(page.locator("#announce")).to_have_text(own)
    ann.guess("6655")
    needed = "Ann needed 3 guesses. Break it with this guess to win, or the next to draw."
    expect(page.locator("#announce")).to_have_text(needed)


def test_a_rivals_moves_leave_the_row_and_a_complaint_alone_and_the_secret_can_be_hidden(visit, duel):
    ann = duel(page := visit())
    page.keyboard.type("127")
    ann.guess("6611")
    expect(page.locator("#rival .lit")).to_have_count(2)
    ann.guess("6651")
    says(page, "one peg away", "#rival")
    press(page, "Hide my code")
    says(page, "????", "#rival .secret")
    expect(page.locator("#rival .lit")).to_have_count(0)
    ann.guess("6655")
    says(page, "broke it in 3", "#rival")
    says(page, "7 is not one of 1-6", "#trouble")
    assert draft(page) == "12__"


def test_both_games_outlast_a_reload_a_kill_and_a_closed_tab(visit, duel, server):
    ann = duel(page := visit())
    ann.guess("1111", "6655")
    page.keyboard.type("1122\n5")
    says(page, "Your guess 2")
    page.reload()
    says(page, "broke it in 2", "#rival")
    assert draft(page) == "5___"
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "1234")
    page.close()
    server.start()
    press(page := visit(), "Resume")
    says(page, "A draw: 2 guesses each.")


def test_a_secret_set_offline_arrives(visit, server, connect):
    connect(server.url).send("play", role="both", name="Ann").until("waiting")
    sit(page := visit(), role="both")
    says(page, "Choose your secret")
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "6655")
    server.start()
    says(page, "Ann is choosing")


def test_someone_who_has_finished_can_step_away_and_find_the_result_later(visit, duel):
    ann = duel(page := visit())
    enter(page, "1234")
    says(page, "You needed 1 guess.")
    press(page, "Leave", "Step away")
    ann.guess("1111", "6655")
    press(page, "Resume")
    says(page, "You win, 1 guess to 2!")


def test_resigning_gives_up_only_ones_own_game_and_a_match_has_rounds(visit, duel):
    ann = duel(page := visit(), games=4, clock=3600)
    expect(page.locator(".clock")).to_have_count(2)
    press(page, "Resign")
    confirm(page)
    says(page, "Ann needs only to break it to take the lead.", "#note")
    ann.guess("6655")
    says(page, "Ann is ahead, 1 guess to 13.")
    press(page, "Next round")
    says(page, "The next game starts in", "#controls")
    ann.send("ready", game=ann.game)
    says(page, "Round 2 of 2", "h1")


def test_the_wall_and_a_spectator_show_both_boards_and_neither_secret(visit, phone, duel):
    ann = duel(page := visit(), clock=3600)
    wall, watcher = phone("?watch", 1280, 720), phone("?watch")
    expect(wall.locator("#games li .secret .pegs")).to_have_text(["????", "????"])
    expect(wall.locator("#games li")).to_have_count(1)
    expect(wall.locator(".tip")).to_have_text("")
    check(watcher, ".sides")
    watcher.locator("#games button").first.press("Enter")
    expect(watcher.locator("#twins .secret .pegs")).to_have_text(["????", "????"])
    ann.guess("1111", "6655")
    says(watcher, "Bob must break it with this guess to win", "#note")
    check(watcher, "#twins")
    says(wall, "broke it in 2", "#games")
    fits(wall)
    enter(page, "1234")
    says(wall, "Bob wins, 1 guess to 2.", "#games")
    says(watcher, "Bob wins, 1 guess to 2.")


def test_a_name_written_from_right_to_left_keeps_its_number(visit, duel):
    ann = duel(page := visit(), name="سلمى")
    enter(page, "1234")
    ann.guess("1111", "6655")
    press(page, "Rematch")
    ann.send("ready", game=ann.game)
    says(page, "So far", "#note")
    assert page.text_content("#note") == "So far: you 1, \u2068سلمى\u2069 0."


@pytest.mark.parametrize(("preset", "pegs"), [("classic", 4), ("super", 5), ("bulls", 8)])
def test_it_fits_from_a_small_phone_to_a_desktop(visit, duel, preset, pegs):
    codes = ["".join(code) for code in islice(permutations(PRESETS[preset].symbols, pegs), 8)]
    page = visit()
    terms = {"rules": {"preset": preset, "pegs": pegs}, "clock": 3600}
    ann = duel(page, codes[-1], codes[-1], "Maximiliane Wolfeschlegelstein W", **terms)
    ann.guess(*codes)
    for code in codes[:6]:
        enter(page, code)
    says(page, "Your guess 7")
    says(page, "Break it with this guess to win", "#note")
    own = ["#note", "#rows li:nth-child(6) :is(.peg, .mark)", *TO_PLAY]
    rivals = ["#rival .name", "#rival .secret .peg", "#rival .marked .mark"]
    if pegs < 8:
        assert faults(page, ["#rival .marked .peg"], [(360, 640), (1280, 720)]) == {}
    assert faults(page, own + rivals, TIGHT) == {}
    enter(page, codes[-1])
    says(page, "You win")
    ending = ["#heading", ".onward button", "#twins .name", "#twins .secret .peg"]
    assert faults(page, ending, TIGHT) == {}


def test_a_phone_plays_the_terminal(visit, server, spawn):
    terminal = spawn("mastermind-client", "--role", "both", "--server", server.url, "--name", "Ann")
    terminal.type("1234", "1111", "2222", "6655")
    says(page := visit("?role=both"), "Ann invites you", "#invitation")
    says(join(page, "Bob"), "Choose your secret")
    enter(page, "6655")
    says(page, "broke it in 3", "#rival")
    enter(page, "1234")
    says(page, "You win, 1 guess to 3!")
    assert terminal.finish() == 0
    assert "Bob wins, 1 guess to 3." in terminal.output
    says(page, "Ann has left.", "#note")


def test_a_later_round_says_who_is_ahead(visit, duel):
    ann = duel(page := visit(), games=4)
    ann.guess("1122", "6655")
    enter(page, "1234")
    ann.send("ready", game=ann.game)
    press(page, "Next round")
    says(page, "Round 2 of 2", "h1")
    says(page, "You are ahead, 1 guess to 2.", "#note")
