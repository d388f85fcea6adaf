"""Multicast, only ever between network namespaces made here."""

import os
import signal
import subprocess

import pytest

from tests.support.processes import BIN, program, run, unavailable

ON_THE_LAN = {"MASTERMIND_HOST": "0.0.0.0", "MASTERMIND_DISCOVERY": "on"}


@pytest.fixture
def hosts(cleanup):
    """Command prefixes for two hosts on a cable, and for one with no network at all."""
    ip = program("ip")
    names = [f"mastermind-{os.getpid()}-{letter}" for letter in "abc"]

    def do(line):
        subprocess.run([ip, *line.split()], check=True, capture_output=True)

    try:
        for name in names:
            do(f"netns add {name}")
            cleanup.callback(do, f"netns delete {name}")
            do(f"-n {name} link set lo up")
    except subprocess.CalledProcessError as error:
        unavailable(f"cannot make network namespaces: {error.stderr.decode().strip()}")
    do(f"-n {names[0]} link add cable type veth peer name cable netns {names[1]}")
    for number, name in enumerate(names[:2], 1):
        do(f"-n {name} address add 10.77.0.{number}/24 dev cable")
        do(f"-n {name} link set cable up")
    return [(ip, "netns", "exec", name) for name in names]


def look(host, wanted):
    """A server takes a second or so to claim its name, so a client may have to look twice."""
    for _ in range(5):
        done = run(*host, BIN / "mastermind-client", "--watch", env=ON_THE_LAN)
        if wanted in done.stdout + done.stderr:
            break
    return done.stdout + done.stderr


@pytest.mark.slow
def test_a_client_with_no_address_finds_the_server_and_then_a_choice(hosts, spawn, terminal, tmp_path):
    here, there, _ = hosts
    server = spawn(*here, BIN / "mastermind-server", "--name", "Lunch", env=ON_THE_LAN)
    server.expect("mastermind-client --role breaker --server 10.77.0.1\n")
    assert "Found Lunch (10.77.0.1)" in look(there, "Found")
    setter = spawn(*here, BIN / "mastermind-client", "--role", "setter", env=ON_THE_LAN).type("1234")
    breaker = run(*there, BIN / "mastermind-client", "--role", "breaker", stdin="1234\n", env=ON_THE_LAN)
    assert "Congratulations" in breaker.stdout and setter.finish() == 0

    spawn(
        *here,
        BIN / "mastermind-server",
        "--name",
        "Lunch",
        "--port",
        1297,
        "--data",
        tmp_path / "two",
        env=ON_THE_LAN,
    )
    assert "Lunch (10.77.0.1), Lunch (10.77.0.1:1297)" in look(there, "several")
    player = terminal(*there, BIN / "mastermind-client", "--role", "setter", "--plain", env=ON_THE_LAN)
    player.expect("Choose 1-2")
    player.type("2\r").expect("(?s)Found Lunch .10.77.0.1:1297.*Waiting for a breaker")


@pytest.mark.slow
def test_servers_told_to_be_quiet_are_not_found(hosts, spawn, tmp_path):
    here, there, _ = hosts
    quiet = [{"MASTERMIND_NO_ADVERTISE": "1"}, {"MASTERMIND_DISCOVERY": "off"}]
    for port, env in enumerate(quiet, 1296):
        server = spawn(
            *here,
            BIN / "mastermind-server",
            "--port",
            port,
            "--data",
            tmp_path / str(port),
            env=ON_THE_LAN | env,
        )
        server.expect("ready")
    assert "no server found" in look(there, "")


@pytest.mark.slow
def test_discovery_follows_the_server_onto_a_network_and_to_a_new_address(hosts, spawn):
    here, there, _ = hosts

    def address(verb, number):
        assert (
            run(*here, program("ip"), "address", verb, f"10.77.0.{number}/24", "dev", "cable").returncode == 0
        )

    address("del", 1)
    server = spawn(*here, BIN / "mastermind-server", "--name", "Lunch", env=ON_THE_LAN)
    server.expect("It is on no network")
    for number in 5, 6:
        address("add", number)
        server.expect(f"players now use --server 10.77.0.{number}")
        assert f"Found Lunch (10.77.0.{number})" in look(there, "Found")
        address("del", number)
    assert server.finish(signal.SIGTERM) == 0 and "cannot advertise" not in server.output


@pytest.mark.slow
def test_no_network_stops_neither_server_nor_client(hosts, spawn):
    alone = hosts[2]
    assert "no server found" in look(alone, "")
    spawn(*alone, BIN / "mastermind-server", env=ON_THE_LAN).expect("ready")
    assert "Found this machine" in look(alone, "")
