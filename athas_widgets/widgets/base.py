"""What every widget is: a template drawn in Python, and one door for what the page sends."""

import logging
import secrets
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar

import anywidget
import traitlets

from ..campaign.campaign import Campaign
from ..engine.actors import Actor, facts_for, view
from ..engine.journal import Entry
from ..engine.keeper import Keeper
from ..engine.prose import Line, lines, rulings
from ..engine.rulesets import RULESET_NAMES
from ..rules.errors import AthasError
from . import assets
from .table import Table
from .templating import environment

log = logging.getLogger("athas_widgets")
Reply = dict[str, Any]
"""For the page: `say` to announce, `go` to an address, `download` a file named so from `data`."""

_LAST_FACTS = 200
_KERNEL = secrets.token_hex(8)


@lru_cache(maxsize=64)
def _told(keeper: Keeper, entry: int, actor: Actor, last: int | None) -> list[Line]:
    """A saved entry never changes, and several widgets tell it at every redraw."""
    with keeper.reading() as store:
        facts = facts_for(store.entry(entry).facts, actor)
    return lines(facts[-last:] if last else facts, keeper.rules)


class Widget(anywidget.AnyWidget):
    """A subclass names its `page`, and gives its template whatever it needs from `context`.

    It is drawn by templates/<page>.html and styles/<page>.css. A control made with `command(…)`
    issues a command; one made with `do("name", …)` calls the method `do_name`.
    """

    page: ClassVar[str]
    title: ClassVar[str]
    only_rules: ClassVar[str | None] = None
    for_players: ClassVar[bool] = False
    """Whether players and table screens may see it and call its `do_` methods."""
    scripts: ClassVar[tuple[str, ...]] = ()
    styles: ClassVar[tuple[str, ...]] = ()

    html = traitlets.Unicode().tag(sync=True)
    value = traitlets.Any(read_only=True)
    folded = traitlets.Bool(False, help="Show only the title, until it is clicked.")
    _kernel = traitlets.Unicode(_KERNEL).tag(sync=True)
    _keyed = traitlets.Bool(False).tag(sync=True)
    _answered = ""
    """The last message's id, since a click may be delivered twice."""

    def __init__(self, campaign: Campaign | Table, **traits: Any) -> None:
        self.table = Table.of(campaign)
        self.ui: dict[str, str] = {}
        """What is open or chosen on the page. It is no part of the campaign."""
        if unknown := traits.keys() - self.class_trait_names():
            raise AthasError(f"{type(self).__name__} takes no “{min(unknown)}”.")
        if self.table.campaign and self.only_rules not in (None, self.table.campaign.rules):
            raise AthasError(
                f'{type(self).__name__} is for campaigns with rules="{self.only_rules}".'
            )
        self._esm = assets.script(*self.scripts)
        self._css = assets.stylesheet("base", *self.styles, self.page)
        super().__init__(_keyed=not self.table.greeted, **traits)
        self._foldable = self.folded
        self.on_msg(self._receive)
        self.observe(lambda _: self.redraw(), "folded")
        if not self.table.greeted:
            self._warm_up()
        with self.table.lock:
            self.table.seat(self)
            self.redraw()

    def close(self) -> None:
        if hasattr(self, "table"):
            self.table.unseat(self)
        super().close()

    @property
    def keeper(self) -> Keeper:
        if not self.table.campaign:
            raise AthasError(self.table.trouble or "No campaign is open yet.")
        return self.table.campaign.keeper

    @property
    def actor(self) -> Actor:
        """Whose view is drawn."""
        return self.table.actor

    @property
    def world(self) -> Any:
        """The latest state, as this table's actor may see it."""
        return view(self.keeper.head.world, self.actor, self.keeper.rules)

    def told(self, entry: Entry, *, whole: bool = False) -> list[Line]:
        """An entry's facts in words: of a long one, only the last unless `whole`."""
        return _told(self.keeper, entry.id, self.actor, None if whole else _LAST_FACTS)

    def context(self, world: Any) -> dict[str, Any]:
        """What the template needs beyond `world`, `rules`, `rulings`, `actor`, `ui` and `venue`."""
        return {}

    def current_value(self, world: Any) -> object:
        return None

    def obstacle(self) -> str:
        """Why there is nothing to draw, if so."""
        if not self.table.campaign:
            return self.table.trouble or "Opening…"
        if not (self.for_players or self.table.actor.is_gm):
            return "This page is the GM’s. Open the link that you were given."
        if self.only_rules not in (None, self.table.campaign.rules):
            return f"{self.title} is not part of this campaign’s rules."
        return ""

    def redraw(self) -> None:
        with self.table.lock:
            try:
                if obstacle := self.obstacle():
                    raise AthasError(obstacle)
                self.draw()
            except AthasError as error:
                self.html = self.frame(obstacle=str(error))
            except Exception:
                # The command is saved by now: a fault in one widget must not look like a refusal.
                log.exception("%s could not be drawn", type(self).__name__)

    def draw(self) -> None:
        world, rules = self.world, self.keeper.rules
        shared: dict[str, Any] = {"world": world, "rules": rules, "rulings": rulings(rules)}
        self.html = self.frame() if self.folded else self.frame(**shared, **self.context(world))
        self.set_trait("value", self.current_value(world))

    def frame(self, obstacle: str = "", **context: Any) -> str:
        frame = {"page": self.page, "title": self.title, "foldable": self._foldable}
        seat = {"actor": self.actor, "venue": self.table.venue, "ui": self.ui}
        template = environment().get_template("frame.html")
        return template.render(**frame, **seat, **context, obstacle=obstacle, folded=self.folded)

    def _warm_up(self) -> None:
        """A dashboard's kernel starts before its visitor comes: compile the templates now."""
        wanted = [self.table.rules.name] if self.table.rules else RULESET_NAMES
        for name in environment().list_templates():
            folder, _, file = name.rpartition("/")
            if folder in ("", *wanted) and file.startswith((self.page, "parts")):
                environment().get_template(name)

    def do_show(self, **chosen: object) -> None:
        self.ui.update({name[:40]: str(value or "")[:200] for name, value in chosen.items()})
        self.redraw()

    def do_fold(self) -> None:
        self.folded = not self.folded

    def _receive(self, _: object, message: Any, buffers: Sequence[memoryview]) -> None:
        """The one boundary. ipywidgets would swallow whatever was raised past here."""
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return
        if message["id"] == self._answered:
            return
        self._answered = message["id"]
        try:
            reply = self.answer(message, buffers)
        except AthasError as error:
            reply = {"error": str(error), "field": error.field}
        except Exception:
            log.exception("%s failed on %.40r", type(self).__name__, message.get("name"))
            reply = {"error": "Something went wrong inside Athas Widgets. Check the chronicle."}
        data = reply.pop("data", None)
        self.send({**reply, "id": message["id"]}, [data] if data is not None else None)

    def answer(self, message: dict[str, Any], buffers: Sequence[memoryview] = ()) -> Reply:
        kind, name, arguments = (
            message.get("kind"),
            str(message.get("name")),
            message.get("args", {}),
        )
        if not isinstance(arguments, dict):
            raise AthasError("That message makes no sense.")
        if kind == "hello":
            key = self.table.greet(
                str(arguments.get("key", "")), str(arguments.get("campaign", ""))
            )
            return {"key": key, "admitted": bool(self.table.campaign or self.table.is_owner)}
        with self.table.lock:
            self.table.check_key()
            if kind == "ping":
                self.table.confirm()
                return {}
            if obstacle := self.obstacle():
                raise AthasError(obstacle)
            id = message["id"][:64]
            if kind == "command":
                return self._command(name, arguments, id)
            if not (method := getattr(self, f"do_{name}", None)):
                raise AthasError("That message makes no sense.")
            self.message_id = id
            return method(**arguments, **({"data": bytes(buffers[0])} if buffers else {})) or {}

    def _command(self, name: str, arguments: dict[str, Any], id: str) -> Reply:
        if name not in ("undo", "redo"):
            return self.announce(self.keeper.submit(name, arguments, self.table.actor, id))
        if not self.table.actor.is_gm:
            raise AthasError("Only the GM can do that.")
        step = self.keeper.undo if name == "undo" else self.keeper.redo
        return {"say": f"{name.capitalize()}ne: {step(arguments.get('entry'), id).title}."}

    def announce(self, entry: Entry) -> Reply:
        """What a screen reader says of an entry."""
        told = self.told(entry)
        news = [line for line in told if line.tone != "quiet"] or told
        return {"say": " ".join(line.text for line in news[-12:])}
