"""Which of a machine's addresses is given to players. The adapters here are made up."""

import ifaddr
import pytest

from mastermind_server.net import addresses

WIFI = "wlan0", "192.168.1.20", 24


@pytest.mark.parametrize(
    ("adapters", "default_route"),
    [
        ([("tun0", "10.8.0.2", 24), WIFI], "10.8.0.2"),
        ([("utun4", "10.8.0.2", 24), WIFI], "10.8.0.2"),
        ([("office", "10.8.0.2", 32), WIFI], "10.8.0.2"),
        ([("Cisco AnyConnect Virtual Miniport Adapter", "10.8.0.2", 20), WIFI], "10.8.0.2"),
        ([("eth0", "169.254.3.4", 16), WIFI], None),
        ([("docker0", "172.17.0.1", 16), WIFI], None),
        ([("eth0", "10.0.0.9", 24), WIFI], WIFI[1]),
    ],
)
def test_the_lans_address_comes_first(monkeypatch, adapters, default_route):
    made = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in adapters]
    loopback = ifaddr.Adapter("lo", "lo", [ifaddr.IP("127.0.0.1", 8, "lo")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [loopback, *made])
    monkeypatch.setattr(addresses, "_with_the_default_route", lambda: default_route)
    assert addresses.reachable_at("0.0.0.0") == [WIFI[1], adapters[0][1]]
