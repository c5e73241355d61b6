"""An actor exported from Foundry VTT's dnd5e system. Fields are read by shape, not by version."""

import re
from fractions import Fraction

from ...files.drafts import MemberDraft
from ...files.json_tree import Node
from ...rules.amounts import HALF, ZERO, show
from ...rules.dnd5e.house import SIZES, HouseRules
from ...rules.dnd5e.state import modifier
from ...rules.errors import AthasError
from ...rules.goods import SUPPLIES, Lot, Pack
from ...rules.grammar import series
from .characters import (
    FEET_A_METRE,
    ClassLevels,
    carries_as_larger,
    checked_classes,
    trained_bonus,
    write_body_weight,
    write_health,
    write_size,
    write_speed,
)
from .features import SheetEntry, write_features
from .foundry_effects import Values
from .foundry_items import write_inventory
from .foundry_references import identifier, system

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_SCORES = {"strength": "str", "constitution": "con", "wisdom": "wis"}


def foundry_actor(document: Node) -> Node | None:
    wrappings = (document, document["actor"])
    return next(
        (n for n in wrappings if system(n)["abilities.str"] and system(n)["attributes"]), None
    )


def group_refusal(group: Node) -> AthasError:
    """Return the refusal for a Foundry group.

    A group's export names its members only by id, but does hold its goods.
    """
    draft = MemberDraft(group.file)
    write_inventory(draft, group["items"].each_within_limit(), system(group)["currency"])
    supplies = (Lot(supply, draft.sheet[supply]) for supply in SUPPLIES)
    goods = Pack(containers=tuple(draft.containers), gear=tuple((draft.gear or ())[:10]))
    listed = goods.with_lots(supplies).with_purse(draft.sheet["coins"]).listed()[:15]
    held = f" Give its goods to a member or a vehicle: {series(listed)}." if listed else ""
    return AthasError(
        f"{group.file} is a Foundry group, which holds no sheets. Export each of its members.{held}"
    )


def read_foundry_actor(actor: Node, house: HouseRules) -> MemberDraft:
    if (kind := actor["type"].text) not in ("character", "npc", ""):
        raise AthasError(f"{actor.file} is a Foundry {kind}. Import a character or an NPC.")
    draft, items = MemberDraft(actor.file), actor["items"].each_within_limit()
    values, data = Values(actor, items, draft), system(actor)
    race = next((item for item in items if item["type"].text == "race"), actor["race"])
    draft.sheet = {"name": actor["name"].text, "exhaustion": data["attributes.exhaustion"].whole()}
    for score, short in _SCORES.items():
        if not data[f"abilities.{short}.value"].given:
            draft.assume(f"No {score.title()} was found, so it is taken as 10.", score)
        draft.sheet[score] = values.score(short)
    _write_kind(draft, actor, race)
    write_size(draft, _SIZES.get(values.text("traits.size")))
    write_body_weight(draft, values.text("details.weight"))
    _write_build(draft, values, items)
    metric = _write_speed(draft, values, data["attributes"], system(race)["movement"])
    _write_classes(draft, values, actor, items, house)
    _write_bonuses(draft, values, values.references.level)
    write_inventory(draft, items, data["currency"], metric=metric)
    had = (
        _sheet_entry(item)
        for item in items
        if item["type"].text in ("feat", "equipment", "consumable")
    )
    write_features(draft, had, (i["name"].text for i in items if i["type"].text == "spell"))
    values.name_the_rest()
    return draft


def _sheet_entry(item: Node) -> SheetEntry:
    """Read an item's name, source and description.

    `source.rules` is the edition. Old exports keep the source as text.
    """
    about = ("source", "source.rules", "source.book", "description.value")
    return SheetEntry(
        item["name"].text, about=" ".join(system(item)[path].long_text for path in about)
    )


def _write_kind(draft: MemberDraft, actor: Node, race: Node) -> None:
    details = system(actor)["details"]
    # Old exports keep the type as text.
    parts = (details[f"type{part}"].text for part in ("", ".value", ".subtype", ".custom"))
    kind = " ".join(filter(None, parts)).casefold()
    beast = bool(re.search(r"\bbeast\b", kind))
    if beast:
        draft.sheet["beast"] = True
    # With a race item, `details.race` is only its id.
    if name := race["name"].text or details["race"].text:
        draft.sheet["race"] = name
    elif actor["type"].text == "npc":
        draft.hint = f"{kind} / {actor['name'].text}"
        draft.is_beast = beast or (False if "humanoid" in kind else None)
        if kind:
            draft.usual_race = kind


def _write_build(draft: MemberDraft, values: Values, items: list[Node]) -> None:
    """Write whether the character has a powerful build.

    The rules here know two builds: the ordinary one, and one that carries twice as much.
    """
    names = " ".join(f"{identifier(i)} {i['name'].text}" for i in items if i["type"].text == "feat")
    path = "attributes.encumbrance.multipliers.overall"
    times = values.number(path, otherwise=1)
    if times != 1 and draft.sheet.get("size") == "small":
        left_out = f"Carrying capacity × {show(times)} is left out. A larger size would give it."
        draft.assume(left_out, "size")
        times = Fraction(1)
    times *= 2 if values.flag("powerfulBuild") or (times == 1 and carries_as_larger(names)) else 1
    if times >= 2:
        draft.sheet["powerful_build"] = True
    if times not in (1, 2):
        taken = "× 2, as Powerful Build" if times > 2 else "the usual"
        draft.assume(f"Carrying capacity × {show(times)} is taken as {taken}.", "powerful_build")


def _write_speed(draft: MemberDraft, values: Values, attributes: Node, racial: Node) -> bool:
    """Write the speed, and return whether the sheet is in metres."""
    own = attributes["movement"]
    unit = (own["units"] or racial["units"]).text or "ft"
    for movement in (own, racial):
        walk = movement["speeds.walk"] if movement["speeds.walk"].given else movement["walk"]
        if walk.given and (base := values.formula(walk, "attributes.speed")) is not None:
            speed = values.number("attributes.movement.walk", base)
            speed += values.number("attributes.movement.bonus")
            draft.sheet["speed"] = round(speed * FEET_A_METRE if unit == "m" else speed)
            if unit not in ("ft", "m"):
                draft.assume(f"The speed is in “{unit}”, and is taken as feet.", "speed")
            return unit == "m"
    write_speed(draft, attributes["speed.value"].text)
    return False


def _write_classes(
    draft: MemberDraft, values: Values, actor: Node, items: list[Node], house: HouseRules
) -> None:
    data, taken = system(actor), [item for item in items if item["type"].text == "class"]
    original = data["details.originalClass"].text
    first = next((item for item in taken if item["_id"].text == original), taken and taken[0])
    listed = [_class_of(item, first=item is first) for item in taken]
    hp = data["attributes.hp"]
    if not taken and (dice := re.match(r"(\d+) ?d(\d+)", hp["formula"].text)):
        spent = data["attributes.hd.spent"].whole()
        listed = [ClassLevels("NPC", int(dice[1]), int(dice[2]), spent, first=False)]
    classes = checked_classes(draft, listed, actor["items"])
    level = sum(each.levels for each in classes)
    most = hp["max"].whole()
    each_level, once = (
        values.total(f"attributes.hp.bonuses.{part}") for part in ("level", "overall")
    )
    if not most and taken:
        bonus = modifier(draft.sheet["constitution"])
        held = (item for item, each in zip(taken, listed, strict=True) if each.levels > 0)
        for item, each in zip(held, classes, strict=True):
            most += sum(max(1, gain + bonus) for gain in _hit_points_gained(item, each, draft))
        most += each_level * level + once
    most = int(values.number("attributes.hp.max", Fraction(most)))
    if temporary := values.total("attributes.hp.tempmax"):
        taken_as = "is counted" if temporary < 0 else "will pass, so it is left out"
        draft.assume(f"A temporary {temporary:+} to maximum hit points {taken_as}.", "max_hp")
        most = max(1, most + min(0, temporary))
    write_health(draft, classes, most, hp["value"].whole(most), house)


def _class_of(item: Node, *, first: bool) -> ClassLevels:
    data = system(item)
    die = re.fullmatch(r"1?d(\d+)", (data["hd.denomination"] or data["hitDice"]).text)
    spent = (data["hd.spent"] or data["hitDiceUsed"]).whole()
    return ClassLevels(
        item["name"].text, data["levels"].whole(1), int(die[1]) if die else 0, spent, first
    )


def _hit_points_gained(item: Node, taken: ClassLevels, draft: MemberDraft) -> list[int]:
    steps = (
        step for step in system(item)["advancement"].each() if step["type"].text == "HitPoints"
    )
    chosen, gains = next(steps, item["advancement"])["value"], []
    for level in range(1, taken.levels + 1):
        choice = chosen[str(level)]
        if not choice.given:
            average = f"Some {taken.name} levels have no hit points, so they take the average."
            draft.assume(average, "max_hp")
            gains.append(taken.fixed_hit_points(level))
        else:
            named = {"max": taken.sides, "avg": taken.sides // 2 + 1}
            gains.append(named.get(choice.text) or choice.whole())
    return gains


def _write_bonuses(draft: MemberDraft, values: Values, level: int) -> None:
    trained = values.number("skills.sur.value") or (
        HALF if values.flag("jackOfAllTrades") else ZERO
    )
    ability = values.text("skills.sur.ability") or "wis"
    draft.sheet["survival"] = (
        trained_bonus(values.score(ability), level, trained)
        + values.total("skills.sur.bonuses.check", "skills.sur.roll.bonus")
        + values.total(
            f"abilities.{ability}.bonuses.check", f"abilities.{ability}.check.roll.bonus"
        )
        + values.total("bonuses.abilities.check", "bonuses.abilities.skill")
    )
    trained = (
        Fraction(1) if values.flag("diamondSoul") else values.number("abilities.con.proficient")
    )
    draft.sheet["con_save"] = (
        trained_bonus(draft.sheet["constitution"], level, trained)
        + values.total("abilities.con.bonuses.save", "abilities.con.save.roll.bonus")
        + values.total("bonuses.abilities.save")
    )
