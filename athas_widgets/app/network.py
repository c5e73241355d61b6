"""Ports and addresses."""

import errno
import ipaddress
import socket

import psutil
from tornado.netutil import bind_sockets

from ..rules.errors import AthasError

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8866, 8886)


def listen_on(address: str, port: int | None) -> list[socket.socket]:
    """On the port asked for, or else the first usual one that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return bind_sockets(candidate, address)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise AthasError(
                    f"Cannot listen on {address}:{candidate}: {error.strerror}."
                ) from None
    raise AthasError(f"Port {candidate} is in use. Choose another with --port.")


def local_addresses() -> list[str]:
    """This computer's own addresses on its networks, the likeliest for a home network first."""
    up = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in up and up[name].isup
    ]
    usable = [str(a) for a in found if not a.is_loopback and not a.is_link_local]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))
