import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_shared.address import page_url, server_url, short_address
from mastermind_shared.errors import BadMessage, BadRules, UsageError
from mastermind_shared.protocol import Error, Guess, Request
from mastermind_shared.wire import decode_reply, decode_request, encode, request_id

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)
nearly_requests = st.fixed_dictionaries(
    {"type": st.sampled_from(["play", "guess", "resume", "watch", "list", "leave"])},
    optional=dict.fromkeys(["id", "role", "rules", "game", "turn", "code", "token", "room"], values),
)


@given(st.binary() | (values | nearly_requests).map(lambda value: json.dumps(value).encode()))
def test_any_frame_is_a_request_or_an_error_that_can_be_sent(frame):
    try:
        assert isinstance(decode_request(frame), Request)
    except (BadMessage, BadRules) as error:
        assert json.loads(encode(Error(error.code, str(error), request_id(frame))))["message"]


def test_unknown_fields_are_ignored_except_in_rules():
    assert decode_request(b'{"type":"guess","game":"g","turn":1,"code":"1","x":[1]}') == Guess("g", 1, "1")
    with pytest.raises(BadRules, match="colours"):
        decode_request(b'{"type":"play","role":"any","rules":{"colours":6}}')


@pytest.mark.parametrize("depth", [16, 2000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(BadMessage, match="16 levels"):
        decode_request(b'{"type":"leave","x":%b}' % (b"[" * depth + b"]" * depth))


def test_brackets_in_a_name_are_not_nesting():
    assert decode_request(b'{"type":"play","role":"any","name":"%b"}' % (b"[" * 30)).name == "[" * 30


def test_a_client_tolerates_the_future_and_is_never_handed_an_escape():
    assert decode_reply('{"type":"fireworks"}') is None
    assert decode_reply('{"type":"error","code":"new","message":"\\u001b[2J","x":1}') == Error("new", "?[2J")


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("lunch", "ws://lunch:1296/ws"),
        ("10.0.0.5:80", "ws://10.0.0.5:80/ws"),
        ("[::1]:99", "ws://[::1]:99/ws"),
        ("::1", "ws://[::1]:1296/ws"),
        ("ws://host:7", "ws://host:7/ws"),
        ("wss://host/game/ws", "wss://host/game/ws"),
        ("http://host:1296/?role=setter", "ws://host:1296/ws"),
        ("https://host/game/", "wss://host/game/ws"),
    ],
)
def test_addresses(address, url):
    assert server_url(address) == server_url(short_address(url)) == server_url(page_url(url)) == url


@pytest.mark.parametrize(
    "address", ["", "ftp://host", "host:port", "host:99999", "a b", "[::1", "a..b", "h:0"]
)
def test_bad_addresses(address):
    with pytest.raises(UsageError, match="not a server address"):
        server_url(address)
