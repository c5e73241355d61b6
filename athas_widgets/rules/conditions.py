"""A group's conditions, in layers. Each covers the one before, which returns when it is lifted.

1. The GM's standing conditions.
2. What the ground sets, and then whatever the GM has set otherwise on that ground.
3. Those of the leg that the day began on (R20).
4. Those that an amendment set for today only.

`Group.conditions` is the result, and only `with_conditions_in_force` writes it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .course import Stage
from .world import C, Group, W, World

Said = Mapping[str, Any]


def _over(conditions: C, said: Said) -> C:
    # A stored ration is read back as plain text, so convert each value to the old one's type.
    known: Any = conditions
    typed = {name: type(getattr(known, name))(value) for name, value in said.items()}
    changed: C = replace(known, **typed) if typed else known
    return changed


def _of_ground(world: World, name: str) -> Said:
    ground = world.almanac.get("ground", name) if name else None
    return ground.conditions if ground else {}


def on_leg(world: World, group: Group[C], leg: Said) -> C:
    """Return the conditions of a day that begins on a leg which sets these."""
    standing = group.standing
    overrides = {} if "ground" in leg else group.overrides
    ground = _of_ground(world, leg.get("ground", standing.ground))
    return _over(group.standing, {**ground, **overrides, **leg})


def _under_way(world: World, group: Group) -> Stage | None:
    course = world.course_of(group)
    return course.legs[0] if course and course.legs else None


def mornings_leg(world: World, group: Group) -> dict[str, Any]:
    if group.marched.conditions is not None:
        return group.marched.conditions
    stage = _under_way(world, group)
    return stage.sets if stage else {}


def with_conditions_in_force(world: World, group: Group[C]) -> Group[C]:
    conditions = _over(on_leg(world, group, mornings_leg(world, group)), group.for_today)
    return group if conditions == group.conditions else replace(group, conditions=conditions)


def with_all_conditions_in_force(world: W) -> W:
    """Work out every group's conditions again, since a march or an edit may have changed them."""
    changed = [
        new for old in world.groups if (new := with_conditions_in_force(world, old)) is not old
    ]
    return world.put(*changed) if changed else world


def with_conditions(world: World, group: Group[C], said: Said) -> Group[C]:
    """Set conditions from now on. Each goes into the layer that decides it, and lasts as long."""
    for name in sorted(said, key=lambda name: name != "ground"):
        group = _with_condition(world, group, name, said[name])
    return with_conditions_in_force(world, group)


def _with_condition(world: World, group: Group[C], name: str, value: object) -> Group[C]:
    # A new ground brings its own terrain and forage, in place of any that were set before.
    gone = {name, *(world.book.terms.ground if name == "ground" else ())}

    def without(layer: Said) -> dict[str, Any]:
        return {key: old for key, old in layer.items() if key not in gone}

    def decides(leg: Said) -> bool:
        return name in leg or name in _of_ground(world, leg.get("ground", ""))

    course, journey, marched = world.course_of(group), group.journey, group.marched
    stages = course.legs if course and journey and journey.legs else ()
    # The standing ground would follow the group onto a road.
    roads_ahead = name == "ground" and any(stage.road for stage in stages)
    for_leg = bool(stages) and (roads_ahead or decides(stages[0].sets))
    group, plain = replace(group, for_today=without(group.for_today)), {name: _plain(value)}
    if journey and stages:
        first, *later = (stage.given for stage in stages)
        conditions = without(first.conditions) | (plain if for_leg else {})
        journey = replace(journey, legs=(replace(first, conditions=conditions), *later))
        group = replace(group, journey=journey)
    if marched.conditions is not None:
        today = plain if for_leg or decides(marched.conditions) else {}
        marched = replace(marched, conditions=without(marched.conditions) | today)
        group = replace(group, marched=marched)
    if for_leg:
        return group
    standing = group.standing
    if name in _of_ground(world, standing.ground) and not (stages and "ground" in stages[0].sets):
        return replace(group, overrides=group.overrides | plain)
    return replace(group, standing=_over(standing, plain), overrides=without(group.overrides))


def _plain(value: object) -> object:
    return str(value) if isinstance(value, str) else value
