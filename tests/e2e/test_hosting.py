"""The server in the places that people run it: a paused terminal, a service, behind a proxy."""

import os
import pty
import re
import signal
import socket
import ssl
import subprocess
import sys
import termios
import urllib.error
import urllib.request
from contextlib import suppress
from unittest.mock import Mock

import pytest
import yaml

from mastermind_server import cli, printer
from mastermind_server.settings import read_settings
from mastermind_shared.errors import UsageError
from tests.support.processes import PATIENCE, ROOT, command, eventually, free_port, program
from tests.support.sockets import pair

HOSTING = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def plays_and_stops(connect, cleanup):
    def check(*prefix, **streams):
        port = free_port()
        server = subprocess.Popen([*prefix, *command("mastermind-server", "--port", port)], **streams)
        cleanup.callback(server.wait)
        cleanup.callback(server.kill)
        eventually(lambda: listening(port))
        for _ in range(3):
            _, breaker, game = pair(connect, f"ws://127.0.0.1:{port}/ws")
            breaker.send("guess", game=game, turn=1, code="1234").until("over")
        server.send_signal(signal.SIGTERM)
        assert server.wait(PATIENCE) == 0

    return check


def full_pipe():
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while os.write(writing, b"\n" * 4096):
            pass
    os.set_blocking(writing, True)
    return reading, writing


def paused_terminal():
    keyboard, screen = pty.openpty()
    termios.tcflow(screen, termios.TCOOFF)  # what Ctrl-S does
    return keyboard, screen


@pytest.mark.slow
@pytest.mark.parametrize("stalled", [full_pipe, paused_terminal])
def test_output_that_nobody_reads_holds_up_neither_games_nor_the_exit(plays_and_stops, cleanup, stalled):
    far, near = stalled()
    for end in far, near:
        cleanup.callback(os.close, end)
    plays_and_stops(stdout=near, stderr=near)


def test_output_whose_reader_has_gone_does_no_harm(plays_and_stops):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        plays_and_stops(stdout=pipe, stderr=pipe)


@pytest.mark.parametrize("closing", ["<&-", ">&-", "<&- >&- 2>&-"])
def test_closed_standard_streams_do_no_harm(plays_and_stops, closing):
    plays_and_stops("sh", "-c", f'exec "$@" {closing}', "sh")


def test_a_stalled_log_is_bounded_and_then_says_what_it_dropped(monkeypatch):
    monkeypatch.setattr(printer, "BACKLOG", 1000)
    reading, writing = full_pipe()
    with open(reading) as far, open(writing, "w") as near, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", near)
        patch.setattr(sys, "stderr", near)
        with printer.printing_in_background():
            for number in range(10_000):
                sys.stderr.write(f"{number:9}\n")
            kept, dropped = [], 0
            while len(kept) + dropped < 10_000:
                if found := re.match(r"\((\d+) lines were dropped", line := far.readline()):
                    dropped += int(found[1])
                elif line.strip():
                    kept.append(int(line))
            print("and on")
            assert far.readline() == "and on\n"
    assert kept == sorted(kept) and 100 <= len(kept) <= 202 and len(kept) + dropped == 10_000


def test_an_account_with_no_home_needs_only_data(monkeypatch, tmp_path):
    def no_home():
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.setattr("mastermind_server.settings.home", no_home)
    assert read_settings(["--data", str(tmp_path)]).store.parent == tmp_path
    with pytest.raises(UsageError, match="--data"):
        read_settings([])


def test_the_container_and_the_unit_keep_the_hosts_date():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert all(
        "/etc/localtime:/etc/localtime:ro" in services[name]["volumes"] for name in ("server", "server2")
    )
    assert all(services[name]["environment"]["TZ"] is None for name in ("server", "server2"))  # passed on
    assert "TZ" not in (ROOT / "deploy/mastermind.service").read_text() + (ROOT / "Dockerfile").read_text()


def test_the_server_says_when_its_day_turns(start_server):
    assert "code changes at midnight JST, where it is now" in start_server(env={"TZ": "JST-9"}).output


def test_compose_without_a_lan_address_says_so(start_server):
    setting = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["server"]["environment"]
    default = re.sub(r"\$\{\w+:-(\w+)\}", r"\1", setting["MASTERMIND_PUBLIC_URL"])
    assert "MASTERMIND_LAN_HOST" in start_server(env={"MASTERMIND_PUBLIC_URL": default}).output


def test_health_fails_while_the_store_is_gone(server, home):
    def health():
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
                return response.status
        except urllib.error.HTTPError as error:
            return error.code

    url = f"http://127.0.0.1:{server.port}/healthz"
    assert health() == 200
    (home / "server").rename(home / "moved")
    eventually(lambda: health() == 503)
    (home / "moved").rename(home / "server")
    eventually(lambda: health() == 200)


def test_a_races_screen_is_offered_on_localhost_where_that_reaches_the_server():
    def screen(*flags):
        running = Mock(urls=["ws://192.168.1.20:1296/ws"], addresses=Mock(port=1296))
        return re.search("screen: (.*)", cli._welcome(read_settings(flags), running))[1]

    assert screen("--host", "0.0.0.0") == "http://localhost:1296/?race&screen"
    assert screen("--host", "192.168.1.20") == "http://192.168.1.20:1296/?race&screen"


def test_the_caddyfile_carries_the_page_and_a_game_over_tls(tmp_path, start_server, spawn, connect):
    """Only the addresses are changed. For `localhost`, Caddy is its own certificate authority."""
    port = free_port()
    site = f"localhost:{port}"
    flags = re.search("`mastermind-server (--host .*?)`", HOSTING)[1].replace("games.example.org", site)
    server = start_server(*flags.split())
    example = re.search(r"```\n(games.example.org \{.*?)```", HOSTING, re.DOTALL)[1]
    options = "admin off", "auto_https disable_redirects", "skip_install_trust", "default_bind 127.0.0.1"
    (config := tmp_path / "Caddyfile").write_text(
        "\n".join(
            [
                "{",
                *options,
                "}",
                example.replace("games.example.org", site).replace(":1296", f":{server.port}"),
            ]
        )
    )
    folders = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    spawn(program("caddy"), "run", "--config", config, env=folders).expect("certificate obtained")
    authority = tmp_path / "caddy/pki/authorities/local/root.crt"
    trust = ssl.create_default_context(cafile=authority)
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
    )

    def page():
        with suppress(urllib.error.URLError), browser.open(f"https://{site}/") as response:
            return response.read()

    assert eventually(page).startswith(b"<!doctype html>")
    setter = connect(f"wss://{site}/ws", ssl=trust, origin=f"https://{site}")
    setter.send("play", role="setter").until("waiting")
    flags = "--role", "breaker", "--server", f"https://{site}"
    breaker = spawn("mastermind-client", *flags, env={"SSL_CERT_FILE": str(authority)}).type("1234")
    setter.send("secret", game=setter.until("state")["game"], code="1234").until("over")
    breaker.expect("Congratulations")
