"""Voilà, set up to serve the dashboards and nothing else."""

import asyncio
import logging
import mimetypes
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

import tornado.web
from tornado.routing import Rule
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ..access import home
from ..access.hosting import Hosting
from ..access.network import LOOPBACK
from ..campaign import upkeep
from ..rules.errors import AthasError
from ..ruleset import RULESET_NAMES, ruleset
from . import notebooks, pages
from .handlers import (
    GUARDED_SEAT,
    SEAT,
    Dashboard,
    KernelState,
    Missing,
    Seat,
    Tab,
    WrongHost,
    quiet,
)
from .health import HealthHandler
from .kernels import Kernels, OwnPython
from .light import SOCKET, LightPage, PhoneSocket
from .listener import Listener, Sharing, ThisComputer, WhileShared
from .own_dashboard import OwnDashboard
from .phones import warm_up
from .sockets import Prompt

_KEPT_FROM_VOILA = ("/voila/static/", "/voila/api/themes/", "/voila/api/shutdown/", "/voila/labext")
_WARM_UP_AFTER = 5
_FILES_A_KERNEL, _OTHER_FILES = 20, 4096
"""How many files the server may hold open. The others are mostly players' sockets."""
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
    prefix: str = "/"
    most_pages: int = 40
    preheated: int = 1
    idle_seconds: float = 180
    own: OwnDashboard | None = None
    one_campaign: bool = False
    """Whether it was started for one campaign, whose key does not open the start page."""


class Server(Voila):  # type: ignore[misc]
    def __init__(self, site: Site, listener: Listener, scratch: Path) -> None:
        self.site, self.listener = site, listener
        # Windows may have these down as plain text, and a browser would then refuse them.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("text/css", ".css")
        # Voilà serves and preheats every notebook in its folder, so it gets one of its own.
        served, admissions = scratch / "dashboards", scratch / "admissions"
        served.mkdir()
        admissions.mkdir()
        notebooks.copy_to(served, notebooks.START, notebooks.DASHBOARD)
        if site.own:
            notebooks.write_own(site.own.code, served / notebooks.OWN)
        home.folder("campaigns")
        own = site.hosting.kind == "local"
        sharing = f"http://{LOOPBACK}:{listener.port}/{listener.secret}" if own else ""
        hosting = replace(site.hosting, admissions=admissions, sharing=sharing)
        os.environ.update(hosting.environment())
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
        if site.one_campaign:
            unlikely = [notebooks.START, notebooks.DASHBOARD] if site.own else [notebooks.START]
            config.VoilaKernelManager.preheat_denylist = unlikely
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
        self.template_paths.insert(0, str(pages.FOLDER))

    def application(self) -> tornado.web.Application:
        own = self.site.own
        settings = self.init_settings() | {
            "own": own,
            "for_players": own.for_players if own else (),
        }
        self.app = tornado.web.Application(
            **settings, dashboard_policy=_POLICY, log_function=lambda _: None
        )
        # The page does its own pinging, and `Kernels` ends whatever falls silent.
        self.app.settings["ws_ping_interval"] = 0
        if self.site.hosting.kind == "hosted":
            self.app.add_handlers(".*", [*self._players(), *self._dashboards(), (".*", Missing)])
            return self.app
        # Names are checked, since a stranger's can be made to lead here. The network is offered
        # only the players' pages.
        sharing = (f"/{self.listener.secret}", Sharing, {"listener": self.listener})
        local = Rule(ThisComputer(), [*self._dashboards(), sharing])
        self.app.add_handlers(rf"(?:{re.escape(LOOPBACK)}|localhost)$", [local])
        name = re.escape(socket.gethostname().lower().removesuffix(".local"))
        players = Rule(WhileShared(self.listener), self._players())
        self.app.add_handlers(
            rf"(?:[\d.]+|localhost|{name}(?:\.local)?)$", [players, (".*", Missing)]
        )
        self.app.wildcard_router.add_rules([(".*", WrongHost)])
        return self.app

    def _players(self) -> list[Any]:
        at = re.escape(self.site.prefix)
        # The first is the address that players' links have always had.
        return [(rf"{at}voila/render/player\.ipynb", LightPage), (at + SOCKET, PhoneSocket)]

    def _dashboards(self) -> list[Any]:
        at, kernel = re.escape(self.site.prefix), r"(?P<kernel_id>[0-9a-f-]{36})"
        pages = (notebooks.START, *(ruleset(name).dashboard for name in RULESET_NAMES))
        options = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        start = {"url": f"{self.site.prefix}voila/render/start.ipynb", "permanent": False}
        kept = (r for r in self.init_handlers() if any(part in r[0] for part in _KEPT_FROM_VOILA))
        return [
            *((route, quiet(handler), *rest) for route, handler, *rest in kept),
            (rf"{at}api/kernels/{kernel}", quiet(KernelState)),
            (rf"{at}api/kernels/{kernel}/channels", quiet(VoilaKernelWebsocketHandler)),
            (rf"{at}voila/render/({'|'.join(map(re.escape, pages))})", Dashboard, options),
            (rf"{at}voila/render/(map|journey)\.ipynb", Tab),
            (at + SEAT, Seat),
            (at + GUARDED_SEAT, Seat, {"guarded": True}),
            (f"{at}health", HealthHandler),
            (rf"{at}?", tornado.web.RedirectHandler, start),
        ]


async def _keep_house(site: Site) -> None:
    while site.hosting.kind == "hosted":
        try:
            await asyncio.to_thread(upkeep.expire, site.hosting)
        except (AthasError, OSError) as error:
            logging.getLogger("athas_widgets").error("Nothing could be expired: %s", error)
        await asyncio.sleep(min(60, site.hosting.unplayed_seconds / 4))


def _allow_open_files(site: Site) -> None:
    """Raise the limit on open files.

    macOS starts a program with 256 and systemd with 1,024, which the caps would pass.
    """
    if sys.platform != "win32":
        import resource

        kernels = site.most_pages + site.preheated * len(notebooks.SERVED)
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, kernels * _FILES_A_KERNEL + _OTHER_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), hard))


def serve(site: Site, listener: Listener, ready: Callable[[], None]) -> None:
    """Run the server until Ctrl+C or SIGTERM. Every kernel ends with it."""
    stopping: list[int] = []
    _allow_open_files(site)

    async def run(scratch: Path) -> None:
        loop = asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: stopping.append(number))
        server = Server(site, listener, scratch)
        listener.start(server.application())
        housekeeping = loop.create_task(_keep_house(site))
        try:
            ready()
            # Not at once, when the GM's first page needs the processor.
            loop.call_later(_WARM_UP_AFTER, loop.run_in_executor, None, warm_up)
            # Polled, since on Windows a signal does not wake the loop.
            while not stopping:
                await asyncio.sleep(0.2)
        finally:
            listener.stop()
            housekeeping.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(server.kernel_manager.shutdown_all(now=True), 20)

    # Windows may still hold the folder for a kernel that is ending, and its default loop cannot
    # watch the kernels' sockets.
    with (
        tempfile.TemporaryDirectory(prefix="athas-", ignore_cleanup_errors=True) as scratch,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(run(Path(scratch)))
