"""With `--share`, other devices are given an address on the local network."""

from unittest.mock import Mock

import ifaddr
import pytest
from click.testing import CliRunner

from tests.support.markup import parse
from tests.support.races import HostedRace
from web import server
from web.cli import cli
from web.rendering.share_links import ShareLink

NO_NETWORK = {"lo": "127.0.0.1", "eth0": "169.254.3.4", "wlan6": ("fe80::1", 0, 2)}
ONE_NETWORK = {**NO_NETWORK, "wlan0": "192.168.1.20"}
TWO_NETWORKS = {"docker0": "172.17.0.1", **ONE_NETWORK}


@pytest.fixture
def share(app, monkeypatch):
    """Return a function that shares the app on a computer with the given adapters."""

    def share(networks):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in networks.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setitem(app.config, "IS_SHARED", True)

    return share


@pytest.fixture
def run_server(make_app, monkeypatch):
    """Return a function that runs the command with no socket, and returns its host and output."""
    listen = Mock(return_value=Mock(getsockname=lambda: ("", 8741)))
    monkeypatch.setattr(server, "_listen", listen)
    for name in ("waitress", "jobs", "signal"):
        monkeypatch.setattr(server, name, Mock())

    def run(*arguments):
        runner = CliRunner(env={"HOST": None})
        output = runner.invoke(cli, arguments, obj=lambda given: make_app(**given)).output
        return listen.call_args and listen.call_args.args[0], output

    return run


def get_lobby(race):
    return parse(race.host.client.get(race.url, base_url="http://localhost:8741").text)


def test_only_a_shared_server_listens_on_the_network_and_prints_its_address(share, run_server):
    share(TWO_NETWORKS)
    assert "leave out --host" in run_server("--share", "--host", "::1")[1]
    host, output = run_server()
    assert (host, len(output.splitlines())) == ("127.0.0.1", 1)
    host, output = run_server("--share")
    own, shared, *qr_code, other = output.splitlines()
    assert host == "0.0.0.0"
    assert "http://127.0.0.1:8741/" in own
    assert "http://192.168.1.20:8741/ (wlan0)" in shared
    assert "█" in qr_code[0]
    assert "http://172.17.0.1:8741/ (docker0)" in other
    share(NO_NETWORK)
    assert "no network" in run_server("--share")[1]


def test_the_lobby_and_a_device_link_use_the_shared_address(app, share):
    share(ONE_NETWORK)
    page = get_lobby(race := HostedRace(app))
    assert page.id("race-entrance").text == "192.168.1.20:8741/races"
    expected = parse(ShareLink(f"http://192.168.1.20:8741{race.url}").qr_code)
    assert page.id("race-qr").all("path")[-1]["d"] == expected.all("path")[-1]["d"]
    assert (page.id("race-local"), page.id("race-network")) == (None, None)
    [copy] = race.host.post("/player/link").all(having="data-copy-link")
    assert copy["data-copy-link"].startswith("http://192.168.1.20/player/join?code=")


def test_the_host_chooses_among_several_networks(app, share):
    share(TWO_NETWORKS)
    race = HostedRace(app)
    offered = get_lobby(race).id("race-network").all("button")
    assert [each["value"] for each in offered] == ["192.168.1.20", "172.17.0.1"]
    race.host.submit(f"{race.url}/network", 400, address="example.org")
    race.host.submit(f"{race.url}/network", address="172.17.0.1")
    assert get_lobby(race).id("race-entrance").text == "172.17.0.1:8741/races"
    share(ONE_NETWORK)
    assert get_lobby(race).id("race-entrance").text == "192.168.1.20:8741/races"
    share(NO_NETWORK)
    assert "no network" in get_lobby(race).id("race-local").text
