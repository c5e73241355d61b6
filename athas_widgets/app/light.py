"""Players' pages and the table screen, served with no kernel and none of Voilà's scripts."""

import asyncio
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, ClassVar

import tornado.web
import tornado.websocket
from pydantic import BaseModel, Field, ValidationError

from ..widgets.core import assets
from ..widgets.core.base import Widget
from ..widgets.player_sheet import PlayerSheet
from .pages import page
from .phones import Phone

SOCKET = "players/socket"
_MOST_PHONES, _MOST_A_KEY = 1_000, 8
_KEY_WITHIN_SECONDS = 10
_MOST_BYTES = 2**16
"""A longer message ends the socket, so the page is told not to send one."""
_REFUSED, _DISPLACED, _TRY_LATER = 4000, 4001, 1013
"""Codes for closing a socket. The page tries again by itself only after the last."""


class _FirstMessage(BaseModel):
    """A socket's first message."""

    key: str
    shown: dict[str, str] = Field(max_length=20)


def _css() -> str:
    return "\n".join(css for _, css in PlayerSheet.stylesheets())


@cache
def _version(own: tuple[Widget, ...]) -> str:
    """Hash the page's script, styles and widgets, so that an open page reloads on a change."""
    parts = [
        assets.script(*PlayerSheet.scripts, "light"),
        _css(),
        *(str(each.stylesheets()[-1]) for each in own),
    ]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]


class LightPage(tornado.web.RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Security-Policy", self.settings["dashboard_policy"])
        self.set_header("Cache-Control", "no-cache")
        self.finish(page(
            "light.html", page=PlayerSheet.page, socket=self.settings["base_url"] + SOCKET,
            version=_version(self.settings["for_players"]), css=_css(),
            script=assets.script(*PlayerSheet.scripts, "light"),
        ))  # fmt: skip


class PhoneSocket(tornado.websocket.WebSocketHandler):
    """The socket of a player's page.

    Each has a thread of its own, so that a campaign that is busy holds up no other page.
    """

    _sockets: ClassVar[list["PhoneSocket"]] = []

    @classmethod
    def close_all_but(cls, address: str) -> None:
        for phone in [each for each in cls._sockets if each.request.remote_ip != address]:
            phone.close(_TRY_LATER)

    @property
    def ping_interval(self) -> float:
        return 30

    @property
    def max_message_size(self) -> int:
        return _MOST_BYTES

    def open(self, *_: str, **__: str) -> None:
        self._loop, self._thread = asyncio.get_running_loop(), ThreadPoolExecutor(1)
        self._phone: Phone | None = None
        self._key: str | None = None
        self._deadline = self._loop.call_later(_KEY_WITHIN_SECONDS, self.close)
        self._sockets.append(self)
        self.set_nodelay(True)
        if len(self._sockets) > _MOST_PHONES:
            self.close(_TRY_LATER)

    async def on_message(self, message: str | bytes) -> None:
        if self not in self._sockets:
            return
        try:
            said = (
                json.loads(message) if self._phone else _FirstMessage.model_validate_json(message)
            )
        except (ValueError, RecursionError, ValidationError):
            self.close(_REFUSED)
            return
        if self._phone:
            await self._loop.run_in_executor(self._thread, self._phone.receive, said)
            return
        self._deadline.cancel()
        self._key = said.key
        # A phone that slept has left its last socket behind.
        for stale in [other for other in self._sockets if other._key == said.key][:-_MOST_A_KEY]:
            stale.close(_DISPLACED)
        if not await self._loop.run_in_executor(self._thread, self._seat, said):
            self.close(_REFUSED)

    def _seat(self, said: _FirstMessage) -> bool:
        self._phone = Phone(
            said.key, said.shown, self._from_any_thread, self.settings["for_players"]
        )
        return self._phone.admitted

    def _from_any_thread(self, frame: dict[str, Any]) -> None:
        version = _version(self.settings["for_players"])
        frame = {**frame, "version": version, "most_bytes": _MOST_BYTES}
        with suppress(RuntimeError):  # The server is stopping.
            self._loop.call_soon_threadsafe(self._write, frame)

    def _write(self, frame: dict[str, Any]) -> None:
        with suppress(tornado.websocket.WebSocketClosedError):
            # A write that fails later means only that the phone has gone.
            self.write_message(frame).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )

    def on_close(self) -> None:
        if self in self._sockets:
            self._sockets.remove(self)
            self._deadline.cancel()
            self._thread.submit(self._leave)
            self._thread.shutdown(wait=False)

    def _leave(self) -> None:
        if self._phone:
            self._phone.leave()
