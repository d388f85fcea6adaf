import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import HOST, launch
from tests.support.processes import PATIENCE
from tests.support.sockets import pair

NAME = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def visit(server):
    """Opens tabs of one browser, and fails the test if any has a console error or shows an alert."""
    problems = []

    def log(message):
        # Chromium itself reports each attempt to reach a server that is down; a page cannot prevent that.
        if message.type == "error" and not (visit.outage and "WebSocket connection" in message.text):
            problems.append(message.text)

    def visit(query="", width=360, height=640):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", log)
        for event in "pageerror", "dialog":
            page.on(event, problems.append)
        page.goto(f"http://{HOST}:{server.port}/{query}")
        assert not page.evaluate("isSecureContext")
        return page

    visit.outage = False
    with sync_playwright() as playwright, launch(playwright) as browser:
        context = browser.new_context()
        yield visit
    assert problems == []


def says(page, text, where="#status"):
    expect(page.locator(where)).to_contain_text(text)


def enter(page, code):
    page.keyboard.type(code)
    page.keyboard.press("Enter")


def test_a_phone_plays_the_terminal_through_a_reload_and_a_restart(visit, server, spawn):
    flags = "--role", "setter", "--server", server.url, "--name", NAME, "--room", "den"
    terminal = spawn("mastermind-client", *flags).type("1234")
    page = visit("?room=den&role=breaker")
    page.get_by_role("button", name="Join as the breaker in room den").click()
    says(page, "guess 1 of 12")
    says(page, NAME, "#players")
    assert page.locator("main img").count() == 0
    for name in *"115", "Delete", *"22", "Guess":
        page.locator("#controls").get_by_role("button", name=name).click()
    says(page, "Guess 1: 1 1 2 2. 1 exact, 1 misplaced.", "#announce")
    page.reload()
    says(page, "guess 2 of 12")
    assert [page.locator(f"#rows .{kind}").count() for kind in ("exact", "misplaced")] == [1, 1]
    visit.outage = True
    server.close()
    says(page, "Reconnecting", "#offline")
    enter(page, "1234")
    server.start()
    says(page, "Congratulations! You broke the code in 2 guesses.")
    assert terminal.finish() == 0 and " 2. 1234" in terminal.output


def test_two_tabs_play_a_match_by_keyboard_and_a_projector_follows(visit):
    ann, bob = visit(), visit("?role=breaker", 1280, 720)
    ann.get_by_label("Your name").fill("Ann")
    ann.locator("summary").press("Enter")
    ann.get_by_label("Games").fill("2")
    ann.get_by_label("Seconds a move").fill("600")
    ann.locator("[value=setter]").press("Enter")
    says(ann, "?role=breaker", "#invitation")
    bob.get_by_label("Your name").press("Enter")
    projector = visit("?watch", 1280, 720)
    projector.get_by_role("button", name="Ann sets").click()
    for setter, breaker, guesses in (ann, bob, ["1111", "6655"]), (bob, ann, ["6655"]):
        says(setter, "Choose your secret")
        says(setter, "Clock", "#clock")
        enter(setter, "6655")
        for turn, guess in enumerate(guesses, 1):
            says(breaker, f"Your move: guess {turn}")
            assert "6" not in setter.inner_text("#secret") + projector.inner_text("#secret")
            enter(breaker, guess)
        says(setter, "broke the code")
        says(breaker, "Congratulations")
        if setter is ann:
            ann.keyboard.press("Enter"), bob.keyboard.press("Enter")
    says(projector, "Ann wins the match", "#detail")
    ann.keyboard.press("Enter")
    says(bob, "Ann offers a rematch", "#detail")
    bob.keyboard.press("Enter")
    says(projector, "Game 1 of 2", "#match")


def test_a_rematch_offered_to_someone_who_leaves_turns_into_a_new_search(visit, server, connect):
    setter = connect(server.url).send("play", role="setter")
    page = visit()
    page.click("[value=breaker]")
    setter.send("resign", game=setter.until("state")["game"])
    page.click("#again")
    says(page, "Waiting", "#again")
    setter.close()
    says(page, "Play again", "#again")
    page.click("#again")
    says(page, "Waiting for a setter", "#waiting-for")


def test_solo_with_chosen_rules_fits_a_phone_and_the_server_does_the_judging(visit):
    page = visit()
    page.get_by_label("Rules").select_option("bulls")
    page.locator("summary").click()
    page.get_by_label("Pegs", exact=True).first.fill("9")
    page.click("#solo")
    says(page, "2 to 8 pegs", "#trouble")
    page.get_by_label("Pegs", exact=True).first.fill("8")
    page.click("#solo")
    says(page, "guess 1 of 10")
    enter(page, "11234567")
    says(page, "1 is repeated", "#trouble")
    assert page.evaluate(
        "[...document.querySelectorAll('html, main, #rows')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    page.click("#resign"), page.click("#yes")
    says(page, "The secret was", "#detail")
    page.click("#again")
    says(page, "guess 1 of 10")
    page.click("#leave"), page.click("#yes")
    expect(page.locator("#solo")).to_be_visible()


def test_waking_from_sleep_replaces_a_socket_that_only_looks_open(visit, server, connect):
    _, breaker, game = pair(connect, server.url)
    page = visit(f"?watch={game}")
    says(page, "guess 1")
    with page.expect_websocket():
        page.evaluate(
            "const now = Date.now; Date.now = () => now() + 60000;"
            "document.dispatchEvent(new Event('visibilitychange'))"
        )
    breaker.send("guess", game=game, turn=1, code="1111")
    says(page, "guess 2")
