"""How many kernels there may be, and how long each lives."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import traitlets
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError

from .seats import Seats

_LOADING_SECONDS = 30
"""However short the limits are, a page on a slow line has this long to connect."""


class OwnPython(KernelSpecManager):
    """Offers only the Python that runs the server, whatever other kernels are installed."""

    @traitlets.default("kernel_dirs")
    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv += ["--HistoryManager.enabled=False", "--log-level=ERROR"]
        return spec


class Kernels(AsyncMappingKernelManager):
    """Ends a page's kernel once the page is gone, or if it never shows a key.

    An open page pings, so silence means that it is gone even where the socket lingers. A page
    whose kernel was ended while it slept reloads itself.
    """

    admissions = traitlets.Instance(Path, allow_none=True).tag(config=True)
    most_pages = traitlets.Int(40).tag(config=True)
    gone_after = traitlets.Float(60).tag(config=True)
    keyless_after = traitlets.Float(180).tag(config=True)

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.seats = Seats(self.most_pages, self.admissions)
        self._handed_out: dict[str, float] = {}
        self._last_connected: dict[str, float] = {}

    def hand_out(self, kernel_id: str, holder: str = "") -> None:
        self._handed_out[kernel_id] = time.monotonic()
        self.seats.take(kernel_id, holder)
        # One that dies at work would stay "busy", and its page would wait for it for ever.
        kernel = self.get_kernel(kernel_id)
        kernel.add_restart_callback(lambda: setattr(kernel, "execution_state", "starting"))

    async def ticket_for(self, holder: str) -> str:
        """Return a ticket for a seat, ending another page at the cap to make room.

        Empty if none gives way.
        """
        if ticket := self.seats.ticket(holder):
            return ticket
        if not (kernel_id := self.seats.giving_way_to(holder, self._kernel_connections.get)):
            return ""
        # The seat changes hands first, or another visitor could take it during the wait.
        self.seats.leave(kernel_id, for_good=True)
        ticket = self.seats.ticket(holder)
        with suppress(KeyError, HTTPError):  # Its page may be ending it too.
            await self.shutdown_kernel(kernel_id, now=True)
        return ticket

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """End a kernel whose page has gone or has shown no key.

        Voilà calls this only for kernels that have left the preheated pool.
        """
        if kernel_id not in self:  # It ended while an earlier one was being culled.
            return
        now = time.monotonic()
        age = now - self._handed_out.setdefault(kernel_id, now)
        if self._kernel_connections.get(kernel_id):
            self._last_connected[kernel_id] = now
        if kernel_id in self._last_connected:
            gone = now - self._last_connected[kernel_id] > self.gone_after
        else:
            gone = age > max(self.gone_after, _LOADING_SECONDS)
        admitted = not self.admissions or self.seats.holder(kernel_id)
        if gone or (not admitted and age > max(self.keyless_after, _LOADING_SECONDS)):
            await self.shutdown_kernel(kernel_id)
        elif age > self.cull_idle_timeout:
            # Not sooner, or the time spent preheated in the pool would count as idle time.
            await super().cull_kernel_if_idle(kernel_id)

    def remove_kernel(self, kernel_id: str) -> Any:
        self.seats.leave(kernel_id)
        self._handed_out.pop(kernel_id, None)
        self._last_connected.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)
