"""Asking a GM's own server, from a dashboard's kernel, about sharing."""

from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from ..rules.errors import AthasError
from .hosting import Hosting


def shared_at(hosting: Hosting) -> str:
    """Return the origin that players use, or "" while sharing is off."""
    return _ask(hosting, "GET") if hosting.sharing else ""


def share(hosting: Hosting, address: str) -> None:
    """Turn sharing on, with this address in the links. "" turns sharing off."""
    if not hosting.sharing:
        raise AthasError("Only the app on your own computer can share.")
    _ask(hosting, "PUT", address)


def _ask(hosting: Hosting, method: str, body: str = "") -> str:
    server = urlsplit(hosting.sharing)
    try:
        with closing(HTTPConnection(server.netloc, timeout=10)) as connection:
            connection.request(method, server.path, body.encode(errors="replace"))
            answer = connection.getresponse()
            said = answer.read().decode()
    except OSError as error:
        raise AthasError("The server did not answer. Try again.") from error
    if answer.status != 200:
        raise AthasError(said)
    return said
