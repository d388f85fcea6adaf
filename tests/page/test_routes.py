import json
from urllib.parse import urlencode

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request

from mastermind_server.net.routes import Routes

OWN = ["ws://192.0.2.7:1296/ws", "ws://198.51.100.7:1296/ws"]


def get(path, host="localhost:1296", public=None, own=OWN, headers=()):
    return Routes(public, lambda: own).answer(Request(path, Headers(headers, Host=host)))


@pytest.mark.parametrize(
    ("asked", "page"),
    [
        ({}, "http://192.0.2.7:1296/"),
        ({"host": "198.51.100.7:1296"}, "http://198.51.100.7:1296/"),
        ({"host": "elsewhere.example"}, "http://192.0.2.7:1296/"),
        ({"public": "wss://games.example/lunch/ws"}, "https://games.example/lunch/"),
    ],
)
def test_an_invitation_leads_only_to_this_server(asked, page):
    query = urlencode({"role": "breaker", "room": "café & co"})
    assert json.loads(get(f"/invitation.json?{query}", **asked).body)["url"] == f"{page}?{query}"


@pytest.mark.parametrize("query", ["race=", "race=7b"])
def test_an_invitation_to_a_race(query):
    assert json.loads(get(f"/invitation.json?{query}", own=["ws://lan.test:1/ws"]).body)["url"].endswith(
        query
    )


@pytest.mark.parametrize(
    ("host", "page"), [("forwarded.test:80", "http://forwarded.test:80/"), ("x/../y", None)]
)
def test_a_server_that_knows_only_loopback_invites_to_the_address_that_was_used(host, page):
    assert json.loads(get("/invitation.json", host, own=["ws://127.0.0.1:1296/ws"]).body).get("url") == page


@pytest.mark.parametrize("query", ["url=http://x.example", "role=judge", "room=" + "x" * 33, "room=a%0Ab"])
def test_an_invitation_holds_nothing_but_a_role_and_a_room(query):
    response = get(f"/invitation.json?{query}")
    assert response.status_code == 400 and json.loads(response.body)["message"]


@pytest.mark.parametrize(
    ("host", "sockets"),
    [
        ("Lunch.local:1296", " ws://lunch.local:1296 wss://lunch.local:1296"),
        ("[::1]:80", ""),
        ("x; img-src *", ""),
    ],
)
def test_the_policy_names_the_socket(host, sockets):
    assert get("/", host).headers["Content-Security-Policy"].endswith(f"connect-src 'self'{sockets}")


def test_the_presets_are_published():
    classic = {"preset": "classic", "pegs": 4, "symbols": "123456", "turns": 12, "repeats": True}
    assert json.loads(get("/presets.json").body)[0] == classic


@pytest.mark.parametrize(("healthy", "status"), [(True, 200), (False, 503)])
def test_the_health_check_follows_the_store(healthy, status):
    assert Routes(None, healthy=lambda: healthy).answer(Request("/healthz", Headers())).status_code == status
