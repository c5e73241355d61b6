"""The sources that features and weather give, each evening."""

from dataclasses import dataclass, replace

from ..amounts import total
from ..goods import SUPPLIES, Supply
from ..world import FIRST_GROUP, Source, W
from .effects import Effects, added_up, among


@dataclass(frozen=True, kw_only=True)
class Gift(Source):
    """A source that effects give for one evening.

    It is never stored, and its food does not keep.
    """

    people: tuple[int, int] = (0, 0)
    """How many people it gives a day's water, and a day's food."""


def gift(effects: Effects, name: str = "", group: str = FIRST_GROUP) -> Gift | None:
    """Return all that these effects give, as one source."""
    if not any(e.kind in ("source", "endless source", "feeds", "provides") for e in effects):
        return None
    water, food = (total([e.by for e in among(effects, "source", s)]) for s in SUPPLIES)
    watered, fed = (added_up(among(effects, "provides", s)) for s in SUPPLIES)
    return Gift(
        id=f"gift{group}{name}", name=name, group=group, water=water, food=food, spoils=True,
        feeds=added_up(among(effects, "feeds")), people=(watered, fed),
        unlimited=tuple(s for s in SUPPLIES if among(effects, "endless source", s)),
    )  # fmt: skip


def gifts_of(effects: Effects, group: str) -> list[Gift]:
    """Return a gift for each article among the effects."""
    names = dict.fromkeys(effect.name for effect in effects)
    each = (gift(tuple(e for e in effects if e.name == name), name, group) for name in names)
    return list(filter(None, each))


def with_gifts(world: W, group: str) -> W:
    """Add a group's gifts to the world's sources.

    They are drawn on first, since they cost nothing and do not last.
    """
    gifts = gifts_of(world.effects(group), group)
    return replace(world, sources=(*gifts, *world.sources)) if gifts else world


def people_served(source: Source, supply: Supply) -> int:
    return source.people[SUPPLIES.index(supply)] if isinstance(source, Gift) else 0


def with_casts_restored(world: W) -> W:
    """Give back every cast that has been spent today."""
    casters = [m for m in world.members if m.spent_off_sheet or any(f.spent for f in m.features)]
    fresh = (
        replace(m, features=tuple(replace(f, spent=0) for f in m.features), spent_off_sheet=())
        for m in casters
    )
    return world.put(*fresh) if casters else world
