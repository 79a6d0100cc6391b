import ifaddr
import pytest

from campaign.people.seats.addresses import lan_addresses, players_origin


@pytest.fixture
def interfaces(monkeypatch):
    def plug(addresses):
        adapters = [
            ifaddr.Adapter(
                name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
            )
            for name, ip in addresses.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return plug


def test_the_wifi_comes_before_bridges_and_vpns(interfaces):
    interfaces(
        {
            "lo": "127.0.0.1",
            "docker0": "172.17.0.1",
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "utun3": "10.8.0.2",
            "eth0": "169.254.3.4",
            "eth1": "10.0.0.7",
            "wlp3s0": "192.168.1.20",
        }
    )
    assert lan_addresses() == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "10.8.0.2", "172.17.0.1"]


def test_this_machine_can_be_read():
    assert not any(address.startswith("127.") for address in lan_addresses())


@pytest.mark.parametrize(
    ("listening", "host", "origin"),
    [
        ("0.0.0.0", "localhost:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "127.0.0.1", "http://192.168.1.20"),
        ("0.0.0.0", "0.0.0.0:8000", "http://192.168.1.20:8000"),
        ("::", "[::1]:9000", "http://192.168.1.20:9000"),
        ("0.0.0.0", "attic.local:8000", "http://attic.local:8000"),
        ("127.0.0.1", "localhost:8000", "http://localhost:8000"),
        ("10.0.0.7", "localhost:8000", "http://10.0.0.7:8000"),
    ],
)
def test_players_get_an_address_that_a_phone_can_open(
    settings, interfaces, listening, host, origin
):
    interfaces({"wlan0": "192.168.1.20"})
    settings.LISTEN_HOST = listening
    assert players_origin("http", host) == origin


def test_without_a_network_the_address_stays_as_it_is(settings, interfaces):
    interfaces({"lo": "127.0.0.1"})
    settings.LISTEN_HOST = "0.0.0.0"
    assert players_origin("http", "localhost:8000") == "http://localhost:8000"


def test_the_public_url_wins(settings):
    settings.PUBLIC_URL = "https://table.example"
    assert players_origin("http", "localhost:8000") == "https://table.example"
