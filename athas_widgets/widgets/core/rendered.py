"""A widget as something to look at: a template, drawn in Python from its table's campaign."""

import logging
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self, TypedDict, Unpack, cast

import anywidget
import traitlets

from ...campaign.api import Campaign
from ...campaign.reading import Seen
from ...engine.actors import Actor, view
from ...engine.prose import rulings
from ...rules.errors import AthasError
from ...ruleset import RULESET_NAMES, ruleset
from ...storage.repository import Repository
from . import assets, dormant
from .faults import trace
from .table import Table
from .templating import environment, own_template, template_names, text_of

log = logging.getLogger("athas_widgets")
_OUR_FAULT, _FAILED = ", through a fault in Athas Widgets", "The campaign is saved."


class Options(TypedDict, total=False):
    """The keywords that every widget takes."""

    folded: bool
    layout: Any


class Rendered(anywidget.AnyWidget):
    template: ClassVar[str | Path] = ""
    """Jinja, as text or a path."""
    css: ClassVar[str | Path] = ""
    """As text or a path. It applies only inside the widget."""
    page: ClassVar[str] = ""
    """For one of ours: the path of both in the package, without their endings."""
    title: ClassVar[str] = ""
    only_rules: ClassVar[str | None] = None
    for_players: ClassVar[bool] = False
    """Whether players and table screens may see it and call its `do_` methods."""
    needs_campaign: ClassVar[bool] = True
    scripts: ClassVar[tuple[str, ...]] = ()
    styles: ClassVar[tuple[str, ...]] = ()

    html = traitlets.Unicode().tag(sync=True)
    value = traitlets.Any(read_only=True)
    folded = traitlets.Bool(False, help="Show only the title, until it is clicked.")
    _keyed = traitlets.Bool(False).tag(sync=True)
    is_hidden = False
    reveal: Callable[[], None] | None = None
    """Opens its tab, if it is in one."""
    _made_with: tuple[tuple[object, ...], dict[str, object]]
    _sheets = traitlets.List[assets.Stylesheet]().tag(sync=True)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if cls.template and not cls.page:
            words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", cls.__name__)
            cls.title, cls.page = (
                cls.title or words.capitalize(),
                f"own_{words.lower().replace(' ', '_')}",
            )

    def __new__(cls, *given: object, **named: object) -> Self:
        widget: Self = super().__new__(cls, *given, **named)
        widget._made_with = given, named
        return widget

    def __init__(self, campaign: Campaign | Table, **traits: Unpack[Options]) -> None:
        if not self.page:
            raise AthasError(f"{type(self).__name__} needs a `template`.")
        self._body = own_template(self.template) if self.template else f"{self.page}.html"
        self.table = Table.of(campaign)
        self.ui: dict[str, str] = {}
        """What is open or chosen on the page. It is no part of the campaign."""
        if unknown := set(traits) - set(self.class_trait_names()):
            raise AthasError(f"{type(self).__name__} takes no “{min(unknown)}”.")
        if self.table.campaign and self.only_rules not in (None, self.table.campaign.rules):
            raise AthasError(
                f'{type(self).__name__} is for campaigns with rules="{self.only_rules}".'
            )
        self._esm = assets.script(*self.scripts)
        super().__init__(_keyed=not self.table.connected, _sheets=self.stylesheets(), **traits)
        self._foldable = self.folded
        self.observe(lambda _: self.redraw(), "folded")
        if not self.table.connected:
            self._warm_up()
        with self.table.lock:
            self.table.attach(self)
            self.redraw()
        dormant.note_made(self)

    def sleep(self) -> None:
        """Stop redrawing the widget and drop its script and HTML, until a page has to show it."""
        if self.comm and self._esm != dormant.WAKING_SCRIPT:
            self.on_msg(self._wake)
            with self.table.lock, self.hold_sync():
                self.table.detach(self)
                self._esm, self._sheets, self.html = dormant.WAKING_SCRIPT, [], ""

    def _wake(self, _: object, message: object, buffers: object) -> None:
        with self.table.lock, self.hold_sync():
            if message == dormant.WAKE and self._esm == dormant.WAKING_SCRIPT:
                self._esm, self._sheets = assets.script(*self.scripts), self.stylesheets()
                self.table.attach(self)
                self.redraw()

    def again_at(self, table: Table) -> Self:
        """Make another widget with the same arguments, for someone else's table."""

        def moved(argument: object) -> object:
            return table if argument is self.table else argument

        (given, named), make = self._made_with, cast(Callable[..., Self], type(self))
        return make(*map(moved, given), **{name: moved(each) for name, each in named.items()})

    @classmethod
    def stylesheets(cls) -> list[assets.Stylesheet]:
        ours = assets.stylesheets("widgets/core/base.css", *cls.styles, f"{cls.page}.css")
        return [*ours, (cls.__qualname__, f".aw .{cls._style()} {{ {text_of(cls.css, '.css')} }}")]

    @classmethod
    def _style(cls) -> str:
        return f"aw-{Path(cls.page).name.replace('_', '-')}"

    def close(self) -> None:
        if hasattr(self, "table"):
            self.table.detach(self)
        super().close()

    def __del__(self) -> None:
        """Not `close`, as in ipywidgets: an open widget is never collected, and the collector may
        run on a thread that must not wait for the campaign's lock."""

    @property
    def _is_ours(self) -> bool:
        return type(self).__module__.startswith(f"{assets.PACKAGE.name}.")

    @property
    def _author_is_looking(self) -> bool:
        return not self._is_ours and self.table.actor.is_gm

    @property
    def repo(self) -> Repository:
        return self.campaign.repo

    @property
    def campaign(self) -> Campaign:
        """Whole, with its secrets. A player's template is given only what they may see."""
        if not self.table.campaign:
            raise AthasError(self.table.trouble or "No campaign is open yet.")
        return self.table.campaign

    @property
    def actor(self) -> Actor:
        """Whose view is drawn."""
        return self.table.actor

    @property
    def world(self) -> Any:
        """The latest state, as this table's actor may see it."""
        return view(self.repo.head.world, self.actor, self.repo.rules)

    def view_model(self, world: Any) -> object:
        """More names for the template, as a dataclass or a dict."""
        return {}

    def current_value(self, world: Any) -> object:
        return None

    def obstacle(self) -> str:
        """Say why there is nothing to draw, or return ""."""
        if not self.table.campaign:
            return self.table.trouble or "Opening…"
        if self.table.unreachable:
            return self.table.unreachable
        if not (self.for_players or self.table.actor.is_gm):
            return "This page is the GM’s. Open the link that you were given."
        if self.only_rules not in (None, self.table.campaign.rules):
            return f"{self.title} is not part of this campaign’s rules."
        return ""

    def set_hidden(self, hidden: bool) -> None:
        """Hide or show the widget.

        While its tab is closed it is not redrawn, and so costs a click nothing.
        """
        self.is_hidden = hidden

    def redraw(self) -> None:
        if self.is_hidden:
            return
        with self.table.lock:
            try:
                if obstacle := self.obstacle():
                    raise AthasError(obstacle)
                self.draw()
            except AthasError as error:
                self.html = self.frame(obstacle=str(error))
            except Exception as error:
                # The command is saved by now: a fault in one widget must not look like a refusal.
                log.exception("%s could not be drawn", type(self).__name__)
                cause, details = _OUR_FAULT if self._is_ours else "", ""
                if self._author_is_looking:
                    cause, details = f": {error}", trace(error)
                obstacle = f"“{self.title}” could not be drawn{cause}. {_FAILED}"
                self.html = self.frame(obstacle, trace=details)

    def draw(self) -> None:
        world, rules = self.world, self.repo.rules
        self.html = (
            self._title_only
            if self.folded
            else self.frame(
                world=world,
                supplies=rules.supplies,
                rulings=rulings(rules),
                own_folder=f"{rules.folder.name}/widgets",
                campaign=self.campaign if self.actor.is_gm else Seen(self.repo, world),
                **(model if isinstance(model := self.view_model(world), dict) else vars(model)),
            )
        )
        self.set_trait("value", self.current_value(world))

    @cached_property
    def _title_only(self) -> str:
        return self.frame()

    def frame(self, obstacle: str = "", **context: object) -> str:
        return environment().get_template("widgets/core/frame.html").render(
            body=self._body, style=self._style(), title=self.title,
            folded=self.folded, foldable=self._foldable,
            obstacle=obstacle, failed=obstacle.endswith(_FAILED), is_gm=self.actor.is_gm,
            hosting=self.table.hosting, start_page=self.table.start_page, ui=self.ui,
            is_shut_out=bool(self.table.trouble), **context,
        )  # fmt: skip

    def _warm_up(self) -> None:
        """Compile the templates now, since a dashboard's kernel starts before its visitor comes."""
        wanted = [self.table.rules] if self.table.rules else map(ruleset, RULESET_NAMES)
        folders = ("widgets/", *(f"{rules.folder.name}/" for rules in wanted))
        for name in template_names():
            if name.startswith(folders) and Path(name).name.startswith(
                (Path(self.page).name, "parts")
            ):
                environment().get_template(name)
