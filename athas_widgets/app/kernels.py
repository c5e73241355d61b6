"""How many kernels there may be, and how long each lives."""

import time
from pathlib import Path
from typing import Any

import traitlets
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager


class OwnPython(KernelSpecManager):
    """Only the Python that runs the server, whatever other kernels the user has installed."""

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
        self._handed_out: dict[str, float] = {}
        self._last_connected: dict[str, float] = {}
        self.arriving = 0
        """Pages that are being served, and have no kernel of their own yet."""

    @property
    def full(self) -> bool:
        return len(self._handed_out) + self.arriving >= self.most_pages

    def hand_out(self, kernel_id: str) -> None:
        self._handed_out[kernel_id] = time.monotonic()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Voilà calls this only for kernels that have left the preheated pool."""
        now = time.monotonic()
        handed_out = self._handed_out.setdefault(kernel_id, now)
        if self._kernel_connections.get(kernel_id):
            self._last_connected[kernel_id] = now
        gone = now - self._last_connected.get(kernel_id, handed_out) > self.gone_after
        admitted = not self.admissions or (self.admissions / kernel_id).exists()
        if gone or (not admitted and now - handed_out > self.keyless_after):
            await self.shutdown_kernel(kernel_id)
        elif now - handed_out > self.cull_idle_timeout:
            # Not sooner, or the time spent preheated in the pool would count as idle time.
            await super().cull_kernel_if_idle(kernel_id)

    def remove_kernel(self, kernel_id: str) -> Any:
        self._handed_out.pop(kernel_id, None)
        self._last_connected.pop(kernel_id, None)
        if self.admissions:
            (self.admissions / kernel_id).unlink(missing_ok=True)
        return super().remove_kernel(kernel_id)
