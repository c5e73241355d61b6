"""Addresses and ports, with the values that other systems give."""

import errno
import socket
from types import SimpleNamespace

import pytest

import athas_widgets as aw
from athas_widgets.access import network
from athas_widgets.app import listener
from tests.browser.servers import free_port

WINDOWS = {
    "VirtualBox Host-Only Network": "192.168.56.1",
    "vEthernet (WSL)": "172.20.0.1",
    "Wi-Fi": "10.0.0.23",
    "Bluetooth Network Connection": "169.254.7.7",
    "Loopback Pseudo-Interface 1": "127.0.0.1",
    "Ethernet": "192.168.0.9",
}


@pytest.fixture
def routed(monkeypatch):
    def by(address):
        class Asking(socket.socket):
            def connect(self, _):
                assert self.type == socket.SOCK_DGRAM
                if not address:
                    raise OSError(errno.ENETUNREACH, "Network is unreachable")

            def getsockname(self):
                return address, 50_000

        monkeypatch.setattr(network.socket, "socket", Asking)

    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in WINDOWS.items()}
    states = {name: SimpleNamespace(isup=name != "Ethernet") for name in WINDOWS}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    return by


def test_the_default_route_comes_before_virtual_adapters(routed):
    routed("10.0.0.23")
    assert list(network.local_addresses().items()) == [
        ("10.0.0.23", "Wi-Fi"),
        ("192.168.56.1", "VirtualBox Host-Only Network"),
        ("172.20.0.1", "vEthernet (WSL)"),
    ]


def test_a_network_with_no_way_out_can_still_be_shared(routed):
    routed(None)
    assert list(network.local_addresses()) == ["192.168.56.1", "10.0.0.23", "172.20.0.1"]


def test_only_an_address_of_this_computer_can_be_chosen(routed, monkeypatch):
    routed("10.0.0.23")
    bound = SimpleNamespace(getsockname=lambda: ("", 8866))
    monkeypatch.setattr(listener, "bind_sockets", lambda *_: [bound])
    port = listener.Listener(listener.EVERYWHERE, 8866)
    port.share("172.20.0.1")
    with pytest.raises(aw.AthasError, match="no longer has that address"):
        port.share("192.168.0.9")
    assert port.shared_as == "172.20.0.1"


def test_the_port_of_a_server_that_is_sharing_is_passed_over(monkeypatch):
    def as_on_a_mac(port, _):
        return [SimpleNamespace(getsockname=lambda: ("", port))]

    monkeypatch.setattr(listener, "bind_sockets", as_on_a_mac)
    with socket.create_server((listener.EVERYWHERE, 0)) as sharing:
        taken, free = sharing.getsockname()[1], free_port()
        monkeypatch.setattr(listener, "USUAL_PORTS", [taken, free])
        assert listener.Listener(network.LOOPBACK, None).port == free


def test_ports_that_windows_reserves_are_passed_over(monkeypatch):
    def bind(port, _):
        if port < 8870:
            raise OSError(errno.EACCES, "Forbidden by its access permissions")
        return [SimpleNamespace(getsockname=lambda: ("", port))]

    monkeypatch.setattr(listener, "bind_sockets", bind)
    monkeypatch.setattr(listener, "_check_free", lambda _: None)
    assert listener.Listener(network.LOOPBACK, None).port == 8870
    with pytest.raises(aw.AthasError, match="Forbidden"):
        listener.Listener(network.LOOPBACK, 8866)
