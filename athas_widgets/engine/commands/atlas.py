"""Changing the map, and putting a group on it."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator

from ...rules.amounts import ZERO, read_number
from ...rules.atlas.places import FARTHEST, Atlas, Place, PlaceKind, Road, tyr_region
from ...rules.atlas.redrawing import without_map, without_places
from ...rules.atlas.secrets import place_told
from ...rules.atlas.whereabouts import put_at
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..article_fields import GroundName
from ..command import Command
from ..fields import Amount, GroupId, Name, check_free, check_room, one_of, text, whole
from ..rulebook import AnyRulebook
from ..spots import PlaceId, SpotName
from .edits import differences

Miles = Annotated[int, whole(-FARTHEST, FARTHEST), BeforeValidator(lambda n: round(read_number(n)))]
PlaceNote = Annotated[str, text(limits.PLACE_NOTE_LETTERS)]


def _with_atlas(world: World, atlas: Atlas) -> World:
    """Replace the map. Whatever was at a place that is gone stays where that was."""
    if gone := world.atlas.by_id.keys() - atlas.by_id.keys():
        world = without_places(world, gone)
    world = replace(world, own_atlas=None if atlas == tyr_region() else atlas)
    # A place that is moved can leave a group at the sea's edge, with no way on.
    over = (g for g in world.groups if (course := world.course(g.id)) and not course.legs)
    return world.put(*(replace(group, journey=None) for group in over))


class PlaceBase(Command):
    name: Name = ""
    """Its name."""
    x: Miles = 0
    """Miles east of Tyr."""
    y: Miles = 0
    """Miles north of Tyr."""
    kind: Annotated[PlaceKind, one_of(PlaceKind)] = "landmark"
    """What it is drawn as."""
    water: bool = False
    """Whether a route can count on filling up there."""
    toll: Amount = ZERO
    """Ceramic pieces a head, for its water."""
    prices: Amount = Fraction(1)
    """What its market multiplies the list by."""
    note: PlaceNote | None = None
    """A remark."""
    hidden: bool = False
    """Whether players are kept from seeing it."""

    def written_on(self, place: Place, world: World) -> Place:
        lines = self.given("place")
        lines["note"] = lines.get("note", place.note) or ""
        place = replace(place, **lines)
        check_free(world.atlas.places, place.name, place.id)
        return place


class AddPlace(PlaceBase):
    """Add a place, `x` miles east and `y` miles north of Tyr. Towns and wells have water."""

    positional = ("name", "x", "y")

    name: Name
    """Its name."""
    x: Miles
    """Miles east of Tyr."""
    y: Miles
    """Miles north of Tyr."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_room(world.atlas.places, limits.PLACES, "places")
        wet = self.kind not in ("ruin", "landmark")
        place = self.written_on(Place(id=turn.new_id(), name="", x=0, y=0, water=wet), world)
        turn.tell("mapped", what=place.name, how="is put on the map", audience=GM_ONLY)
        return _with_atlas(world, replace(world.atlas, places=(*world.atlas.places, place)))


class EditPlace(PlaceBase):
    """Move, rename or hide a place, or change its water or its prices."""

    positional = ("place",)

    place: PlaceId
    """Which place."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        old = world.atlas.by_id[self.place]
        new = self.written_on(old, world)
        if new == replace(old, hidden=False) != old:
            turn.tell("revealed_place", place=new.name)
        elif new == replace(old, water=False) != old:
            turn.tell("place_dry", place=new.name, audience=GM_ONLY)
        else:
            changes = differences(vars(old), vars(new))
            turn.tell("edited", name=old.name, changes=changes, audience=GM_ONLY)
        new = replace(new, dried=not new.water and (old.water or old.dried))
        places = tuple(new if place is old else place for place in world.atlas.places)
        return _with_atlas(world, replace(world.atlas, places=places))


class RemovePlace(Command):
    """Take a place off the map, with its roads."""

    positional = ("place",)

    place: PlaceId
    """Which place."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        atlas = world.atlas
        turn.tell(
            "mapped", what=atlas.name(self.place), how="is taken off the map", audience=GM_ONLY
        )
        places = tuple(place for place in atlas.places if place.id != self.place)
        roads = tuple(road for road in atlas.roads if self.place not in road.ends)
        return _with_atlas(world, replace(atlas, places=places, roads=roads))


class RoadBase(Command):
    start: PlaceId
    """The place at one end."""
    to: PlaceId
    """The place at the other end."""

    def in_place_of_old(self, world: World, how: str, turn: Turn, *new: Road) -> World:
        atlas, old = world.atlas, world.atlas.road(self.start, self.to)
        what = f"The road from {atlas.name(self.start)} to {atlas.name(self.to)}"
        turn.tell("mapped", what=what, how=how, audience=GM_ONLY)
        roads = [kept for road in atlas.roads for kept in (new if road is old else [road])]
        return _with_atlas(world, replace(atlas, roads=(*roads, *(() if old else new))))


class SetRoad(RoadBase):
    """Add a road, or change the one that is there. By default it is as long as it is drawn."""

    positional = ("start", "to", "miles")

    miles: Amount | None = None
    """Its length."""
    ground: GroundName = ""
    """Its name in the almanac, or "none"."""
    hidden: bool = False
    """Whether players are kept from seeing it."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if self.start == self.to:
            raise AthasError("A road needs two different ends.", "to")
        if self.miles == 0:
            raise AthasError("Miles must be more than 0.", "miles")
        atlas, ends = world.atlas, (self.start, self.to)
        if not (old := atlas.road(*ends)):
            check_room(atlas.roads, limits.ROADS, "roads")
        road = old or Road(ends, Fraction(atlas.across(*ends)))
        road = replace(road, **self.given("start", "to", "miles"), miles=self.miles or road.miles)
        return self.in_place_of_old(world, "is changed" if old else "is put on the map", turn, road)


class RemoveRoad(RoadBase):
    """Take a road off the map."""

    positional = ("start", "to")

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        if not world.atlas.road(self.start, self.to):
            raise AthasError("No road joins those two.", "to")
        return self.in_place_of_old(world, "is taken off the map", turn)


class ResetMap(Command):
    """Go back to the Tyr region or, with `empty`, start a map of your own."""

    empty: bool = False
    """Whether to start with no places at all."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        atlas = Atlas(drawn=False) if self.empty else tyr_region()
        if atlas == world.atlas:
            raise AthasError("The map is that way already.")
        how = "is emptied" if self.empty else "is the Tyr region again"
        turn.tell("mapped", what="The map", how=how, audience=GM_ONLY)
        if atlas.drawn != world.atlas.drawn:
            world = without_map(world)
        return _with_atlas(world, atlas)


class PlaceGroup(Command):
    """Put a group at a place, or a point such as (40, -12). It leaves any route that it is on."""

    positional = ("place",)

    place: SpotName
    """A place, or miles east and north of Tyr."""
    group: GroupId | None = None
    """A group's name."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        group = world.group(self.group or world.main_group.id)
        if course := world.course(group.id):
            turn.tell("route_left", group=group.name, route=course.name)
        turn.tell("placed", group=group.name, **place_told(world.atlas, self.place))
        return world.put(put_at(replace(group, journey=None, astray=ZERO), self.place, world.atlas))
