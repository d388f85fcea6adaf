"""Solving a puzzle on the page, and printing a worksheet."""

import json
import re

import pytest
from playwright.sync_api import expect

from mastermind_shared import Rules
from mastermind_solver.puzzles import LADDER
from mastermind_solver.puzzles.make import puzzles
from tests.page.checks import check
from tests.support.browser import button, draft, enter, press, says, scan
from tests.support.processes import run

pytestmark = pytest.mark.slow

QUERY = "preset=bulls&pegs=3&row=682=1,0&row=614=0,1&row=206=0,2&row=738=0,0&row=780=0,1"


def test_a_linked_puzzle_is_noted_helped_reloaded_and_solved(visit):
    page = visit(f"?puzzle&{QUERY}&utm_source=chat", 320)
    check(page, "#clues")
    press(page, "0 in first place", "Help")
    says(page, "first place cross out too much", "#said")
    expect(page.locator(".cell.given")).to_have_accessible_name("0 in first place, crossed out")
    press(page, "Help")
    says(page, "first place start again", "#said")
    press(page, "Help")
    says(page, "Look at row 4", "#said")
    expect(page.locator(".cited .turn")).to_have_text(["4"])
    press(page, "Why?")
    expect(page.locator("#clues .cannot")).to_have_text(["7", "3", "8"])
    check(page, ".cited")
    press(page, "Close help", "0")
    page.reload()
    expect(button(page, "7 in third place, crossed out")).to_be_visible()
    assert draft(page) == "0__"
    enter(page, "62")
    says(page, "If 062 were the secret, row 1 would get one in the right place and one in a wrong", "#said")
    check(page, ".trial")
    expect(page.locator(".cited .turn")).to_have_text(["1"])
    enter(page, "042")
    says(page, "You have solved 1 puzzle", "#said")
    page.reload()
    says(page, "You have solved this one", "#said")
    press(page, "Delete")
    expect(button(page, "Check")).to_be_visible()
    says(page, "Find the one code", "#said")
    page.keyboard.type("2")
    press(page, "How to play")
    says(page, "3 pegs, all different", ".sheet")
    check(page, ".signs")
    press(page, "Got it")
    press(page, "Link")
    assert scan(page).endswith(f"/?puzzle&{QUERY}")
    press(page, "Close", "Levels")
    says(page, "3. The padlock3 pegs, all different1 of 3", ".sheet")
    check(page, ".sheet.ladder")


def test_the_ladder_suggests_moving_up_after_three(visit):
    page = visit()
    page.locator("#puzzles").press("Enter")
    for onward in "Next puzzle", "Next puzzle", "Move up a level":
        says(page, "Find the one code", "#said")
        says(page, "Level 1")
        for _ in range(40):
            page.keyboard.press("PageDown")
        enter(page, "".join(page.locator("#pencilled .place .peg:not(.crossed)").all_text_contents()))
        press(page, onward)
    says(page, "Level 2")
    says(visit("?puzzle"), "Level 2")


def test_a_link_leaves_the_ladder_alone_and_a_proof_goes_back_and_is_not_dealt_again(visit):
    page = visit()
    page.locator("#puzzles").press("Enter")
    press(page, "Help")
    question, own, crossed = page.locator("#said").text_content(), page.url, page.locator(".crossed")
    press(page, "Why?")
    page.keyboard.press("PageUp")
    expect(page.locator("#said")).to_have_text(question)
    expect(crossed).to_have_count(0)
    page.go_back()
    expect(page.locator("#solo")).to_be_visible()
    page.go_forward()
    says(page, "Level 1")
    for query in QUERY, "pegs=3&symbols=1234&row=234=1,0&row=333=1,0":
        says(visit(f"?puzzle&{query}"), "Find the one code", "#said")
    says(page := visit("?puzzle"), "Level 1")
    assert page.url == own
    for _ in range(40):
        page.keyboard.press("PageDown")
    says(page := visit("?puzzle"), "Level 1")
    expect(page.locator(".crossed")).to_have_count(0)


HARD = "preset=classic&row=1354=0,2&row=3343=0,1&row=5226=1,2&row=1665=0,1"

# Names whatever is off the screen, or on a phone under the buttons.
OUT_OF_VIEW = """() => {
    const buttons = document.querySelector(".steps").getBoundingClientRect();
    return [...document.querySelectorAll(".cited, #said, .cell")].filter(element => {
        const box = element.getBoundingClientRect();
        const floor = box.left < buttons.right ? buttons.top : innerHeight;
        return box.top < 0 || box.bottom > floor + 1 || box.right > innerWidth;
    }).map(element => element.ariaLabel ?? element.textContent);
}"""


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
@pytest.mark.parametrize("query", [HARD, "level=hard&seed=21", QUERY], ids=["hard", "seeded", "padlock"])
def test_every_press_is_in_view_with_its_rows_and_notes_that_suit_a_thumb(visit, query, size):
    page = visit(f"?puzzle&{query}", *size)
    press(page, "Help")
    presses = 0
    while page.locator(".explaining").count():
        assert page.evaluate(OUT_OF_VIEW) == [], page.locator("#said").text_content()
        page.keyboard.press("PageDown")
        presses += 1
    cell = page.locator(".cell").first.bounding_box()
    assert presses > 10 and min(cell["width"], cell["height"]) >= 40


def test_a_supposition_is_pencilled_in_kept_by_a_reload_and_rubbed_out(visit):
    page = visit(f"?puzzle&{HARD}")
    pencilled = page.locator(".pencilled-out")
    press(page, "Help")
    while not pencilled.count():
        page.keyboard.press("PageDown")
    says(page, "Suppose that 2 is first", "#said")
    press(page, "Next")
    said = page.locator("#said").text_content()
    page.reload()
    expect(page.locator("#said")).to_have_text(said)
    expect(pencilled).to_have_count(4)
    expect(button(page, "How many of 2: exactly 2")).to_be_visible()
    check(page, ".in-pencil")
    press(page, "Back")
    expect(pencilled).to_have_count(2)
    press(page, *["Next"] * 4)
    says(page, "So 2 is not first", "#said")
    expect(pencilled).to_have_count(0)
    expect(button(page, "2 in first place, crossed out")).to_be_visible()


def test_a_count_is_noted_by_tapping_and_help_mends_one_that_is_wrong(visit):
    page = visit(f"?puzzle&{HARD}")
    press(page, "How many of 2: 0 to 4")
    expect(page.locator(".place .crossed")).to_have_text(["2"] * 4)
    press(page, "How many of 2: exactly 0", "How many of 2: 1 to 4", "Help")
    says(page, "the count of 2", "#said")
    press(page, "Help")
    expect(button(page, "How many of 2: 0 to 4")).to_be_visible()


def test_another_level_and_back_is_the_same_puzzle(visit):
    page = visit("?puzzle")
    says(page, "Level 1")
    first = page.url
    for level in 2, 1:
        press(page, "Levels")
        page.locator(".ladder .setting").nth(level - 1).press("Enter")
        says(page, f"Level {level}")
    assert page.url == first


def test_the_last_star_earns_a_certificate_and_the_masters_puzzles(visit):
    page = visit()
    kinds = [f"{r.pegs},{len(r.symbols)},{str(r.repeats).lower()},{level}" for _, r, level in LADDER]
    solved = dict.fromkeys(kinds, 3) | {kinds[-1]: 2}
    page.evaluate("progress => localStorage.puzzles = progress", json.dumps({"solved": solved}))
    page = visit("?puzzle&level=hard&seed=1")
    says(page, "Level 6")
    enter(page, next(puzzles(Rules.of(), "hard", 1)).answer)
    press(page, "Your certificate")
    page.get_by_label("Name on it").fill("Ann")
    says(page, "Annhas solved 18 Mastermind puzzles", ".certificate")
    check(page, ".certificate")
    page.reload()
    press(page, "Levels", "Master's puzzles")
    says(page, "5 pegs", "#said")


def test_marks_are_printed_in_ink_and_not_as_fills(visit):
    page = visit(f"?puzzle&{QUERY}")
    page.emulate_media(media="print", color_scheme="dark")
    colour, border, width = page.locator("#clues .exact").first.evaluate(
        "mark => { const style = getComputedStyle(mark);"
        " return [style.borderTopColor, parseFloat(style.borderTopWidth), mark.offsetWidth]; }"
    )
    assert colour == "rgb(0, 0, 0)" and 2 * border >= width - 2


@pytest.mark.parametrize(
    ("paper", "chip", "flags"),
    [("A4", "One of each", []), ("Letter", "5. Classic, medium", ["--level", "medium"])],
)
def test_the_worksheet_is_one_page_of_the_labs_puzzles_and_then_the_answers(visit, paper, chip, flags):
    page = visit("?puzzle&sheet", 1280, 720)
    press(page, chip)
    page.reload()
    check(page, ".paper")
    seed = page.url.rpartition("seed=")[2]
    lines = run("mastermind-lab", "puzzle", "--sheet", *flags, "--seed", seed, "--json").stdout.splitlines()
    made = [json.loads(line) for line in lines]
    expect(page.locator(".key h3")).to_have_text(
        [f"Puzzle {n}: {each['answer']}" for n, each in enumerate(made, 1)]
    )
    presses = sum(len(step["presses"]) for each in made for step in each["steps"])
    expect(page.locator(".key .picture")).to_have_count(presses)
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator(".boxes td").first.evaluate("cell => getComputedStyle(cell).color") == "rgb(0, 0, 0)"

    def pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    with_answers = pages()
    page.locator(".key").evaluate("key => key.remove()")
    assert pages() == 1 < with_answers


def test_a_worksheet_says_that_it_is_being_made_and_cannot_be_printed_until_it_is(visit):
    page = visit("?puzzle&sheet&seed=1")
    expect(page.locator(".key")).to_be_visible()
    held = []
    page.route(re.compile("seed="), lambda route: held.append(route))
    press(page, "Other puzzles")
    says(page, "The worksheet is being made", "#making")
    expect(button(page, "Print")).to_be_disabled()
    page.unroute_all()  # which lets those that were held go on
    expect(button(page, "Print")).to_be_enabled()
    expect(page.locator("#making")).to_have_count(0)


def test_back_brings_back_the_notes_that_were_cleared(visit):
    page = visit(f"?puzzle&{QUERY}")
    press(page, "7 in first place", "Clear the notes", "Clear the notes")
    expect(button(page, "7 in first place, crossed out")).to_have_count(0)
    page.locator(".steps").get_by_label("Back").click()
    expect(button(page, "7 in first place, crossed out")).to_be_visible()


def test_with_no_coach_there_are_no_puzzles(visit, start_server, tmp_path):
    other = start_server("--no-coach", "--data", tmp_path / "other")
    page = visit(origin=f"http://127.0.0.1:{other.port}")
    expect(page.locator("#solo")).to_be_visible()
    expect(page.locator("#puzzles")).to_have_count(0)
