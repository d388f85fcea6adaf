import pytest
from playwright.sync_api import sync_playwright

from tests.page.racers import Racer
from tests.support.browser import HOST, launch, says, sit
from tests.support.processes import PATIENCE, free_port


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def visit(browser, server):
    """Opens tabs of one browser, and fails the test if any has a console error or shows an alert."""
    problems = []

    def log(message):
        # Chromium itself reports each attempt to reach a server that is down; a page cannot prevent that.
        unreachable = "WebSocket connection" in message.text or "ERR_CONNECTION_REFUSED" in message.text
        if message.type == "error" and not (visit.outage and unreachable):
            problems.append(message.text)

    def visit(query="", width=360, height=640, device=None, origin=None):
        page = (device or visit.device).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.set_viewport_size({"width": width, "height": height})
        page.on("console", log)
        for event in "pageerror", "dialog":
            page.on(event, problems.append)
        page.goto(f"{origin or visit.origin}/{query}")
        assert origin or not page.evaluate("isSecureContext")
        return page

    visit.outage = False
    visit.origin = f"http://{HOST}:{server.port}"
    visit.device = browser.new_context(reduced_motion="reduce")
    yield visit
    for context in browser.contexts:
        context.close()
    assert problems == []


@pytest.fixture
def against(server, connect):
    """Seats a tab as the breaker of a known secret, and returns its setter."""

    def against(page, secret="1234", name="Ann", room=None, **terms):
        setter = connect(server.url).send("play", role="setter", name=name, room=room, **terms)
        setter.until("waiting")
        sit(page, room=room)
        setter.token, setter.game = setter.until("seated")["token"], setter.until("state")["game"]
        setter.send("secret", game=setter.game, code=secret)
        says(page, "Your guess 1 of")
        return setter

    return against


@pytest.fixture
def racer(server, cleanup):
    def racer(name, **fields):
        cleanup.callback((made := Racer(server.url, name, **fields)).close)
        return made

    return racer


@pytest.fixture
def server(start_server):
    """Gives out the address that the tabs use, so that invitations have a QR code."""
    port = free_port()
    return start_server("--public-url", f"ws://{HOST}:{port}/ws", port=port)


@pytest.fixture
def phone(visit, browser):
    """Opens a tab on a device of its own."""
    return lambda query="", *size: visit(query, *size, device=browser.new_context(reduced_motion="reduce"))
