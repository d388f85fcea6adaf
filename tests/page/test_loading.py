"""The page is one small request, is never stale, and says something when it cannot start."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.page.steps import choose_a_million_codes
from tests.page.test_routes import get
from tests.support.browser import enter, press, says


def test_a_first_visit_is_under_70_kb_and_a_second_gets_no_body():
    first, plain = get("/", headers={"Accept-Encoding": "gzip, br"}), get("/")
    assert len(first.body) < 68_000 and gzip.decompress(first.body) == plain.body
    second = get("/", headers={"If-None-Match": first.headers["ETag"]})
    assert (second.status_code, second.body, first.headers["Cache-Control"]) == (304, b"", "no-cache")
    assert get("/", headers={"If-None-Match": 'W/"older"'}).status_code == 200


@pytest.mark.slow
def test_an_open_page_loads_itself_again_when_its_server_has_another(visit, server, start_server):
    page = choose_a_million_codes(visit())
    press(page, "Play the computer")
    says(page, "guess 1")
    enter(page, "112233")
    expect(page.locator("#hint")).to_be_visible()
    visit.outage = True
    server.close()
    start_server("--no-coach", port=server.port)
    expect(page.locator("#hint")).to_have_count(0)
    says(page, "guess 2")


@pytest.mark.slow
def test_the_teaching_screens_are_fetched_on_first_use_and_again_after_a_failure(visit):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.evaluate("() => { const real = fetch; fetch = () => { fetch = real; return Promise.reject(); }; }")
    assert page.evaluate("window.mastermindTeaching") is None
    page.locator("#puzzles").press("Enter")
    says(page, "out of reach", "#trouble")
    page.locator("#puzzles").press("Enter")
    says(page, "Level 1")
    assert any(url.endswith("/teaching.js") for url in asked)


@pytest.mark.slow
def test_a_page_that_is_cut_off_offers_to_try_again(visit):
    # Chromium takes a routed page for a stranger's, and would refuse it the icon.
    whole = get("/").body.replace(b"icon.svg", b"data:,")
    visit.device.route(
        f"{visit.origin}/",
        lambda route: route.fulfill(body=whole[:-20_000], content_type="text/html"),
        times=1,
    )
    page = visit()
    page.get_by_role("link", name="try again").click()
    expect(page.locator("#solo")).to_be_visible()


@pytest.mark.slow
def test_a_browser_that_is_too_old_is_told_which_version_it_needs(visit):
    visit.device.add_init_script("delete window.HTMLDialogElement; delete Array.prototype.at")
    says(visit(), "This browser is too old", "#loading")
    says(visit(), "Safari 15.4", "#loading")


@pytest.mark.slow
def test_a_network_that_passes_pages_and_refuses_sockets_is_named(visit):
    filtering = [True]
    visit.device.route_web_socket(
        "**/ws", lambda socket: socket.close() if filtering[0] else socket.connect_to_server()
    )
    page = visit("?daily")
    says(page, "may be blocking WebSockets. Try another network", "#trouble")
    filtering[0] = False
    says(page, "Today’s code")
    expect(page.locator("#trouble")).to_be_empty()
