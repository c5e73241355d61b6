"""An actor exported from Foundry VTT's dnd5e system. Fields are read by shape, not by version."""

import re
from fractions import Fraction

from ..rules.amounts import HALF, ZERO
from ..rules.dnd5e.house import SIZES, HouseRules
from ..rules.dnd5e.state import modifier
from ..rules.errors import AthasError
from .characters import ClassLevels, checked_classes, trained_bonus, write_health, write_size
from .drafts import Draft
from .foundry_effects import Values, system
from .inventory import Inventory
from .json_tree import Node

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_SCORES = {"strength": "str", "constitution": "con", "wisdom": "wis"}
# Foundry's own round figures.
_POUNDS = {"lb": Fraction(1), "kg": Fraction(5, 2), "tn": Fraction(2000), "Mg": Fraction(2500)}
_FEET_A_METRE = Fraction(10, 3)


def is_foundry_actor(document: Node) -> bool:
    return bool(system(document)["abilities.str"]) and bool(system(document)["attributes"])


def read_foundry_actor(actor: Node, house: HouseRules) -> Draft:
    if (kind := actor["type"].text) not in ("character", "npc", ""):
        raise AthasError(f"{actor.file} is a Foundry {kind}. Import a character or an NPC.")
    draft, items = Draft(actor.file), actor["items"].each_within_limit()
    values, data = Values(actor, items, draft), system(actor)
    race = next((item for item in items if item["type"].text == "race"), actor["race"])
    draft.sheet = {"name": actor["name"].text, "exhaustion": data["attributes.exhaustion"].whole()}
    for score, short in _SCORES.items():
        if not (stored := data[f"abilities.{short}.value"]).given:
            raise stored.refusal("is missing")
        draft.sheet[score] = int(values.number(f"abilities.{short}.value", stored.number()))
    # With a race item, `details.race` is only its id.
    if race_name := race["name"].text or data["details.race"].text:
        draft.sheet["race"] = race_name
    write_size(draft, _SIZES.get(values.text("traits.size")))
    if values.flag("powerfulBuild"):
        draft.sheet["powerful_build"] = True
    if data["details.type.value"].text == "beast":
        draft.sheet["beast"] = True
    _write_speed(draft, values, data["attributes.movement"], system(race)["movement"])
    level = _write_classes(draft, values, actor, items, house)
    _write_bonuses(draft, values, data["details.cr"].whole() if kind == "npc" else level)
    _write_inventory(draft, items, data["currency"])
    return draft


def _write_speed(draft: Draft, values: Values, own: Node, racial: Node) -> None:
    for movement in (own, racial):
        walk = movement["speeds.walk"] if movement["speeds.walk"].given else movement["walk"]
        if walk.given and (base := values.formula(walk)) is not None:
            speed = values.number("attributes.movement.walk", base)
            speed += values.number("attributes.movement.bonus")
            metric = (own["units"] or movement["units"]).text == "m"
            draft.sheet["speed"] = round(speed * _FEET_A_METRE if metric else speed)
            return
    draft.assume("No walking speed was found, so a new member has the race’s, or 30 ft.")


def _write_classes(
    draft: Draft, values: Values, actor: Node, items: list[Node], house: HouseRules
) -> int:
    """Gives the level."""
    data, taken = system(actor), [item for item in items if item["type"].text == "class"]
    original = data["details.originalClass"].text
    first = next((item for item in taken if item["_id"].text == original), taken and taken[0])
    listed = [_class_of(item, first=item is first) for item in taken]
    hp = data["attributes.hp"]
    if not taken and (dice := re.match(r"(\d+) ?d(\d+)", hp["formula"].text)):
        spent = data["attributes.hd.spent"].whole()
        listed = [ClassLevels("NPC", int(dice[1]), int(dice[2]), spent, first=False)]
    classes = checked_classes(listed, actor["items"])
    level = sum(each.levels for each in classes)
    most = hp["max"].whole()
    if not most and taken:
        bonus = modifier(draft.sheet["constitution"])
        for item, each in zip(taken, listed, strict=True):
            most += sum(max(1, gain + bonus) for gain in _hit_points_gained(item, each, draft))
        most += values.total("attributes.hp.bonuses.level") * level
        most += values.total("attributes.hp.bonuses.overall")
    most = int(values.number("attributes.hp.max", Fraction(most)))
    write_health(draft, classes, most, hp["value"].whole(most), house)
    return level


def _class_of(item: Node, *, first: bool) -> ClassLevels:
    data = system(item)
    die = re.fullmatch(r"1?d(\d+)", (data["hd.denomination"] or data["hitDice"]).text)
    spent = (data["hd.spent"] or data["hitDiceUsed"]).whole()
    return ClassLevels(
        item["name"].text, data["levels"].whole(1), int(die[1]) if die else 0, spent, first
    )


def _hit_points_gained(item: Node, taken: ClassLevels, draft: Draft) -> list[int]:
    steps = (
        step for step in system(item)["advancement"].each() if step["type"].text == "HitPoints"
    )
    chosen, gains = next(steps, item["advancement"])["value"], []
    for level in range(1, taken.levels + 1):
        choice = chosen[str(level)]
        if not choice.given:
            draft.assume(f"Some {taken.name} levels have no hit points, so they take the average.")
            gains.append(taken.fixed_hit_points(level))
        else:
            named = {"max": taken.sides, "avg": taken.sides // 2 + 1}
            gains.append(named.get(choice.text) or choice.whole())
    return gains


def _write_bonuses(draft: Draft, values: Values, level: int) -> None:
    trained = values.number("skills.sur.value") or (
        HALF if values.flag("jackOfAllTrades") else ZERO
    )
    ability = values.text("skills.sur.ability") or "wis"
    draft.sheet["survival"] = (
        trained_bonus(values.total(f"abilities.{ability}.value"), level, trained)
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


def _write_inventory(draft: Draft, items: list[Node], purse: Node) -> None:
    inventory, inside = Inventory(draft), _inside_magic_bags(items)
    inventory.add_coins(purse)
    for item in items:
        data = system(item)
        inventory.add_coins(data["currency"], weightless=item["_id"].text in inside)
        if not data["weight"].given and not data["quantity"].given:
            continue
        if data["type.value"].text == "natural" or data["weaponType"].text == "natural":
            continue
        count = data["quantity"].whole(1)
        inventory.add(
            item["name"].text,
            _pounds(data["weight"]),
            count,
            # A container's water is listed as items of its own.
            filled=ZERO if item["type"].text == "container" else _filled(data["uses"], count),
            weightless=data["container"].text in inside,
        )
    inventory.write()


def _pounds(weight: Node) -> Fraction | None:
    if not weight.given:
        return None
    if not isinstance(weight.value, dict):
        return weight.number()
    if (unit := weight["units"].text or "lb") not in _POUNDS:
        raise weight["units"].refusal(f"is “{unit}”, which is not a known weight")
    return weight["value"].number() * _POUNDS[unit]


def _filled(uses: Node, count: int) -> Fraction | None:
    """Uses are counted for the one in hand. The rest of a stack are full."""
    if not uses["max"].text.isdecimal() or not (most := int(uses["max"].text)):
        return None
    left = most - uses["spent"].number() if uses["spent"].given else uses["value"].number(most)
    return count - 1 + left / most


def _inside_magic_bags(items: list[Node]) -> set[str]:
    """The ids of the containers whose contents weigh nothing, however deeply they are nested."""
    children: dict[str, list[str]] = {}
    waiting = []
    for item in items:
        data = system(item)
        children.setdefault(data["container"].text, []).append(item["_id"].text)
        properties = [each.text for each in data["properties"].each()]
        if "weightlessContents" in properties or data["capacity.weightless"]:
            waiting.append(item["_id"].text)
    found = set()
    while waiting:
        if id := waiting.pop():
            found.add(id)
            waiting += children.pop(id, [])
    return found
