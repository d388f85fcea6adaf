"""A race's screen for a projector."""

import pytest
from playwright.sync_api import expect

from tests.page.checks import CUT_NAMES, STAGE_FAULTS, fits
from tests.support.browser import button, confirm, press, says, scan

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("count", "preset"), [(2, "Classic"), (13, "Super"), (60, "Classic")])
def test_everyone_fits_from_the_gathering_to_the_podium(visit, racer, count, preset):
    screen = visit("?race=7b&screen", 1280, 720)
    screen.locator("#terms").press("Enter")
    press(screen, preset, "Rounds: less", "Done")
    racers = [racer("Maximiliane Wolfeschlegelstein W"[: 3 + 29 * (n % 2)], room="7b") for n in range(count)]
    lines = screen.locator("#standings li")
    expect(lines).to_have_count(count)
    fits(screen)
    assert scan(screen) == f"{visit.origin}/?race=7b"
    for number in 1, 2:
        press(screen, f"Start round {number}")
        secret = racers[0].deal().solve()
        for each in racers[1:-1]:
            each.deal().guess(secret)
        says(screen, f"{count - 1} of {count} finished", ".tally")
        expect(lines).to_have_count(count)
        if number == 1:
            fits(screen)
            assert scan(screen) == f"{visit.origin}/?race=7b"
            screen.reload()
        press(screen, "End the round", "End it")
        says(screen, secret, "#answer .secret")
        says(screen, "won the round", ".caption")
        expect(screen.locator("#standings li, #podium li")).to_have_count(count)
        expect(screen.locator("#podium li")).to_have_count(0 if number == 1 else min(3, count - 1))
        fits(screen)
    press(screen, "QR code")
    assert scan(screen) == f"{visit.origin}/?race=7b"
    fits(screen)
    press(screen, "Start a new race")
    confirm(screen)
    says(screen, "Round 1 of 2")


def test_a_screen_that_finds_a_deserted_race_starts_afresh_under_a_new_word(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    ann = racer("Ann")
    says(screen, "Ann", "#standings")
    screen.keyboard.press("Space")
    ann.deal().solve()
    ann.close()
    press(screen, "More", "Open a new race, with a new link", "Open it")
    says(screen, "Names appear here", ".vacant")
    word = scan(screen).removeprefix(f"{visit.origin}/?race=")
    racer("Bob", room=word)
    screen.reload()
    expect(screen.locator("#standings li")).to_have_text(["Bob"])


def test_the_measuring_notices_what_does_not_fit(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    racer("Ann")
    says(screen, "Ann", "#standings")
    screen.locator("#standings").evaluate("node => node.style.setProperty('--high', '900px')")
    assert "Ann is off" in screen.evaluate(STAGE_FAULTS)


def test_names_of_ten_letters_are_whole_among_sixty(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    racers = [racer(f"Alexandr{a}{b}") for a in "aeiouy" for b in "bcdhknpqsv"]
    expect(screen.locator("#standings li")).to_have_count(60)
    assert screen.evaluate(CUT_NAMES) == []
    press(screen, "Start round 1")
    secret = racers[0].deal().solve()
    for each in racers[1:40]:
        each.deal().guess(secret)
    says(screen, "40 of 60 finished", ".tally")
    assert screen.evaluate(CUT_NAMES) == []
    for steps, shown in (
        (("End the round", "End it"), "is over"),
        (("More", "Finish the race", "Finish it"), "wins"),
    ):
        press(screen, *steps)
        says(screen, shown)
        assert screen.evaluate(CUT_NAMES) == []


def test_two_classes_in_a_row_with_the_first_cut_short(visit, racer):
    screen = visit("?race&screen", 1280, 720)
    says(screen, "You have opened a new race", ".tip")
    first = [racer(name) for name in ("Emma", "Rude", "Noah", "Mia")]
    says(screen, "4 players")
    footer = (
        "[...document.querySelectorAll('.footer button:not(.setting)')].map(n => n.getBoundingClientRect().x)"
    )
    places = screen.evaluate(footer)
    screen.keyboard.press("PageDown")
    secret = first[0].deal().solve()
    first[1].deal().guess(secret)
    says(screen, "2 of 4 finished", ".tally")
    assert screen.evaluate(footer) == places
    press(screen, "More", "Finish the race", "Finish it")
    for key in "Space", "Enter", "ArrowRight":  # as the bell rings
        screen.keyboard.press(key)
    says(screen, "Rude wins the race")
    screen.locator("#podium").get_by_role("button", name="Rude").press("Enter")
    press(screen, "Remove")
    says(screen, "Emma wins the race")
    for pupil in first:
        pupil.close()
    screen.go_back()
    says(screen, "host for good", "#sheet")
    press(screen, "Not now", "QR code")
    assert screen.evaluate(footer) == places
    expect(screen.locator("#standings li")).to_have_count(0)
    second = [racer(name) for name in ("Emma", "Noah", "Zoe")]
    expect(screen.locator("#standings li")).to_have_text(["Emma", "Noah", "Zoe"])
    screen.keyboard.press("Space")
    confirm(screen)
    says(screen, "Round 1 of 3")
    secret = second[0].deal().solve()
    for pupil in second[1:]:
        pupil.deal().guess(secret)
    says(screen, "Round 1 of 3 is over")
    assert sorted(screen.locator("#standings .name").all_text_contents()) == ["Emma", "Noah", "Zoe"]


def test_a_screen_that_finds_a_pupil_hosting_opens_a_race_of_its_own(visit, racer):
    racer("Pupil")
    screen = visit("?race&screen", 1280, 720)
    press(screen, "Open a race of my own", "Open it")
    says(screen, "You have opened a new race", ".tip")


def test_a_screen_asks_to_stay_awake(visit, server):
    visit.device.add_init_script("navigator.wakeLock.request = async kind => { window.asked = kind; }")
    screen = visit("?race&screen", 1280, 720, origin=f"http://127.0.0.1:{server.port}")
    expect(button(screen, "QR code")).to_be_visible()
    assert screen.evaluate("window.asked") == "screen"


def test_a_refused_wake_lock_is_asked_for_again_on_a_press(visit, server):
    visit.device.add_init_script(
        "window.asked = 0; navigator.wakeLock.request = async () => { if (++asked < 2) throw 0; return {}; }"
    )
    screen = visit("?race&screen", 1280, 720, origin=f"http://127.0.0.1:{server.port}")
    expect(button(screen, "QR code")).to_be_visible()
    for _ in range(3):
        screen.locator("#heading").click()
    assert screen.evaluate("asked") == 2
