"""Solving a puzzle on the page, and printing a worksheet."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.page.checks import check
from tests.support.browser import button, draft, enter, press, says, scan
from tests.support.processes import run

pytestmark = pytest.mark.slow

QUERY = "preset=bulls&pegs=3&row=682=1,0&row=614=0,1&row=206=0,2&row=738=0,0&row=780=0,1"


def test_a_linked_puzzle_is_noted_helped_reloaded_and_solved(visit):
    page = visit(f"?puzzle&{QUERY}&utm_source=chat", 320)
    check(page, "#clues")
    press(page, "0 in first place", "Help")
    says(page, "crossed out too much", "#said")
    press(page, "Help")
    says(page, "Look at row 4", "#said")
    expect(page.locator(".cited .turn")).to_have_text(["4"])
    press(page, "Why?", "0")
    check(page, ".cited")
    page.reload()
    expect(button(page, "7 in third place, crossed out")).to_be_visible()
    assert draft(page) == "0__"
    enter(page, "62")
    says(page, "If 062 were the secret, row 1", "#said")
    expect(page.locator(".cited .turn")).to_have_text(["1"])
    enter(page, "042")
    says(page, "You have solved 1 puzzle", "#said")
    page.reload()
    says(page, "Find the one code", "#said")
    enter(page, "042")
    says(page, "You have solved this one before", "#said")
    press(page, "Link")
    assert scan(page).endswith(f"/?puzzle&{QUERY}")
    press(page, "Close", "Levels")
    says(page, "3. The padlock3 pegs, all different1 solved", ".sheet")
    check(page, ".sheet.ladder")


def test_the_ladder_suggests_moving_up_after_three(visit):
    page = visit()
    page.locator("#puzzles").press("Enter")
    for onward in "Next puzzle", "Next puzzle", "Move up a level":
        says(page, "Find the one code", "#said")
        says(page, "Level 1")
        for _ in range(40):
            page.keyboard.press("PageDown")
        enter(page, "".join(page.locator("#pencilled .peg:not(.crossed)").all_text_contents()))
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


def test_a_hard_proof_fits_a_projector(visit):
    page = visit("?puzzle&preset=classic&row=3142=1,1&row=5446=2,1&row=4331=1,1&row=5163=0,2", 1280, 720)
    says(page, "Classic, hard")
    for _ in range(34):
        page.keyboard.press("PageDown")
        assert all(
            page.locator(part).bounding_box()["y"] + page.locator(part).bounding_box()["height"] <= 720
            for part in ("#said", "#clues")
        )


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_worksheet_is_one_page_of_the_labs_puzzles_and_then_the_answers(visit, paper):
    page = visit("?puzzle&sheet&seed=7", 1280, 720)
    check(page, ".paper")
    made = [
        *map(
            json.loads, run("mastermind-lab", "puzzle", "--sheet", "--seed", 7, "--json").stdout.splitlines()
        )
    ]
    expect(page.locator(".key h3")).to_have_text(
        [f"Puzzle {n}: {each['answer']}" for n, each in enumerate(made, 1)]
    )
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator(".boxes td").first.evaluate("cell => getComputedStyle(cell).color") == "rgb(0, 0, 0)"

    def pages():
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    with_answers = pages()
    page.locator(".key").evaluate("key => key.remove()")
    assert pages() == 1 < with_answers


def test_with_no_coach_there_are_no_puzzles(visit, start_server, tmp_path):
    other = start_server("--no-coach", "--data", tmp_path / "other")
    page = visit(origin=f"http://127.0.0.1:{other.port}")
    expect(page.locator("#solo")).to_be_visible()
    expect(page.locator("#puzzles")).to_have_count(0)
