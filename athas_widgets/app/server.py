"""Voilà, set up to serve the dashboards and nothing else."""

import asyncio
import logging
import os
import re
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tornado.httpserver
import tornado.web
from tornado.httputil import HTTPServerRequest
from tornado.routing import AnyMatches, Matcher, Rule
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ..access import home
from ..access.hosting import Hosting
from . import notebooks
from .handlers import Dashboard, KernelState, WrongHost
from .kernels import Kernels, OwnPython
from .light import SOCKET, LightPage, PhoneSocket
from .network import LOOPBACK
from .phones import warm_up
from .sockets import Prompt

_KEPT_FROM_VOILA = ("/voila/static/", "/voila/api/themes/", "/voila/api/shutdown/", "/voila/labext")
_WARM_UP_AFTER = 5
_EXTENSIONS = [
    "anywidget",
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
]
# Widgets run from blobs, and Vega compiles its expressions. No other host is ever allowed.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)


@dataclass(frozen=True)
class Site:
    hosting: Hosting
    hosts: tuple[str, ...] = ()
    """The host names that the server accepts. If empty, it accepts any."""
    prefix: str = "/"
    most_pages: int = 40
    preheated: int = 1
    idle_seconds: float = 180
    own: tuple[Path, str] | None = None
    """A notebook of the GM's, and the dashboard whose place it takes."""


class Server(Voila):  # type: ignore[misc]
    def __init__(self, site: Site, scratch: Path) -> None:
        self.site = site
        # Voilà serves and preheats every notebook in its folder, so it gets one of its own.
        served, admissions = scratch / "dashboards", scratch / "admissions"
        served.mkdir()
        admissions.mkdir()
        notebooks.copy_to(served, *notebooks.DASHBOARDS)
        if site.own:
            notebooks.copy_own(site.own[0], served / site.own[1])
        home.folder("campaigns")
        os.environ.update(replace(site.hosting, admissions=admissions).environment())
        config = Config()
        config.VoilaConfiguration.update(
            preheat_kernel=True,
            default_pool_size=site.preheated,
            allow_template_override="NO",
            allow_theme_override="NO",
            multi_kernel_manager_class=Kernels,
            kernel_spec_manager_class=OwnPython,
            extension_allowlist=_EXTENSIONS,
            show_tracebacks=bool(site.own),
        )
        config.Kernels.update(
            most_pages=site.most_pages,
            admissions=admissions,
            gone_after=site.idle_seconds / 3,
            keyless_after=site.idle_seconds,
            cull_idle_timeout=max(10, int(site.idle_seconds)),
            cull_interval=max(1, int(site.idle_seconds / 12)),
            cull_connected=True,
        )
        if sys.platform == "linux":
            # Sockets in our own folder, which no other user of the machine can listen to.
            config.KernelManager.transport = "ipc"
        # Updates are a page's only content: dropping some to spare the browser would freeze it.
        config.ZMQChannelsWebsocketConnection.limit_rate = False
        super().__init__(config=config, root_dir=str(served), base_url=site.prefix)
        self.log.setLevel(logging.ERROR)
        self.kernel_websocket_connection_class = Prompt
        self.connection_dir = str(scratch)
        self.voila_configuration = VoilaConfiguration(parent=self)
        self.setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("template")))

    def application(self) -> tornado.web.Application:
        settings = self.init_settings()
        self.app = tornado.web.Application(
            **settings, dashboard_policy=_POLICY, log_function=lambda _: None
        )
        # The page does its own pinging, and `Kernels` ends whatever falls silent.
        self.app.settings["ws_ping_interval"] = 0
        hosts = "|".join(map(re.escape, self.site.hosts)) or ".*"
        self.app.add_handlers(f"(?:{hosts})$", self._routes())
        self.app.wildcard_router.add_rules([(".*", WrongHost if self.site.hosts else _Missing)])
        return self.app

    def _routes(self) -> list[Any]:
        at, kernel = re.escape(self.site.prefix), r"(?P<kernel_id>[0-9a-f-]{36})"
        names = "|".join(notebooks.DASHBOARDS)
        options = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        start = {"url": f"{self.site.prefix}voila/render/start.ipynb", "permanent": False}
        players = [
            # The address that players' links have always had.
            (rf"{at}voila/render/player\.ipynb", LightPage),
            (at + SOCKET, PhoneSocket),
        ]
        dashboards = [
            *(r for r in self.init_handlers() if any(part in r[0] for part in _KEPT_FROM_VOILA)),
            (rf"{at}api/kernels/{kernel}", KernelState),
            (rf"{at}api/kernels/{kernel}/channels", VoilaKernelWebsocketHandler),
            (rf"{at}voila/render/((?:{names})\.ipynb)", Dashboard, options),
            (rf"{at}?", tornado.web.RedirectHandler, start),
        ]
        open_to = AnyMatches() if self.site.hosting.kind == "hosted" else _ThisComputer()
        return [*players, Rule(open_to, dashboards), (".*", _Missing)]


class _ThisComputer(Matcher):
    """A GM's own server offers the network only the players' pages."""

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return {} if request.remote_ip == LOOPBACK else None


class _Missing(tornado.web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(404)
        self.finish("There is no such page.")


def serve(site: Site, sockets: list[socket.socket], ready: Callable[[], None]) -> None:
    """Until Ctrl+C or SIGTERM. Every kernel ends with it."""

    async def run(scratch: Path) -> None:
        stopping = asyncio.Event()
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        server = Server(site, scratch)
        http = tornado.httpserver.HTTPServer(server.application(), max_body_size=2**16)
        http.add_sockets(sockets)
        ready()
        # Not at once, when the GM's first page needs the processor.
        loop.call_later(_WARM_UP_AFTER, loop.run_in_executor, None, warm_up)
        await stopping.wait()
        http.stop()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.kernel_manager.shutdown_all(now=True), 20)

    with tempfile.TemporaryDirectory(prefix="athas-") as scratch:
        asyncio.run(run(Path(scratch)))
