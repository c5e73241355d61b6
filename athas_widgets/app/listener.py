"""The port that the server listens on, and whether the network may reach it."""

import errno
import os
import secrets
import socket

import tornado.web
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.netutil import bind_sockets
from tornado.routing import Matcher

from ..access.network import LOOPBACK, local_addresses
from ..rules.errors import AthasError
from .handlers import Keyless
from .light import PhoneSocket

USUAL_PORTS = range(8866, 8886)
EVERYWHERE = "0.0.0.0"


def _check_free(port: int) -> None:
    """Raise if the port is taken on any address.

    Windows and macOS would give out the loopback port of another `athas` that is sharing.
    """
    with socket.socket() as probe:
        if os.name != "nt":
            # As Tornado does, so that a restart gets the port that its links have.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((EVERYWHERE, port))


def _bind(address: str, port: int | None) -> list[socket.socket]:
    """Listen on the port asked for, or else the first usual one that is free."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            if port is None:
                _check_free(candidate)
            return bind_sockets(candidate, address)
        except OSError as error:
            # Windows reserves ranges of ports for Hyper-V, and denies access to those.
            if error.errno != errno.EADDRINUSE and (
                port is not None or error.errno != errno.EACCES
            ):
                raise AthasError(
                    f"Cannot listen on {address}:{candidate}: {error.strerror}."
                ) from None
    raise AthasError(f"Port {candidate} is in use. Choose another with --port.")


class Listener:
    def __init__(self, address: str, port: int | None) -> None:
        self._address, self._sockets = address, _bind(address, port)
        self.port: int = self._sockets[0].getsockname()[1]
        self.shared_as = ""
        """The address in players' links, while sharing is on."""
        self.secret = f"sharing/{secrets.token_hex(16)}"
        """Where a dashboard's kernel turns it on and off."""

    def start(self, application: tornado.web.Application) -> None:
        self._application = application
        self._http = HTTPServer(application, max_body_size=2**16)
        self._http.add_sockets(self._sockets)

    def stop(self) -> None:
        self._http.stop()

    def share(self, address: str) -> None:
        """Listen on every network, so that links made with another address work too."""
        if address and address not in local_addresses():
            raise AthasError("This computer no longer has that address. Choose another.")
        if address and self._address != EVERYWHERE:
            # Pages that are open keep their connections.
            self.stop()
            try:
                self._sockets, self._address = _bind(EVERYWHERE, self.port), EVERYWHERE
            except AthasError:
                self._sockets = _bind(self._address, self.port)
                raise
            finally:
                self.start(self._application)
        self.shared_as = address
        if not address:
            PhoneSocket.close_all_but(LOOPBACK)


class ThisComputer(Matcher):
    def match(self, request: HTTPServerRequest) -> dict[str, object] | None:
        return {} if request.remote_ip == LOOPBACK else None


class WhileShared(ThisComputer):
    """Lets in this computer always, and the network while sharing is on."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def match(self, request: HTTPServerRequest) -> dict[str, object] | None:
        return {} if self._listener.shared_as else super().match(request)


class Sharing(Keyless):
    def initialize(self, listener: Listener) -> None:
        self._listener = listener

    def get(self) -> None:
        if address := self._listener.shared_as:
            self.write(f"http://{address}:{self._listener.port}")

    def put(self) -> None:
        try:
            self._listener.share(self.request.body.decode(errors="replace"))
        except AthasError as error:
            self.set_status(409)
            self.write(str(error))
