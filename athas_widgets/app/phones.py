"""A player's widget inside the server, with a socket in place of a kernel."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from ..campaign.api import Campaign
from ..engine.actors import Actor
from ..ruleset import RULESET_NAMES
from ..widgets.core.table import Table, open_for_key
from ..widgets.player_sheet import PlayerSheet

Send = Callable[[dict[str, Any]], None]
_Held = tuple[Path, str]


class _SharedTable(Table):
    """All phones at one campaign share it, so that each change is read from the file once."""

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


class Phone:
    """It is its widget's comm: what ipywidgets would send to a kernel's page goes to `send`."""

    def __init__(self, key: str, shown: dict[str, Any], send: Send) -> None:
        self.comm_id, self._send = secrets.token_hex(16), send
        self._sheet: PlayerSheet | None = None
        self._table = _SharedTable()
        self._table.connect(key, "")
        traits: Any = {"comm": self}
        with self._table.lock:
            sheet = PlayerSheet(self._table, **traits)
            if shown:
                sheet.do_show(**shown)
            self._sheet = sheet
            self._tell(html=sheet.html)

    @property
    def admitted(self) -> bool:
        return self._table.campaign is not None

    def receive(self, message: object) -> None:
        """Only as a message: a page cannot set the widget's traits."""
        self._deliver(
            {"content": {"data": {"method": "custom", "content": message}}, "buffers": []}
        )

    def leave(self) -> None:
        if self._sheet:
            self._sheet.close()
        self._table.leave()

    def _tell(self, **frame: object) -> None:
        # The page gives back what was `shown` when it connects again.
        if self._sheet:
            self._send({**frame, "shown": dict(self._sheet.ui)})

    def on_msg(self, deliver: Callable[[dict[str, Any]], None]) -> None:
        self._deliver = deliver

    def send(self, data: dict[str, Any], buffers: object = None) -> None:
        if data["method"] == "custom":
            self._tell(reply=data["content"])
        elif "html" in data["state"]:
            self._tell(html=data["state"]["html"])

    def close(self) -> None:
        self._sheet = None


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
