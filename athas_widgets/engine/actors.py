"""Who is at the table, and what each of them may see."""

from dataclasses import dataclass, replace
from typing import Literal

from ..rules.almanac.articles import Article
from ..rules.atlas.secrets import as_players_know
from ..rules.facts import EVERYONE, Fact
from ..rules.goods import Lot, merged_lots
from ..rules.turn import Chance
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


def _without_dcs(article: Article) -> Article:
    """Return an article without its hazards' DCs.

    A DC of 1 stands for any, since 0 means that there is no save.
    """
    if not any(effect.hazard for effect in article.effects):
        return article
    effects = (
        replace(e, hazard=replace(e.hazard, dc=min(1, e.hazard.dc))) if e.hazard else e
        for e in article.effects
    )
    return replace(article, effects=tuple(effects))


def view(world: W, actor: Actor, rules: Rulebook[W]) -> W:
    """Return all that an actor's page is drawn from.

    The secrets are taken out, not just left unshown.
    """
    return world if actor.is_gm else rules.conceal(as_known(world, actor), actor.member)


def as_known(world: W, actor: Actor) -> W:
    """Return the world without the secrets that both rule sets have."""

    def seen(lots: tuple[Lot, ...], owner: str) -> tuple[Lot, ...]:
        return merged_lots(
            replace(lot, taint="clean") if lot.taint == "unnoticed" else lot
            for lot in lots
            if not lot.private or owner == actor.member
        )

    for_members = (
        replace(member, had_defiled=False, features=tuple(map(_without_dcs, member.features)))
        for member in world.members
    )
    for_groups = (
        replace(
            group,
            excess=seen(group.excess, ""),
            weather=group.weather and _without_dcs(group.weather),
        )
        for group in world.groups
    )
    world = world.put(*for_members, *for_groups)
    world = world.repacked({h.id: h.pack.with_lots(seen(h.pack.lots, h.id)) for h in world.holders})
    known = tuple(_without_dcs(a) for a in world.articles if a.section not in ("hazard", "table"))
    # They know what things cost where they are, and not what a cargo will fetch elsewhere.
    here = {group.position.spot for group in world.groups if group.position.is_at_spot}
    wares = tuple(
        replace(ware, places={at: price for at, price in ware.places.items() if at in here})
        for ware in world.wares
    )
    world = replace(as_players_know(world), prepared=(), wares=wares)
    return replace(world, articles=known, chance=Chance())


def facts_for(facts: tuple[Fact, ...], actor: Actor) -> tuple[Fact, ...]:
    if actor.is_gm:
        return facts
    seen = (fact for fact in facts if fact.audience in (EVERYONE, actor.member))
    return tuple(replace(fact, hidden={}) if fact.hidden else fact for fact in seen)
