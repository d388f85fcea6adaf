import asyncio
import getpass
import signal
import socket
from collections import Counter
from contextlib import closing

import pytest

from mastermind_client import Bot
from mastermind_client.bot import take_seat
from mastermind_server.app import run_server
from mastermind_server.net import addresses
from mastermind_server.settings import read_settings
from mastermind_shared.protocol import Play
from tests.support.broker import Broker, SlowLine, Subscriber
from tests.support.processes import PATIENCE, eventually, program, run
from tests.support.sockets import pair


@pytest.fixture
def broker(tmp_path, cleanup):
    broker = Broker(tmp_path)
    cleanup.callback(broker.close)
    return broker


@pytest.fixture
def subscribe(cleanup):
    def make(*args):
        cleanup.callback((subscriber := Subscriber(*args)).close)
        return subscriber

    return make


@pytest.fixture
def cluster(broker, start_server, tmp_path):
    def start(count):
        servers = [start_server("--mqtt", broker.url, "--data", tmp_path / str(n)) for n in range(count)]
        for server in servers:
            eventually(lambda server=server: "connected to the MQTT" in server.output)
        return servers

    return start


def test_the_feed_shows_public_games_and_nothing_private(broker, cluster, subscribe, connect):
    feed, (server,) = subscribe(broker), cluster(1)
    connect(server.url).send("play", role="setter", name="Hidden", room="den").until("waiting")
    private = pair(connect, server.url, room="attic")[2]
    setter, breaker, game = pair(connect, server.url)
    breaker.send("guess", game=game, turn=1, code="1234")
    feed.await_message("games", lambda event: event["type"] == "over")
    events = feed.messages("games")
    assert [(e["seq"], e["type"], e.get("secret")) for e in events] == [
        (1, "state", None), (2, "state", None), (3, "marked", None), (4, "over", "1234")
    ]  # fmt: skip
    assert not any(word in feed.output for word in ("Hidden", "attic", private, setter.token, breaker.token))
    server.finish(signal.SIGTERM)
    feed.await_message("servers", lambda news: not news["online"])


def test_events_from_an_outage_arrive_in_order_even_across_a_server_restart(
    broker, cluster, subscribe, connect
):
    (server,) = cluster(1)
    broker.close()
    server.expect("no MQTT broker")
    _, breaker, game = pair(connect, server.url, rules={"turns": 50})
    for turn in range(1, 51):
        breaker.send("guess", game=game, turn=turn, code="1111").until("marked")
    assert server.output.count("no MQTT broker") == 1
    server.close()
    broker.start()
    feed = subscribe(broker)
    server.start()
    feed.await_message("games", lambda event: event["type"] == "over")
    assert [event["seq"] for event in feed.messages("games")] == list(range(1, 54))


def test_a_frozen_broker_delays_no_move_and_a_restarted_one_is_told_again(
    broker, cluster, subscribe, connect
):
    (server,) = cluster(1)
    broker.popen.send_signal(signal.SIGSTOP)
    _, breaker, game = pair(connect, server.url)
    breaker.send("guess", game=game, turn=1, code="1111").until("marked")
    connect(server.url).send("play", role="setter", name="Cy").until("waiting")
    server.popen.send_signal(signal.SIGSTOP)  # so that the subscriber is back first
    broker.close()
    broker.start()
    feed = subscribe(broker)
    server.popen.send_signal(signal.SIGCONT)
    feed.await_message("servers", lambda news: [seat["name"] for seat in news["seats"]] == ["Cy"])
    feed.await_message("games", lambda event: event["type"] == "marked")


@pytest.mark.slow
def test_a_broker_that_takes_2_kb_a_second_gets_every_event_once(
    broker, subscribe, start_server, connect, cleanup
):
    feed, line = subscribe(broker), SlowLine(broker, 2000)
    cleanup.callback(line.close)
    server = start_server("--mqtt", line.url)
    player = connect(server.url)
    for _ in range(40):  # about 20 seconds' worth, which is twice what the library waits for an answer
        game = player.send("play", role="breaker", opponent="computer").until("state")["game"]
        player.send("resign", game=game).until("over")
    feed.await_message("games", lambda event: (event["game"], event["type"]) == (game, "over"))
    assert [event["seq"] for event in feed.messages("games")] == [1, 2] * 40
    assert "no MQTT broker" not in server.output


def test_a_password_and_tls_work_and_the_password_is_never_logged(tmp_path, cleanup, start_server):
    key, certificate, passwords = tmp_path / "key.pem", tmp_path / "cert.pem", tmp_path / "passwords"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    run(program("openssl"), *request.split(), "-keyout", key, "-out", certificate)
    run(program("mosquitto_passwd"), "-b", "-c", passwords, "game", "s3cr@t")
    lines = (
        f"certfile {certificate}",
        f"keyfile {key}",
        f"password_file {passwords}",
        f"user {getpass.getuser()}",
    )
    broker = Broker(tmp_path, *lines)
    cleanup.callback(broker.close)
    trust = {"SSL_CERT_FILE": str(certificate)}
    for password, env, says in (
        ("s3cr%40t", trust, "connected to"),
        ("s3cr", trust, "no MQTT"),
        ("s3cr%40t", {}, "VERIFY"),
    ):
        server = start_server("--mqtt", f"mqtts://game:{password}@127.0.0.1:{broker.port}", env=env)
        eventually(
            lambda server=server, says=says: says in server.output, lambda server=server: server.output
        )
        assert server.finish(signal.SIGTERM) == 0 and "s3cr" not in server.output
    assert "s3cr" not in run("mastermind-server", "--mqtt", "http://game:s3cr@host").stderr


@pytest.mark.parametrize(
    ("setting", "cause"),
    [("retain_available false", "Retain not supported"), ("max_qos 0", "QoS not supported")],
)
def test_a_broker_that_lacks_what_is_needed_is_named_as_the_cause(
    tmp_path, cleanup, start_server, setting, cause
):
    broker = cleanup.enter_context(closing(Broker(tmp_path, "allow_anonymous true", setting)))
    server = start_server("--mqtt", broker.url)
    eventually(lambda: cause in server.output, lambda: server.output)


def test_events_that_the_brokers_rules_refuse_are_kept(tmp_path, cleanup, start_server, connect, subscribe):
    (rules := tmp_path / "rules").write_text("topic readwrite mastermind/v1/servers/#\n")
    lines = "allow_anonymous true", f"acl_file {rules}", f"user {getpass.getuser()}"
    broker = cleanup.enter_context(closing(Broker(tmp_path, *lines)))
    server = start_server("--mqtt", broker.url)
    *_, game = pair(connect, server.url)
    server.expect("refuses our messages .Not authorized.")
    server.close(), broker.close()
    rules.write_text("topic readwrite mastermind/v1/#\n")
    broker.start()
    feed = subscribe(broker)
    server.start()
    feed.await_message("games", lambda event: (event["game"], event["seq"]) == (game, 1))


def test_a_broker_that_is_too_old_for_mqtt_5_is_asked_in_3_1_1(start_server):
    def version_asked_for():
        with listener.accept()[0] as caller:
            version = caller.recv(1000).partition(b"MQTT")[2][0]
            caller.sendall(bytes([0x20, 2, 0, 1]))  # "Unacceptable protocol version"
            caller.recv(1000)
        return version

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        start_server("--mqtt", f"mqtt://127.0.0.1:{listener.getsockname()[1]}")
        assert [version_asked_for(), version_asked_for()] == [5, 4]


def test_the_client_follows_a_redirect_and_resumes_there(broker, cluster, subscribe, connect, spawn):
    feed, (one, two) = subscribe(broker), cluster(2)
    run(
        program("mosquitto_pub"),
        "-h",
        "127.0.0.1",
        "-p",
        broker.port,
        "-t",
        "mastermind/v1/servers/x",
        "-m",
        '{"online":1}',
    )
    setter = connect(one.url).send("play", role="setter")
    flags = "mastermind-client", "--role", "breaker", "--server", two.url
    breaker = spawn(*flags).type("1111")
    setter.send("secret", game=setter.until("state")["game"], code="1234")
    assert breaker.finish() == 0 and f"Moving to the server at 127.0.0.1:{one.port}" in breaker.output
    two.close()
    feed.await_message("servers", lambda news: news.get("url") == two.url and not news["online"])
    assert "Congratulations" in run(*flags, "--resume", stdin="1234\n").stdout


def test_a_dead_servers_seats_vanish(broker, cluster, subscribe, connect):
    feed, (one, two) = subscribe(broker), cluster(2)
    connect(one.url).send("play", role="setter")
    newcomer = connect(two.url)
    newcomer.send("play", role="breaker", redirect=True).until("redirect", url=one.url)
    one.close()
    feed.await_message("servers", lambda news: not news["online"])
    retained = subscribe(broker).await_message("servers", lambda news: news["url"] == one.url)
    assert (retained["online"], retained["seats"]) == (False, [])


async def test_the_announcement_follows_a_change_of_address(broker, subscribe, monkeypatch):
    feed, hosts = subscribe(broker), ["127.0.0.5"]
    monkeypatch.setattr(addresses, "WILDCARDS", ["127.0.0.1"])
    monkeypatch.setattr(addresses, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(addresses, "reachable_at", lambda bound: hosts.copy())
    async with run_server(read_settings(["--port", "0", "--mqtt", broker.url])) as running:
        for host in "127.0.0.5", "127.0.0.6":
            hosts[0] = host
            await asyncio.to_thread(feed.await_message, "servers", lambda news: hosts[0] in news["url"])
            assert hosts[0] in running.urls[0]


class Lucky(Bot):
    def secret(self, rules):
        return "1234"

    def guess(self, rules, rows):
        return "1234"


@pytest.mark.slow
@pytest.mark.parametrize(
    "server_of",
    [lambda n: n % 3, lambda n: n % 2 * 2, lambda n: n % 2 or n % 4],
    ids=["mixed", "apart", "uneven"],
)
async def test_three_servers_pair_a_hundred_players_who_arrive_at_once(cluster, server_of):
    servers = cluster(3)
    plays = [
        Play(["setter", "breaker"][n % 2], name=str(n), token=f"{n:032}", redirect=True) for n in range(100)
    ]
    seats = (take_seat(Lucky(), servers[server_of(n)].url, play) for n, play in enumerate(plays))
    results = await asyncio.wait_for(asyncio.gather(*seats), 40)
    assert Counter(Counter(end.game for (end,) in results).values()) == {2: 50}
    for server in servers:
        server.finish(signal.SIGTERM)
    assert sum(server.output.count(" started: ") for server in servers) == 50
