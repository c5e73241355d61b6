"""The features, weather, grounds, hazards and tables of a campaign, to read and to change."""

from dataclasses import dataclass

from ...engine import limits
from ...engine.speech import plural
from ...rules.almanac.articles import SECTIONS, Article, Section
from ...rules.almanac.writing import Given, as_given
from ...rules.errors import AthasError
from ...rules.world import World
from ..core.base import Reply
from ..core.downloads import download
from ..core.uploads import Accepts, Receiving
from .forms import Editor, does, editor

_CLOSED = {"row": "", "effect": "", "kind": ""}


@dataclass(frozen=True)
class AlmanacView:
    section: Section
    articles: list[tuple[Article, list[str], str]]
    """Each article with what it does, and whether it is "new", "changed" or as in the book."""
    editor: Editor | None
    accepts: Accepts


class Almanac(Receiving):
    """Make features, weather, grounds, hazards and tables, and bring them from a TOML file.

    `value` is the GM's own articles.
    """

    page, title = "widgets/almanac/almanac", "Almanac"

    @property
    def accepts(self) -> Accepts:
        return Accepts("an almanac", ".toml,.txt", limits.ALMANAC_BYTES)

    @property
    def _section(self) -> Section:
        return next((each for each in SECTIONS if each == self.ui.get("section")), SECTIONS[0])

    def view_model(self, world: World) -> AlmanacView:
        def state(article: Article) -> str:
            own = article in world.articles
            if not own:
                return ""
            return "changed" if article.key in world.book.articles else "new"

        articles = world.almanac.section(self._section)
        opened = next((each for each in articles if each.id == self.ui.get("open")), None)
        return AlmanacView(
            self._section,
            [(a, does(world.book.terms, a), state(a)) for a in articles],
            editor(world, opened, self.ui) if opened else None,
            self.accepts,
        )

    def current_value(self, world: World) -> tuple[Article, ...]:
        return world.articles

    def received(self, name: str, data: bytes, *, first: bool, last: bool) -> Reply:
        from ...files.almanac import COMMAND, read_almanac

        entry = self.submit(COMMAND, read_almanac(name, data, self.world))
        summary = f"{plural(len(entry.facts), 'article')} from “{name}” went into the almanac."
        self.do_show(imported=summary)
        return {"say": summary}

    def do_download(self) -> Reply:
        return download("almanac", self.repo)

    def _written(self, id: str) -> Given:
        """Return an article as it is written.

        By id, since a press may be on its way while the article is renamed.
        """
        if not (article := next((each for each in self.world.almanac if each.id == id), None)):
            raise AthasError("That is no longer there.")
        given = as_given(article, self.world.book.terms)
        return {"section": article.section, "name": article.name, **given}

    def _save(self, written: Given, **shown: object) -> Reply:
        reply = self.announce(self.submit("define_all", {"articles": [written]}))
        self.do_show(**shown, imported="")
        return reply

    def do_new(self, section: str, name: str = "", like: str = "") -> Reply:
        if self.world.almanac.get(section, name):
            raise AthasError(f"The name “{name}” is taken. Choose another.", "name")
        if not name:
            raise AthasError("Give it a name.", "name")
        copied = self._written(like) | {"text": ""} if like else {"section": section}
        reply = self._save(copied | {"name": name}, **_CLOSED)
        self.do_show(open=self.world.almanac.find(section, name).id)
        return reply

    def do_change(self, article: str, **keys: object) -> Reply:
        return self._save(self._written(article) | keys)

    def do_row(self, article: str, was: str = "", remove: bool = False, **row: object) -> Reply:
        """Add, change or remove a table's row.

        `was` is the faces of the row that is changed or removed.
        """
        written = self._written(article)
        rows = written.get("rows", [])
        old: Given = next((each for each in rows if each["roll"] == was), {})
        new = [] if remove else [{"effects": old.get("effects"), **row}]
        return self._save(written | {"rows": [r for r in rows if r is not old] + new}, **_CLOSED)

    def do_effect(
        self, article: str, row: str = "", was: Given | None = None, **effect: object
    ) -> Reply:
        """Add an effect, put it in the place of the one that `was` there, or remove that one."""
        written = self._written(article)
        owners = (
            [each for each in written.get("rows", ()) if each["roll"] == row] if row else [written]
        )
        effects = owners[0].setdefault("effects", []) if owners else None
        if effects is None or (was and was not in effects):
            raise AthasError("That is no longer there.")
        place = effects.index(was) if was else len(effects)
        effects[place : place + 1] = [effect] if effect else []
        return self._save(written, effect="")
