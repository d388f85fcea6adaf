"""A game in Firefox and in WebKit, at an address that is no secure context."""

import os
import socket
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.options import ArgOptions

from tests.page.checks import MEASURE, TO_PLAY
from tests.support.browser import HOST
from tests.support.processes import eventually, free_port, program

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def drive(spawn, cleanup, tmp_path, monkeypatch):
    """Starts a WebDriver server, with a home of its own, and opens a session with it."""
    monkeypatch.setenv("no_proxy", "*")

    def drive(command, options, **env):
        port = free_port()
        spawn(program(command), f"--port={port}", env={"HOME": str(tmp_path), **env})
        eventually(lambda: listening(port))
        driver = webdriver.Remote(f"http://127.0.0.1:{port}", options=options)
        cleanup.callback(driver.quit)
        return driver

    return drive


@pytest.fixture
def firefox(drive):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr"))
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", HOST)
    options.set_preference("network.dns.disabled", True)  # for every other name
    options.set_preference("network.proxy.type", 0)
    return drive("geckodriver", options), HOST


@pytest.fixture
def webkit(drive, spawn):
    display = spawn(program("Xvfb"), "-displayfd", 1, "-nolisten", "tcp").expect(r"(?m)^(\d+)$")[1]
    driver = drive(
        "WebKitWebDriver", ArgOptions(), DISPLAY=f":{display}", WEBKIT_DISABLE_COMPOSITING_MODE="1"
    )
    # WebKit cannot be given a name for loopback, but it does not trust this spelling of it.
    return driver, "[::ffff:7f00:1]"


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_an_invitation_a_game_and_a_resumed_seat(server, connect, request, engine):
    driver, host = request.getfixturevalue(engine)

    def find(selector, text=""):
        def found():
            with suppress(WebDriverException):
                element = driver.find_element(By.CSS_SELECTOR, selector)
                return text in element.get_property("textContent") and element

        return eventually(found, lambda: driver.page_source)

    setter = connect(server.url).send("play", role="setter", name="Ann", room="den", clock=3600)
    driver.get(f"http://{host}:{server.port}/?role=breaker&room=den")
    assert driver.execute_script("return isSecureContext") is False
    find("#invitation", "Ann invites you")
    find("#join").send_keys(webdriver.Keys.ENTER)
    setter.send("secret", game=setter.until("state")["game"], code="1234")
    find("#heading", "Your guess 1 of 12")
    for symbol in "1122":
        find(f"#tray [aria-label='{symbol}']").click()
    find("#submit").click()
    find("#announce", "1 in the right place, 1 in a wrong place")
    measure = f"const measure = {MEASURE} measure(arguments[0]).then(arguments[1])"
    assert driver.execute_async_script(measure, [".marked .mark", *TO_PLAY]) == []

    driver.execute_script("sessionStorage.clear()")  # as closing the tab does
    driver.refresh()
    find("#seats button", "Resume").click()
    find("#heading", "Your guess 2 of 12")
    webdriver.ActionChains(driver).send_keys("1234", webdriver.Keys.ENTER).perform()
    find("#heading", "You needed 2 guesses.")
    find("#leave").send_keys(webdriver.Keys.ENTER)
    find("[value=setter]").click()
    find("#copy").click()
    find("#copy", "Copied")
