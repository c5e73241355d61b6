"""Setting out on a journey, changing it, and giving it up."""

from collections.abc import Sequence
from dataclasses import replace

from .atlas.position import Position
from .atlas.whereabouts import put_at
from .conditions import with_conditions_in_force
from .course import survey
from .errors import AthasError
from .route import Journey, Leg
from .world import Group, W, World


def begin_journey(world: W, group: str, journey: Journey) -> W:
    """Start a journey from where the group is or, if it has an `origin`, from there."""
    party, atlas = world.group(group), world.atlas
    if journey.origin:
        party = put_at(party, journey.origin, atlas)
    at = party.position
    if journey.heading and at.share:
        party = replace(party, position=replace(Position(at.as_spot(atlas)), beyond=at.beyond))
    journey = replace(journey, origin=at.spot if at.is_at_spot else "")
    party = replace(party, marched=replace(party.marched, arrived=False))
    party = _following(world, party, journey, journey.legs)
    if not ((course := world.course_of(party)) and course.legs):
        blocked = f"{party.name} can go no farther {journey.heading}."
        raise AthasError(blocked if journey.heading else f"{party.name} is there already.", "to")
    return world.put(party)


def change_journey(world: W, group: str, legs: Sequence[Leg]) -> W:
    """Set other legs for the rest of the way.

    If they name no end, they lead where the old ones did.
    """
    party = world.group(group)
    assert party.journey
    *first, last = legs
    if party.journey.legs and not any(leg.to for leg in legs):
        last = replace(last, to=party.journey.legs[-1].to)
    return world.put(_following(world, party, replace(party.journey, heading=""), [*first, last]))


def end_journey(world: W, group: str) -> W:
    return world.put(with_conditions_in_force(world, replace(world.group(group), journey=None)))


def _following(world: World, group: Group, journey: Journey, legs: Sequence[Leg]) -> Group:
    legs = [replace(leg, start="") for leg in legs[:1]] + list(legs[1:])
    stages = survey(world.atlas, legs, group.position).legs
    for stage in stages:
        if not (stage.given.miles or stage.origin.is_mapped):
            raise AthasError(
                f"{group.name} is off the map there. Give that leg its miles, or a start.", "start"
            )
    legs = [stage.given for stage in stages]
    ground = world.almanac.get("ground", group.standing.ground)
    road = next((place for place, stage in enumerate(stages) if stage.road), None)
    if road is not None and ground and ground.way_dc:
        # The ground that it is on ends where the road begins.
        own = {"ground": group.standing.ground, **group.overrides}
        legs[:road] = (
            leg if "ground" in leg.conditions else replace(leg, conditions=own | leg.conditions)
            for leg in legs[:road]
        )
        group = replace(group, standing=replace(group.standing, ground=""), overrides={})
    keeps = journey.heading or legs
    return with_conditions_in_force(
        world, replace(group, journey=replace(journey, legs=tuple(legs)) if keeps else None)
    )


def on_ground(world: W, group: str, ground: str) -> W:
    """Set that ground for every leg ahead that has none of its own."""
    party, course = world.group(group), world.course(group)
    if not (party.journey and party.journey.legs and course):
        return world
    legs = (
        stage.given
        if "ground" in stage.sets
        else replace(stage.given, conditions={"ground": ground, **stage.conditions})
        for stage in course.legs
    )
    party = replace(party, journey=replace(party.journey, legs=tuple(legs)))
    return world.put(with_conditions_in_force(world, party))
