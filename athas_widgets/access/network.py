"""This computer's addresses."""

import ipaddress
import socket
from contextlib import suppress

import psutil

LOOPBACK = "127.0.0.1"
_ELSEWHERE = ("203.0.113.1", 9)
"""Reserved for examples, so only the default route leads there."""


def default_route_address() -> str:
    """Return this computer's address on its default route, or "".

    Connecting a UDP socket sends nothing: it only has the system choose a route.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as asking:
        asking.connect(_ELSEWHERE)
        return str(asking.getsockname()[0])
    return ""


def local_addresses() -> dict[str, str]:
    """Return each address with its adapter's name.

    The default route's is first, and then home networks'.
    """
    up, default = psutil.net_if_stats(), default_route_address()
    found = {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in up and up[name].isup
        if not (address := ipaddress.ip_address(entry.address)).is_loopback
        if not address.is_link_local
    }
    order = sorted(found, key=lambda a: (a != default, not a.startswith("192.168."), a))
    return {address: found[address] for address in order}
