"""The SAGA rule set's files."""

from ..files.columns import Column
from ..files.drafts import MemberDraft
from ..files.formats import NAME, RACE, RARE, WATER, Boxes, Formats, Layout
from ..rules.saga.deck import hand_size_at
from ..rules.saga.state import Hero, SagaWorld


def _settle(draft: MemberDraft) -> None:
    if "quests" in draft.sheet:
        draft.sheet.setdefault("hand_size", hand_size_at(int(draft.take("quests", whole=True))))


def _cells(world: SagaWorld, hero: Hero) -> list[str | Boxes]:
    return [
        *(" / ".join(map(str, scores)) for scores in (hero.scores[:4], hero.scores[4:])),
        Boxes(hero.penalty, hero.endurance),
        str(hero.current_nature),
        f"{hero.hand_size - hero.wounds} of {hero.hand_size}",
        str(hero.edge or "–"),
        hero.armor if hero.armor_on or hero.armor == "none" else f"{hero.armor}, off",
    ]


_ROSTER = Layout(
    columns=(
        NAME,
        RACE,
        Column("agility", "Agility", "ag, agi", "coded score"),
        Column("dexterity", "Dexterity", "dx, dex", "coded score"),
        Column("endurance", "Endurance", "en, end", "coded score", usual="Endurance 5"),
        Column("strength", "Strength", "st, str", "coded score"),
        Column("reason", "Reason", "re, rea", "coded score"),
        Column("perception", "Perception", "pe, per", "coded score"),
        Column("spirit", "Spirit", "sp, spi", "coded score", usual="Spirit 5"),
        Column("presence", "Presence", "pr, pre", "coded score"),
        Column("nature", "Nature", "nat", usual="Nature 5"),
        Column("hand_size", "Hand size", "hand, cards", usual="a hand of 4"),
        Column("quests", "Quests", written=False),
        Column("edge", "Edge"),
        Column("edge_in", "Edge in", "", "list"),
        Column("armor", "Armor", "armour", "text"),
        Column("armor_on", "Armor on", "armour on", "yes or no"),
        *WATER,
        Column("current_endurance", "Current Endurance", "current end, endurance now"),
        Column("wounds", "Wounds"),
        Column("hurt", "Damage taken"),
        Column("overheated", "Overheated", "", "yes or no"),
        Column("build", "Build", "", "text"),
        Column("weekly", "Drinks weekly", "", "yes or no"),
        *RARE,
    ),
    settle=_settle,
    telltales={"agility", "endurance", "reason", "spirit", "presence", "hand_size"},
    examples=[
        {"name": "Varo", "race": "mul", "agility": 5, "dexterity": 6, "endurance": 8, "strength": 8,
         "reason": 4, "perception": 5, "spirit": 6, "presence": 4, "nature": 3, "hand_size": 4,
         "edge": 0, "armor": "light", "water": 4},
        {"name": "Pack kank", "race": "kank", "water": 12},
    ],
)  # fmt: skip

FORMATS = Formats(
    roster=_ROSTER,
    headings=("Ag / Dx / En / St", "Re / Pe / Sp / Pr", "Endurance lost", "Nature", "Cards", "Edge",
              "Armor"),
    cells=_cells,
    troubles=lambda _, h: {"overheated": h.overheated, "mad": h.mad, "unconscious": h.unconscious},
    kept="water, wounds and lost Endurance",
)  # fmt: skip
