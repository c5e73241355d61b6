"""What Camp shows of the road: the weather, the ground, the guide, and the form for a hazard."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..rules.almanac.articles import Article, Section
from ..rules.almanac.effects import Effects
from ..rules.almanac.reading import NONE
from ..rules.almanac.writing import hazard_as_given
from ..rules.crews import crews
from ..rules.errors import AthasError
from ..rules.grammar import singular_of
from ..rules.world import Group, Member, World
from .core.blanks import Blank, hazard_blanks

_OVER = {
    "normal": "over normal terrain",
    "difficult": "over difficult terrain",
    "road": "on the road",
    "clear": "over clear land",
}


def article_choices(world: World, section: Section) -> dict[str, str]:
    """Return a section's articles, for a list that sets a condition. A table must be of weather."""
    fitting = (a for a in world.almanac.section(section) if section != "table" or a.is_of_weather)
    return {NONE: "None", **{article.name: article.name for article in fitting}}


def guide_choices(world: World, group: Group) -> dict[str, str]:
    able = (crew.members[0] for crew in crews(world.present(group.id)) if not crew.members[0].beast)
    named = (m for m in world.members if m.id == group.conditions.guide)
    return {NONE: "Nobody: no checks", **{m.id: m.name for m in (*able, *named)}}


def in_words(world: World, effects: Effects) -> list[tuple[str, list[str]]]:
    """Say what the effects do, by article."""
    names = dict.fromkeys(effect.name for effect in effects)
    return [(n, world.book.terms.says_all(e for e in effects if e.name == n)) for n in names]


def effects_around(world: World, group: Group) -> list[tuple[str, list[str]]]:
    """Say what the weather, the ground and today's events do."""
    articles = filter(None, (group.weather, world.ground(group.id)))
    return in_words(world, (*(e for a in articles for e in a.effects), *group.events))


@dataclass(frozen=True)
class RoadDrawerView:
    """What Camp's Road drawer shows for one group."""

    group: Group
    weather_tables: dict[str, str]
    guides: dict[str, str]
    tables: dict[str, str]
    hazards: dict[str, str]
    hazard: Article | None
    also: list[str]
    """What the hazard chosen does besides the form's save."""
    blanks: list[Blank]
    members: list[Member]


def road_drawer_view(world: World, ui: Mapping[str, str]) -> RoadDrawerView:
    almanac, terms = world.almanac, world.book.terms
    group = next((g for g in world.groups if g.id == ui.get("group")), world.main_group)
    chosen = almanac.get("hazard", ui.get("hazard", ""))
    effects = chosen.effects if chosen else ()
    first = next((effect for effect in effects if effect.hazard), None)
    given = hazard_as_given(first.hazard, terms) if first and first.hazard else {}
    return RoadDrawerView(
        group,
        weather_tables=article_choices(world, "table"),
        guides=guide_choices(world, group),
        tables={
            a.name: f"{a.name} (d{a.die})" for a in almanac.section("table") if not a.is_of_weather
        },
        hazards={"": "One of your own", **{a.name: a.name for a in almanac.section("hazard")}},
        hazard=chosen,
        also=[terms.says(effect) for effect in effects if effect is not first],
        blanks=[each for each in hazard_blanks(terms, given) if each.name != "unsheltered"],
        members=world.present(group.id),
    )


def with_crews(world: World, form: Mapping[str, Any]) -> dict[str, Any]:
    """Turn a hazard form's crews into members.

    A hazard's form counts those of a crew who meet it and who fail, by the first one's id.
    """
    given = {name: value for name, value in form.items() if name not in ("meeting", "failing")}
    for crew in (crew for crew in crews(world.present()) if crew.many):
        first, size = crew.members[0].id, len(crew.members)
        typed = {name: form.get(name, {}).get(first) for name in ("meeting", "failing")}
        if crew.id in given.get("members", ()) or any(typed.values()):
            meet = _count(typed["meeting"] or size, size, f"meeting.{first}")
            fail = _count(typed["failing"] or 0, meet, f"failing.{first}")
            others = [id for id in given.get("members", ()) if id != crew.id]
            given["members"] = [*others, *(member.id for member in crew.members[:meet])]
            if typed["failing"]:
                given["failed"] = [*given.get("failed", ()), *(m.id for m in crew.members[:fail])]
    return given


def _count(typed: object, most: int, field: str) -> int:
    if not (str(typed).strip().isdecimal() and int(str(typed)[:9]) <= most):
        raise AthasError(f"Give a number from 0 to {most}.", field)
    return int(str(typed))


def _over(name: str) -> str:
    return _OVER.get(name, f"over {name}")


def footing_choices(world: World, group: Group) -> tuple[dict[str, str], str]:
    """Return what can be underfoot, in words, and what is. Each is a terrain or a ground."""
    today, terrains = group.conditions, world.book.terms.ground["terrain"]
    grounds = {f"ground {a.name}": _over(a.name.lower()) for a in world.almanac.section("ground")}
    # A ground brings its forage too, so a terrain of the same name must read differently.
    words = {
        f"terrain {t}": f"at {singular_of(t)} speed" if _over(t) in grounds.values() else _over(t)
        for t in terrains
    } | grounds
    if not (ground := world.ground(group.id)):
        return words, f"terrain {today.terrain}"
    chosen = f"ground {ground.name}"
    if (
        today.terrain != ground.conditions.get("terrain", terrains[0])
        or today.terrain == "difficult"
    ):
        words[chosen] += f" ({today.terrain})"
    return words | {f"ground {NONE}": f"off the {ground.name.lower()}"}, chosen
