"""What is played is what was meant, or nothing, with a word of why."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, draft, enter, press, says

pytestmark = pytest.mark.slow


def played(page):
    return page.locator(".marked .pegs, .sent .pegs").all_text_contents()


def test_names_of_colours_and_keys_of_other_layouts(visit, against):
    page = visit()
    against(page, "oooo", rules={"preset": "kata"})
    button(page, "Guess").focus()
    page.keyboard.type("red yellow green cyan ")
    assert (draft(page), played(page)) == ("rygc", [])
    page.keyboard.press("ArrowDown")
    for key, code in zip("кнпс", "RYGC", strict=True):
        page.dispatch_event("#board", "keydown", {"key": key, "code": f"Key{code}"})
    page.keyboard.press("Enter")
    says(page, "Guess 1: red yellow green cyan.", "#announce")


def test_editing_keys_and_pasting(visit, against):
    page = visit()
    against(page)
    page.keyboard.type("12777")
    says(page, "7 is not one of 1-6", "#trouble")
    for key, row in ("Backspace", "12__"), ("ArrowLeft", "12__"), ("ArrowLeft", "12__"), ("Delete", "_2__"):
        page.keyboard.press(key)
        assert draft(page) == row
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
    }"""
    page.evaluate(paste, "123")
    says(page, "3 pegs given, 4 needed", "#trouble")
    page.evaluate(paste, "[６, 5, 4, 3]\n")
    assert draft(page) == "6543"


def test_guesses_typed_ahead_are_all_played_but_a_doubtful_one_waits(visit, against):
    page = visit()
    against(page)
    burst = "keys => keys.forEach(key => document.dispatchEvent(new KeyboardEvent('keydown', {key})))"
    page.evaluate(burst, [*"3344", "Enter", *"5566", "Enter", *"11226", "Enter"])
    says(page, "guess 3")
    says(page, "only 4 pegs", "#trouble")
    assert played(page) == ["3344", "5566"]
    for key in "ArrowUp", "Enter":
        page.keyboard.press(key)
    says(page, "That was guess 2", "#trouble")
    page.keyboard.press("Enter")
    says(page, "guess 4")


def test_a_second_enter_or_tap_does_not_dismiss_the_result(visit, against):
    visit.device.clock.install(time=0)
    page = visit()
    against(page, games=2)
    page.clock.pause_at(3600)
    page.reload()
    says(page, "guess 1")
    page.keyboard.type("1234")
    page.keyboard.down("Enter")
    says(page, "You needed 1 guess.")
    page.locator("#again").click(force=True)
    page.dispatch_event("#board", "keydown", {"key": "Enter"})
    page.clock.run_for(1000)
    page.keyboard.down("Enter")  # still held
    assert page.text_content("#again") == "Swap sides"
    page.keyboard.up("Enter")
    page.keyboard.press("Enter")
    says(page, "Waiting for Ann", "#again")


def test_the_second_half_of_a_double_tap_presses_nothing_new(visit, against):
    visit.device.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', {value: 0})")
    page = visit()
    against(page)
    page.dblclick("#resign")  # its second half lands outside the question, which would close it
    expect(page.locator("#sheet")).to_be_visible()
    press(page, "Not now")
    page.keyboard.type("1122\n1122")
    says(page, "guess 2")
    page.dblclick("#submit")
    says(page, "That was guess 1", "#trouble")
    assert played(page) == ["1122"]


def test_a_translated_page_still_takes_taps_and_shows_news(visit, against):
    page = visit()
    against(page)
    page.evaluate(
        """() => document.querySelectorAll("#tray button, #heading").forEach(node => {
            const font = Object.assign(document.createElement("font"), {textContent: node.textContent + "."});
            node.replaceChildren(font);
        })"""
    )
    for index in 0, 0, 1, 1:
        page.locator("#tray font").nth(index).click()
    page.click("#submit")
    expect(page.locator("#heading")).to_have_text("Your guess 2 of 12")
    assert played(page) == ["1122"]


def test_the_pencil_by_tap_and_by_key(visit, against):
    page = visit()
    against(page)
    enter(page, "1526")
    says(page, "guess 2")
    page.click("#pencil")
    page.locator(".marked .peg").nth(2).click()
    button(page, "5").click()
    page.click("#pencil")
    assert draft(page) == "__2_" and page.locator(".marked .crossed").all_text_contents() == ["5"]
    for name in *"334", "Delete", "Delete", *"14", "Guess":
        button(page, name).click()
    says(page, "guess 3")
    assert (played(page)[1], draft(page)) == ("3124", "__2_")
    for key in "1", "Shift+Digit8", "Shift+Digit1", "6":
        page.keyboard.press(key)
    expect(button(page, "6, crossed out")).to_be_visible()
    assert page.locator(".held").all_text_contents() == ["1", "2"]
    enter(page, "1344")
    says(page, "guess 4")
    assert (played(page)[2], draft(page)) == ("1344", "1___")
    button(page, "6, crossed out").click(button="right")
    expect(button(page, "6")).to_be_visible()
