"""What the server answers, where Voilà's own answer will not do."""

import asyncio
import re
from http.client import responses
from types import TracebackType
from typing import Any

import tornado.web
from jupyter_server.services.kernels.handlers import KernelHandler
from voila.tornado.handler import TornadoVoilaHandler

from ..access import keys
from . import notebooks
from .kernels import Kernels
from .pages import page

SEAT, GUARDED_SEAT = "seat", "guarded-seat"
_TICKET, _RETRY_SECONDS = "athas-seat", 10


class Dashboard(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str) -> None:
        self.set_header("Content-Security-Policy", self.settings["dashboard_policy"])
        # Reading this sets a cookie. Without it, a closing page cannot shut down its kernel.
        self.xsrf_token  # noqa: B018
        seats, own = self.kernel_manager.seats, self.settings["own"]
        ticket, guarded = self.get_cookie(_TICKET, ""), bool(own and path == own.page)
        # Our widgets wait for the key themselves, but a user's cells may show anything.
        if guarded and seats.kept_for(ticket) != own.holder:
            self._wait(403, GUARDED_SEAT)
            return
        if (holder := seats.arrive(ticket)) is None:
            self.set_header("Retry-After", _RETRY_SECONDS)
            self._wait(503, SEAT)
            return
        # The page reads its own theme. Voilà would start a cold kernel to serve another.
        self.request.arguments.clear()
        usual = path if path == notebooks.START else notebooks.DASHBOARD
        try:
            parts = self.get_generator(path=notebooks.OWN if guarded else usual)
            html = "".join([part async for part in parts])
        finally:
            seats.arriving -= 1
        for kernel_id in re.findall(r'"kernelId": "([0-9a-f-]{36})"', html):
            self.kernel_manager.hand_out(kernel_id, holder)
            if guarded:
                seats.admit(kernel_id, holder)
        self.set_header("Cache-Control", "no-store")
        await self.finish(html)

    def _wait(self, status: int, seat: str) -> None:
        """Send the page that asks for a seat, with the key that only it can see."""
        self.set_status(status)
        self.write(page("full.html", seat=self.base_url + seat, retry_seconds=_RETRY_SECONDS))


class Tab(tornado.web.RequestHandler):
    """Redirects an old link to its tab of the dashboard.

    A GM may have kept a link to the map or the planner. The browser carries its key over.
    """

    def get(self, page: str) -> None:
        self.redirect(f"{notebooks.DASHBOARD}?tab={'Map' if page == 'map' else 'Plan'}")


class Keyless(tornado.web.RequestHandler):
    """Serves requests that no cookie gives any right to, and so need no guard against forgery."""

    def check_xsrf_cookie(self) -> None:
        pass


class Seat(Keyless):
    """Tells a waiting page whether it may come in.

    With a GM's key it gets a ticket, and goes first.
    """

    def initialize(self, guarded: bool = False) -> None:
        self._guarded = guarded

    async def post(self) -> None:
        kernels: Kernels = self.settings["kernel_manager"]
        key = self.request.body.decode(errors="replace")
        grant = await asyncio.to_thread(keys.look_up, key) if key else None
        own = self.settings["own"]
        if self._guarded and not (
            own and grant and (grant.role, grant.holder) == ("gm", own.holder)
        ):
            self.set_status(403)
        elif grant and grant.role in ("gm", "owner"):
            ticket = await kernels.ticket_for(grant.holder)
            path = self.settings["base_url"]
            self.set_cookie(_TICKET, ticket, path=path, httponly=True, samesite="Lax")
            self.set_status(204 if ticket else 503)
        else:
            self.set_status(204 if kernels.seats.taken < kernels.seats.most else 503)


class _Quiet(tornado.web.RequestHandler):
    """Refuses without logging. After a restart, an open page keeps asking for its old kernel."""

    def log_exception(
        self,
        typ: type[BaseException] | None,
        value: BaseException | None,
        tb: TracebackType | None,
    ) -> None:
        if not (isinstance(value, tornado.web.HTTPError) and value.status_code < 500):
            super().log_exception(typ, value, tb)

    def write_error(self, status_code: int, **_: Any) -> None:
        # Jupyter's own would log it again, or draw a page whose files this server does not have.
        self.finish({"message": responses.get(status_code, "")})


def quiet(handler: type[tornado.web.RequestHandler]) -> type[tornado.web.RequestHandler]:
    return type(handler.__name__, (_Quiet, handler), {})


class KernelState(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


class Missing(Keyless):
    def prepare(self) -> None:
        self.set_status(404)
        self.finish("There is no such page.")


class WrongHost(Keyless):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("Open the address that the athas command printed.")
