"""A player's widget inside the server, with a socket in place of a kernel."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets

from ..campaign.api import Campaign
from ..engine.actors import Actor
from ..ruleset import RULESET_NAMES
from ..widgets.core.base import Widget
from ..widgets.core.rendered import log
from ..widgets.core.table import Table, open_for_key
from ..widgets.player_sheet import PlayerSheet

Send = Callable[[dict[str, Any]], None]
_Held = tuple[Path, str]


class _SharedTable(Table):
    """A table that a campaign's phones share, so that each change is read from the file once."""

    _campaigns: ClassVar[dict[_Held, Campaign]] = {}
    _holders: ClassVar[Counter[_Held]] = Counter()
    _opening: ClassVar[dict[_Held, threading.Lock]] = {}

    def __init__(self) -> None:
        super().__init__()
        self.hosting = replace(self.hosting, admissions=None)
        self._held: _Held | None = None

    def _open(self, path: Path, actor: Actor, origin: str = "") -> None:
        # A lock for each campaign, so that one that is slow to open holds up no other.
        with self._opening.setdefault(held := (path, origin), threading.Lock()):
            if held not in self._campaigns:
                self._campaigns[held] = open_for_key(path, origin, self.hosting)
            self._holders[held] += 1
            self._held = held
        # The network can reach this page, so it gives even a GM's key no more than a view.
        self.sit(self._campaigns[held], Actor("screen") if actor.is_gm else actor)

    def leave(self) -> None:
        if held := self._held:
            with self._opening[held]:
                self._holders[held] -= 1
                if not self._holders[held]:
                    self._campaigns.pop(held).close()


class _Comm:
    """A widget's comm: what ipywidgets would send to a kernel's page goes to `tell`."""

    def __init__(self, widget: Widget, tell: Send) -> None:
        self.comm_id, self._tell = secrets.token_hex(16), tell
        # Only the comm that it was made with, which leads nowhere.
        ipywidgets.Widget.close(widget)
        self.widget, widget.comm = widget, self

    def on_msg(self, deliver: Callable[[dict[str, Any]], None]) -> None:
        self._deliver = deliver

    def receive(self, message: object) -> None:
        """Deliver a page's data only as a message, so that it cannot set the widget's traits."""
        self._deliver(
            {"content": {"data": {"method": "custom", "content": message}}, "buffers": []}
        )

    def send(self, data: dict[str, Any], buffers: object = None) -> None:
        if data["method"] == "custom":
            self._tell({"reply": data["content"]})
        elif "html" in data["state"]:
            self._tell({"html": data["state"]["html"]})

    def close(self) -> None:
        pass


class Phone:
    """A player's sheet, and under it a copy of each of the GM's `own` widgets for players."""

    def __init__(
        self, key: str, shown: dict[str, Any], send: Send, own: Sequence[Widget] = ()
    ) -> None:
        self._send, self._table = send, _SharedTable()
        self._comms: list[_Comm] = []
        self._table.connect(key, "")
        with self._table.lock:
            self._sheet = PlayerSheet(self._table)
            if shown:
                self._sheet.do_show(**shown)
            self._add(self._sheet)
            for widget in own if self.admitted else ():
                try:
                    copy = widget.again_at(self._table)
                except Exception:
                    log.exception("%s could not be made for a player", type(widget).__name__)
                else:
                    self._add(copy, page=copy.page, sheets=copy.stylesheets()[-1:])

    def _add(self, widget: Widget, **more: object) -> None:
        tell = partial(self._tell, len(self._comms))
        self._comms.append(_Comm(widget, tell))
        tell({"html": widget.html, **more})

    def _tell(self, place: int, frame: dict[str, Any]) -> None:
        # The page gives back what was `shown` when it connects again.
        self._send({**frame, "place": place, "shown": dict(self._sheet.ui)})

    @property
    def admitted(self) -> bool:
        return self._table.campaign is not None

    def receive(self, message: object) -> None:
        place = message.get("place", 0) if isinstance(message, dict) else 0
        known = isinstance(place, int) and 0 <= place < len(self._comms)
        self._comms[place if known else 0].receive(message)

    def leave(self) -> None:
        for comm in self._comms:
            comm.widget.close()
        self._table.leave()


def warm_up() -> None:
    """Compile the templates and the readers before the first phone comes."""
    for name in RULESET_NAMES:
        with Campaign.demo(name) as campaign:
            with campaign.repo.reading() as store:
                store.world(1)
            for actor in (Actor("screen"), Actor("player", campaign.world.members[0].id)):
                table = Table.of(campaign)
                table.actor = actor
                sheet = PlayerSheet(table)
                sheet.do_show(tab="pack")
                sheet.close()
