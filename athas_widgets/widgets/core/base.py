"""The base of every widget: it is rendered, and it answers the messages that its page sends."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, Unpack

import traitlets

from ...campaign.api import Campaign
from ...engine.command import Asking
from ...engine.journal import Entry
from ...engine.permission import GMS_ALONE
from ...engine.prose import Line
from ...rules.errors import AthasError
from ...storage.repository import receipt_id
from .faults import summary, trace
from .rendered import Options, Rendered, log
from .table import Table
from .undo_labels import undo_title

Reply = dict[str, Any]
"""For the page: `say` to announce, `go` to an address, `download` a file named so from `data`."""

NONSENSE = "That message makes no sense."
_KERNEL = secrets.token_hex(8)
_in_reply: ContextVar[dict[str, "Widget | None"]] = ContextVar("in_reply")
"""While a page waits for a reply: its widgets by `_id`, each filled in once it is redrawn."""


class Widget(Rendered):
    """A subclass has a `template`, which reads `campaign` and any names of its `view_model`.

    A control made with `command(…)` issues a command; one made with `do("name", …)` calls the
    method `do_name`.
    """

    _kernel = traitlets.Unicode(_KERNEL).tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)
    _page = traitlets.Unicode().tag(sync=True)
    _answered = ""
    """The last message's id, since a click may be delivered twice."""
    message_id: str | None = None

    def __init__(self, campaign: Campaign | Table, **traits: Unpack[Options]) -> None:
        super().__init__(campaign, **traits)
        self.on_msg(self._receive)

    @traitlets.default("_id")
    def _new_id(self) -> str:
        return secrets.token_hex(4)

    @traitlets.default("_page")
    def _own_page(self) -> str:
        return self.page

    def told(self, entry: Entry) -> list[Line]:
        """An entry's gist in words."""
        return self.table.told(entry, self.actor)

    def send_state(self, key: str | Iterable[str] | None = None) -> None:
        """Send the new HTML in the reply to a click: one message is faster than several."""
        in_reply, keys = _in_reply.get({}), {key} if isinstance(key, str) else set(key or ())
        if "html" in keys and self._id in in_reply:
            in_reply[self._id], key = self, keys - {"html"}
        super().send_state(key)

    def do_show(self, **chosen: object) -> None:
        self.ui.update({name[:40]: str(value or "")[:200] for name, value in chosen.items()})
        self.redraw()

    def do_reopen(self, **shown: object) -> None:
        """Open again, after a reload, whatever was open while text was being typed."""
        self.folded = False
        self.do_show(**shown)

    def do_fold(self) -> None:
        self.folded = not self.folded

    def _receive(self, _: object, message: Any, buffers: Sequence[memoryview]) -> None:
        """Answer a page's message.

        Catches every error, since ipywidgets would swallow one that got past here.
        """
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return
        if message["id"] == self._answered:
            return
        self._answered = message["id"]
        in_reply: dict[str, Widget | None] = dict.fromkeys(str(message.get("widgets")).split())
        waiting = _in_reply.set(in_reply)
        try:
            reply = self.answer(message, buffers)
        except AthasError as error:
            reply = {"error": str(error), "field": error.field}
        except Exception as error:
            log.exception("%s failed on %.40r", type(self).__name__, message.get("name"))
            reply = self._failure(error)
        finally:
            _in_reply.reset(waiting)
        data = [reply.pop("data")] if "data" in reply else None
        # Under the lock, or a later redraw could overtake this one.
        with self.table.lock:
            pages = {id: widget.html for id, widget in in_reply.items() if widget}
            self.send({**reply, "id": message["id"], "pages": pages}, data)

    def _failure(self, error: Exception) -> Reply:
        if self._is_ours:
            return {"error": "Something went wrong inside Athas Widgets. Check the chronicle."}
        if not self._author_is_looking:
            return {"error": f"“{self.title}” has a fault, and nothing was changed. Tell your GM."}
        return {
            "error": f"“{self.title}” failed, and nothing was changed. {summary(error)}",
            "trace": trace(error),
        }

    def answer(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> Reply:
        kind, name = message.get("kind"), str(message.get("name"))
        if not isinstance(arguments := message.get("args", {}), dict):
            raise AthasError(NONSENSE)
        if kind == "hello":
            said = (str(arguments.get(part, "")) for part in ("key", "campaign"))
            key = self.table.connect(*said)
            table = self.table
            admitted = bool(table.campaign or table.is_owner or table.own_file)
            return {"key": key, "admitted": admitted, "to_start": table.is_own_deleted}
        with self.table.lock:
            self.table.check_key()
            if kind == "ping":
                self.table.confirm()
                return {}
            if obstacle := self.obstacle():
                raise AthasError(obstacle)
            self.message_id = message["id"][:64]
            try:
                with self._one_change():
                    reply = self._act(kind, name, arguments, buffers)
            except AthasError:
                # A reload resets the widget, so a resent message can fail though it once worked.
                if entry := message.get("again") and self._receipt():
                    return self.announce(entry)
                raise
            finally:
                # Ours redraw themselves where they need to. A user's need not know how.
                if not self._is_ours and kind != "command":
                    self.redraw()
            return reply

    def _one_change(self) -> AbstractContextManager[None]:
        """Apply a click's commands once, all or none, so that they are undone together."""
        if not (self.table.campaign and self.message_id):
            return nullcontext()
        return self.repo.together(receipt_id(self.message_id, self.table.actor))

    def _act(
        self, kind: object, name: str, arguments: dict[str, Any], buffers: Sequence[memoryview]
    ) -> Reply:
        if kind == "command":
            return self._command(name, arguments)
        if not (method := getattr(self, f"do_{name}", None)):
            missing = f"{type(self).__name__} has no method “do_{name:.40}”."
            raise AthasError(missing if self._author_is_looking else NONSENSE)
        result = method(**arguments, **({"data": bytes(buffers[0])} if buffers else {}))
        if isinstance(result, Entry):
            return self.announce(result)
        # Whatever else a user's method returns is not meant for the page.
        return result if isinstance(result, dict) and not self.template else {}

    def _receipt(self) -> Entry | None:
        if not (self.table.campaign and self.message_id):
            return None
        return self.repo.receipt(self.message_id, self.table.actor)

    def submit(self, command: str, arguments: dict[str, Any]) -> Entry:
        """Issue a command as whoever is looking. Those of one click are undone together."""
        if self._is_ours and issubclass(self.repo.rules.commands.get(command, object), Asking):
            arguments = {"ask": True, **arguments}
        return self.repo.submit(command, arguments, self.table.actor)

    def _command(self, name: str, arguments: dict[str, Any]) -> Reply:
        if name not in ("undo", "redo"):
            return self.announce(self.submit(name, arguments))
        if not self.table.actor.is_gm:
            raise AthasError(GMS_ALONE)
        head = self.repo.head.entry
        if name == "undo" and self.table.revoked_at == head.id:
            self.table.revoked_at = None
            raise AthasError(
                "A revoked link stays revoked: make a new one under Players. "
                f"Undo again to take back “{head.title}”."
            )
        step = self.repo.undo if name == "undo" else self.repo.redo
        entry = step(arguments.get("entry"))
        return {"say": f"{name.capitalize()}ne: {undo_title(entry, self.repo)}."}

    def announce(self, entry: Entry) -> Reply:
        """What a screen reader says of an entry, and of any made before it by the same click."""
        told = [line for each in self.repo.undone_with(entry) for line in self.told(each)]
        return {"say": " ".join(line.text for line in told[-12:])}
