"""Writing on a hero's sheet."""

from dataclasses import replace
from typing import Annotated, Any

from ...engine.command import PlayerAccess
from ...engine.commands.imports import ImportSheetsBase
from ...engine.commands.sheet import AddMemberBase, EditMemberBase, Sheet
from ...engine.fields import Amount, Count, Name, several, whole
from ...engine.member_fields import ids_of
from ...rules.errors import AthasError
from ...rules.saga.action import settle_checks
from ...rules.saga.cards import ABILITIES
from ...rules.saga.deck import hand_size_at, refill
from ...rules.saga.dehydration import die_of_thirst
from ...rules.saga.state import Hero, SagaWorld
from ...rules.turn import Turn
from ...rules.world import World
from .fields import ArmorName, BuildName, Score


class HeroSheet(Sheet):
    """Armor is put on when it is given, unless `armor_on` says not."""

    agility: Score = 5
    """The score."""
    dexterity: Score = 5
    """The score."""
    endurance: Score = 5
    """The score."""
    strength: Score = 5
    """The score."""
    reason: Score = 5
    """The score."""
    perception: Score = 5
    """The score."""
    spirit: Score = 5
    """The score."""
    presence: Score = 5
    """The score."""
    nature: Score = 5
    """The score."""
    hand_size: Annotated[int, whole(0, 9)] = 4
    """Cards in a full hand."""
    wounds: Annotated[int, whole(0, 9)] = 0
    """Cards lost."""
    hurt: Annotated[int, whole(0, 10)] = 0
    """The damage taken by one who has no hand."""
    edge: Annotated[int, whole(0, 10)] = 0
    """The highest card that can be added as an Edge."""
    edge_in: Annotated[tuple[Name, ...], several(most=20)] = ()
    """The actions that the Edge is for. With none, all."""
    armor: ArmorName = "none"
    """The weight of armor that the hero owns."""
    armor_on: bool = False
    """Whether armor is worn."""
    build: BuildName = "ordinary"
    """Whose need for water it has."""
    weekly: bool = False
    """Whether water is reckoned by the week."""
    water_need: Amount | None = None
    """Gallons on a mild day. None follows the size or build."""
    current_endurance: Annotated[int, whole(0, 10)] = 5
    """Endurance as it stands now."""
    overheated: bool = False
    """Whether armor has overheated the hero."""

    def write(self, world: SagaWorld, member: Hero, lines: dict[str, Any], turn: Turn) -> World:
        plain = {k: v for k, v in lines.items() if k != "current_endurance"}
        if lines.get("beast") and not member.beast:
            plain.setdefault("hand_size", 0)
        if "armor" in lines and "none" in (member.armor, lines["armor"]):
            plain.setdefault("armor_on", lines["armor"] != "none")
        if "armor_on" in plain:
            plain.setdefault("armor_worn", False)
        hero = replace(member, **plain)
        if hero.armor_on and hero.armor == "none":
            raise AthasError(f"{hero.name} has no armor to put on.", "armor_on")
        if lines.get("wounds", 0) > hero.hand_size:
            raise AthasError(f"{hero.name} has only {hero.hand_size} cards to lose.", "wounds")
        penalty = hero.endurance - lines.get(
            "current_endurance", max(int(hero.alive), hero.current_endurance)
        )
        if penalty < 0:
            raise AthasError(
                f"{hero.name}’s normal Endurance is {hero.endurance}.", "current_endurance"
            )
        hero = replace(hero, penalty=penalty, wounds=min(hero.wounds, hero.hand_size))
        hero = replace(hero, hurt=0 if hero.hand_size else min(hero.hurt, hero.endurance))
        world = die_of_thirst(refill(world.put(hero), hero.id, turn), turn)
        return settle_checks(world, hero.id, turn)


class AddMember(AddMemberBase, HeroSheet):
    """Add a hero or beast, and deal a hand. Only the name is needed; a `race` brings its preset.

    With a `count`, or a name such as "12 guards", it is a crew of so many, who hold no cards.
    """

    kind = Hero
    of_a_crew = {"hand_size": 0}

    quests: Count = 4
    """Quests completed, which give the hand size."""

    def write(self, world: SagaWorld, member: Hero, lines: dict[str, Any], turn: Turn) -> World:
        if "quests" in lines:
            lines.setdefault("hand_size", hand_size_at(lines.pop("quests")))
        return super().write(world, member, lines, turn)


class EditMember(EditMemberBase, HeroSheet):
    """Correct any line of a hero's sheet or a crew's, or take armor off and put it on."""

    # Or a player could wear armor all day, and take it off just before the day ends.
    player_access = PlayerAccess("pack", "member", "armor_on", always={"armor_worn": True})

    body = {"beast": False, "build": "ordinary", "weekly": False}

    armor_worn: bool = False
    """Whether armor that is now off still counts as worn today."""

    def from_player(self, seen: SagaWorld) -> None:
        hero = seen.member(ids_of(self.member)[0])
        if not (hero.armor_on or self.armor_on):
            raise AthasError(f"{hero.name} is not wearing armor.", "armor_on")


class ImportSheets(ImportSheetsBase):
    survival_state = (
        *ImportSheetsBase.survival_state,
        *("current_endurance", "wounds", "hurt", "overheated", "armor_on"),
    )
    previewed = {
        **{line: line.title() for line in (*ABILITIES, "nature", "edge", "armor", "beast")},
        "hand_size": "Hand",
        "water": "Water, gal",
    }
