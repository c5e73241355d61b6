"""Who is at the table, and what each of them may see."""

from dataclasses import dataclass, replace
from typing import Literal

from ..rules.atlas.whereabouts import as_players_know
from ..rules.facts import EVERYONE, Fact
from ..rules.goods import Lot, merged_lots
from ..rules.road.lost import as_believed
from ..rules.turn import Chance
from ..rules.wayfaring import without_secrets
from ..rules.world import W
from .rulebook import Rulebook


@dataclass(frozen=True)
class Actor:
    role: Literal["gm", "player", "screen"]
    member: str = ""
    """The id of a player's member."""

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def __str__(self) -> str:
        return self.member or self.role


GM = Actor("gm")


def view(world: W, actor: Actor, rules: Rulebook[W]) -> W:
    """All that an actor's page is drawn from. The secrets are taken out, not just left unshown."""
    if actor.is_gm:
        return world

    def seen(lots: tuple[Lot, ...], owner: str) -> tuple[Lot, ...]:
        return merged_lots(
            replace(lot, taint="clean") if lot.taint == "unnoticed" else lot
            for lot in lots
            if not lot.private or owner == actor.member
        )

    world = world.put(*(replace(member, had_defiled=False) for member in world.members))
    world = world.repacked({h.id: h.pack.with_lots(seen(h.pack.lots, h.id)) for h in world.holders})
    world = world.put(*(replace(group, excess=seen(group.excess, "")) for group in world.groups))
    known = tuple(each for each in world.articles if each.section not in ("hazard", "table"))
    world = replace(
        without_secrets(as_players_know(as_believed(world))), articles=known, chance=Chance()
    )
    return rules.conceal(world, actor.member)


def facts_for(facts: tuple[Fact, ...], actor: Actor) -> tuple[Fact, ...]:
    if actor.is_gm:
        return facts
    seen = (fact for fact in facts if fact.audience in (EVERYONE, actor.member))
    return tuple(replace(fact, hidden={}) if fact.hidden else fact for fact in seen)
