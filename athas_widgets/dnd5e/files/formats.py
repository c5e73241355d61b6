"""The 5e rule set's files."""

from collections.abc import Mapping

from ...files.drafts import MemberDraft
from ...files.formats import Boxes, Formats
from ...files.json_tree import Node
from ...rules.amounts import show
from ...rules.dnd5e import load
from ...rules.dnd5e.exhaustion import DEATH, effects, max_hp
from ...rules.dnd5e.state import Character, Dnd5eWorld
from ...rules.errors import AthasError
from .beyond import beyond_character, read_beyond_character
from .foundry import foundry_actor, group_refusal, read_foundry_actor
from .pdf_sheets import read_pdf_sheet
from .roster import ROSTER


def _read_json(node: Node, world: Dnd5eWorld) -> tuple[str, MemberDraft]:
    if node["type"].text == "group":
        raise group_refusal(node)
    if actor := foundry_actor(node):
        return "Foundry VTT", read_foundry_actor(actor, world.house)
    if character := beyond_character(node):
        return "D&D Beyond", read_beyond_character(character, world.house)
    if node["success"].value is False:
        raise AthasError(f"{node.file} is D&D Beyond’s refusal. Make the character public first.")
    raise AthasError(f"{node.file} is neither a Foundry dnd5e actor nor a D&D Beyond character.")


def _read_pdf(fields: Mapping[str, str], file: str, world: Dnd5eWorld) -> tuple[str, MemberDraft]:
    kind = "D&D Beyond PDF" if {"maxhp", "total"} <= fields.keys() else "PDF sheet"
    return kind, read_pdf_sheet(fields, file, world.house)


def _cells(world: Dnd5eWorld, m: Character) -> list[str | Boxes]:
    return [
        f"{m.strength} / {m.constitution} / {m.wisdom}",
        *(f"{bonus:+}".replace("-", "−") for bonus in (m.survival, m.con_save)),
        f"{m.hp} of {max_hp(m, world.house)}",
        f"{m.hit_dice_left} of {m.level}",
        Boxes(m.exhaustion, DEATH),
        show(m.days_without_food),
        f"{show(load.load(world, m))} of {show(load.capacity(m))}",
        f"{load.speed(world, m)} ft",
    ]


def _troubles(world: Dnd5eWorld, m: Character) -> dict[str, object]:
    burden, tired = load.burden(world, m), ", ".join(effects(m.exhaustion, world.house))
    heavy = burden.name.lower().replace("_", " ")
    return {heavy: burden, "starving": m.starving, "poisoned": world.poisoned(m), tired: tired}


FORMATS = Formats(
    roster=ROSTER,
    headings=("Str / Con / Wis", "Survival", "Con save", "Hit points", "Hit dice", "Exhaustion",
              "Days unfed", "Load, lb", "Speed"),
    cells=_cells,
    troubles=_troubles,
    kept="water, food, wounds, hunger and exhaustion",
    sources={
        "D&D Beyond": "on the character, choose Manage, then Export to PDF.",
        "The fillable sheet": "save it with its fields filled in. Do not print it to PDF.",
        "Foundry VTT": "right-click the actor in the sidebar, and choose Export Data.",
    },
    read_json=_read_json,
    read_pdf=_read_pdf,
)  # fmt: skip
