"""The journey on show in a planner, which is no part of the campaign until it is set out on."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ...engine.legs import as_given, named_way
from ...rules.almanac.articles import Article
from ...rules.almanac.renaming import renames, with_new_names
from ...rules.atlas.ways import usual_way
from ...rules.course import Course
from ...rules.errors import AthasError
from ...rules.route import Route
from ...rules.world import Group, World

Given = dict[str, Any]
"""A leg or a plan, as the GM gave it."""
_LEG_ONLY = ("miles", "name", "oasis", "start", "to", "across", "stop")
NEW_LEG = {"miles": 24}
_HEADING = "on a heading"
USUAL_DAYS, _USUAL_ROUTE = 10, "Tyr to Urik"


def by_random_key(legs: Iterable[Given]) -> dict[str, Given]:
    return {secrets.token_hex(4): leg for leg in legs}


def without_blanks(given: Given) -> Given:
    return {name: value for name, value in given.items() if value is not None}


@dataclass(frozen=True)
class Sketch:
    route: str = ""
    legs: dict[str, Given] = field(default_factory=dict)
    """The legs by a random key, so that a control names one leg.

    If empty, the route under way is used.
    """
    changed_at: str = ""
    """Where the group was when the rest of its route was edited. Empty for any other legs."""
    stands_in: str = ""
    """How the group stood when these legs were put on show for want of any. Empty once chosen."""
    days: int | None = None
    plan: Given = field(default_factory=dict)
    others: dict[str, Given] = field(default_factory=dict)
    """By id, the orders that were planned for each other group."""
    target: float = 0.9
    aim: str = "fit"
    spare_days: int = 2
    budget: float | None = None
    articles: tuple[Article, ...] = ()
    """The GM's own articles, by the names that its legs and its plan use."""

    @property
    def from_here(self) -> bool:
        return self.days is None and (not self.legs or bool(self.changed_at))

    def of_route(self, route: Route) -> "Sketch":
        return replace(self.of_legs(as_given(route)), route=route.name, days=None)

    def of_legs(self, legs: Iterable[Given]) -> "Sketch":
        return replace(self, legs=by_random_key(legs), changed_at="", stands_in="")

    def group(self, world: World) -> Group:
        """Return the group chosen, or the first that is on a route."""
        wanted = self.plan.get("group")
        chosen = (group for group in world.groups if wanted in (group.id, group.name))
        on_a_route = (group for group in world.groups if group.journey)
        return next(chosen, None) or next(on_a_route, world.main_group)

    def is_outrun(self, world: World) -> bool:
        """Say whether its legs were changed for a place that the group has since left."""
        return bool(self.changed_at) and self.changed_at != _place(self.group(world))

    def fitted(self, world: World) -> "Sketch":
        """Return the sketch with a journey that the group can make, as things now stand."""
        sketch = self.of_legs([]) if self.is_outrun(world) else self
        if names := renames(sketch.articles, world.articles):
            sketch = with_new_names(sketch, names)
        sketch = replace(sketch, articles=world.articles)
        group = sketch.group(world)
        if sketch.stands_in not in ("", _standing(group)):
            days = None if sketch.stands_in == _HEADING else sketch.days
            sketch = replace(sketch.of_legs([]), route="", days=days)
        if sketch.legs or (sketch.days is None and group.journey and not group.journey.heading):
            return sketch
        return replace(sketch._stand_in(world, group), stands_in=_standing(group))

    def _stand_in(self, world: World, group: Group) -> "Sketch":
        """Choose a journey to show until the GM chooses one, or the group sets out."""
        blank = replace(self.of_legs([NEW_LEG]), route="")
        if group.journey and self.days is None:
            # A heading has no end to arrive at.
            return replace(blank, days=USUAL_DAYS)
        if group.position.spot or group.journey:
            way = _to_nearest_city(world, group) if self.days is None else None
            return replace(self.of_legs(as_given(way)), route="") if way else blank
        usual = named_way(world, _USUAL_ROUTE)
        return replace(self.of_route(usual), route=_USUAL_ROUTE, days=self.days) if usual else blank

    def shown_legs(self, world: World) -> dict[str, Given]:
        journey = self.group(world).journey
        if self.legs or not journey:
            return self.legs
        legs = as_given(Route("", journey.legs))
        return {f"leg {place}": leg for place, leg in enumerate(legs, journey.legs_made)}

    def grounded_legs(self, world: World) -> dict[str, Given]:
        """Return the legs with the conditions that each one's ground sets."""
        legs = self.shown_legs(world)
        grounds = (world.almanac.get("ground", leg.get("ground", "")) for leg in legs.values())
        pairs = zip(legs.items(), grounds, strict=True)
        return {key: (ground.conditions if ground else {}) | leg for (key, leg), ground in pairs}

    def with_leg(self, world: World, key: str | None, changes: Given | None) -> "Sketch":
        """Change one leg. With no `key` a leg is added, and with no `changes` it is removed."""
        legs = dict(self.shown_legs(world))
        if key is None:
            legs |= by_random_key([NEW_LEG])
        elif key not in legs:
            raise AthasError("That leg is no longer there.")
        elif changes is not None:
            # A new ground brings its own conditions, in place of the old one's.
            brought = dict.fromkeys(world.book.terms.ground if "ground" in changes else ())
            legs[key] = without_blanks(legs[key] | brought | changes)
        elif len(legs) > 1:
            del legs[key]
        place = _place(self.group(world)) if self.from_here else ""
        return replace(self, legs=legs, changed_at=place, stands_in="")

    def orders(self, world: World) -> Given:
        """Return the plan, for its group."""
        plan = {**self.plan, "group": self.group(world).id}
        if isinstance(ticked := plan.get("foragers"), list):
            # The page ticks members by id, and one may have left the sheet since.
            ids = {member.id for member in world.members}
            plan["foragers"] = [who for who in ticked if who in ids or str(who)[:1] != "#"]
        return plan

    def forecast_arguments(self, world: World) -> Given:
        legs = list(self.legs.values())
        if self.days is None:
            return self.orders(world) | ({"legs": legs} if legs else {})
        land = {name: v for leg in legs[:1] for name, v in leg.items() if name not in _LEG_ONLY}
        return {**self.orders(world), **land, "days": self.days}

    @property
    def wish(self) -> Mapping[str, object]:
        return {name: getattr(self, name) for name in ("target", "aim", "spare_days", "budget")}


def _place(group: Group) -> str:
    return f"{group.id} {group.miles} {group.position} {group.journey and group.journey.legs}"


def _standing(group: Group) -> str:
    if group.journey:
        return _HEADING if group.journey.heading else "on a route"
    return f"{group.id} {group.position.spot} {group.position.toward}"


def _to_nearest_city(world: World, group: Group) -> Course | None:
    atlas, at = world.atlas, group.position
    if not at.is_mapped:
        return None
    here = at.as_spot(atlas)
    cities = (p.id for p in atlas.places if p.kind == "city" and not p.hidden and p.id != here)
    for city in sorted(cities, key=lambda city: atlas.across(here, city)):
        with suppress(AthasError):  # The sea may be in the way.
            return usual_way(atlas, at, [city])
    return None
