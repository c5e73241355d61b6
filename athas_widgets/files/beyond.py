"""A character's JSON from D&D Beyond, which stores choices and leaves the sums to its reader."""

from fractions import Fraction

from ..rules.amounts import HALF, ZERO
from ..rules.dnd5e.house import SIZES, HouseRules
from ..rules.dnd5e.state import modifier
from .beyond_modifiers import Modifiers
from .characters import ClassLevels, checked_classes, trained_bonus, write_health, write_size
from .drafts import Draft
from .inventory import Inventory
from .json_tree import Node

# D&D Beyond's own ids.
_STATS = {"strength": "1", "constitution": "3", "wisdom": "5"}
_SIZES = dict(zip("234567", SIZES, strict=True))
_EXHAUSTION, _WALKING, _SURVIVAL, _FIXED_HIT_POINTS, _HEAVY_ARMOR = "4", "1", "15", "1", "3"
_ITEM_NAME, _ITEM_WEIGHT, _SKILL_BONUSES, _SKILL_TRAINING = "8", "22", ("24", "25"), "26"
_TRAINING = {"1": ZERO, "2": HALF, "3": Fraction(1), "4": Fraction(2)}

_BUILDS = {"powerful build", "equine build", "hippo build", "little giant"}
Customs = dict[tuple[str, str], Node]
"""What the player has typed over the sheet's own figures, by the kind of figure and whose it is."""


def beyond_character(document: Node) -> Node | None:
    wrappings = (document, document["data"], document["character"])
    return next((node for node in wrappings if node["stats"] and node["classes"].given), None)


def read_beyond_character(character: Node, house: HouseRules) -> Draft:
    draft, modifiers = Draft(character.file), Modifiers(character)
    customs = {
        (custom["typeId"].text, custom["valueId"].text): custom["value"]
        for custom in character["characterValues"].each()
        if custom["value"].given
    }
    exhaustion = _with_id(character["conditions"], _EXHAUSTION)["level"].whole()
    draft.sheet = {"name": character["name"].text, "exhaustion": exhaustion}
    for score in _STATS:
        draft.sheet[score] = _score(character, score, modifiers, draft)
    if modifiers.of("bonus", "choose-an-ability-score"):
        draft.assume("An ability score increase has not been chosen, so it is left out.")
    _write_body(draft, character, modifiers)
    _write_speed(draft, character, modifiers)
    level = _write_classes(draft, character, modifiers, house)
    _write_bonuses(draft, modifiers, customs, level)
    _write_inventory(draft, character, customs)
    return draft


def _with_id(things: Node, id: str, key: str = "id") -> Node:
    return next((thing for thing in things.each() if thing[key].text == id), things[f"id {id}"])


def _score(character: Node, score: str, modifiers: Modifiers, draft: Draft) -> int:
    base, extra, override = (
        _with_id(character[part], _STATS[score])["value"]
        for part in ("stats", "bonusStats", "overrideStats")
    )
    if not base.given and not override:
        raise character["stats"].refusal(f"give no {score.title()}")

    def values(kind: str) -> list[int]:
        return [each.value for each in modifiers.of(kind, f"{score}-score")]

    ceilings = modifiers.of("bonus", "ability-score-maximum")
    ceiling = 20 + sum(each.value for each in ceilings if each.node["statId"].text == _STATS[score])

    def held(total: int) -> int:
        if total > ceiling:
            draft.assume(f"{score.title()} adds up to {total}, but its maximum is {ceiling}.")
        return min(total, ceiling)

    # The order is the sheet's own: a typed bonus can pass the maximum, and a stacking one cannot.
    total = override.whole() or max(
        [held(base.whole() + sum(values("bonus"))) + extra.whole(), *values("set")]
    )
    stacked = sum(values("stacking-bonus"))
    return held(total + stacked) if stacked > 0 else total


def _write_body(draft: Draft, character: Node, modifiers: Modifiers) -> None:
    race = character["race"]
    if name := (race["fullName"] or race["baseName"]).text:
        draft.sheet["race"] = name
    chosen = [each.subject for each in modifiers.of("size")]
    sizes = [*chosen, _SIZES.get(race["sizeId"].text), race["size"].text.casefold()]
    write_size(draft, next((size for size in sizes if size in SIZES), None))
    _write_build(draft, race, modifiers)
    if character["weight"].number() > 0:
        draft.sheet["body_lb"] = character["weight"].number()


def _write_build(draft: Draft, race: Node, modifiers: Modifiers) -> None:
    """A modifier names the size to carry as, or multiplies the load; a negative one divides it."""
    traits = {trait["definition.name"].text.casefold() for trait in race["racialTraits"].each()}
    own = SIZES.index(draft.sheet.get("size", "medium"))
    steps = [SIZES.index(each.subject) - own for each in modifiers.of("carrying-capacity", *SIZES)]
    times = max((each.value for each in modifiers.of("carrying-capacity", "multiplier")), default=0)
    if traits & _BUILDS or any(step > 0 for step in steps) or times > 1:
        draft.sheet["powerful_build"] = True
    if times > 1:
        draft.assume(f"Carrying capacity × {times} is taken as Powerful Build: one size larger.")
    if times < -1 or any(step < 0 for step in steps):
        draft.assume("The sheet lowers carrying capacity, which is left out.")


def _write_speed(draft: Draft, character: Node, modifiers: Modifiers) -> None:
    if custom := _with_id(character["customSpeeds"], _WALKING, "movementId")["distance"]:
        draft.sheet["speed"] = custom.whole()
        return
    if not (racial := character["race.weightSpeeds.normal.walk"]):
        draft.assume("No walking speed was found, so the race’s is taken as 30 ft.")
    worn = [item for item in character["inventory"].each() if item["equipped"]]
    armor = {item["definition.armorTypeId"].text for item in worn} - {""}
    bonuses = [
        each
        for each in modifiers.of("bonus", "speed", "speed-walking")
        if not each.restriction or ("heavy armor" in each.restriction and _HEAVY_ARMOR not in armor)
    ]
    if not armor:
        bonuses += modifiers.of("bonus", "unarmored-movement")
    floors = [each.value for each in modifiers.always("set", "innate-speed-walking")]
    draft.sheet["speed"] = max([racial.whole() or 30, *floors]) + sum(b.value for b in bonuses)


def _write_classes(draft: Draft, character: Node, modifiers: Modifiers, house: HouseRules) -> int:
    """Gives the level."""
    listed = [
        ClassLevels(
            taken["definition.name"].text,
            taken["level"].whole(),
            taken["definition.hitDice"].whole(),
            taken["hitDiceUsed"].whole(),
            first=bool(taken["isStartingClass"]),
        )
        for taken in character["classes"].each()
    ]
    classes = checked_classes(listed, character["classes"])
    level = sum(each.levels for each in classes)
    rolled = character["baseHitPoints"].whole()
    # With fixed hit points the stored base is not kept up to date.
    if character["preferences.hitPointType"].text == _FIXED_HIT_POINTS or not rolled:
        rolled = sum(c.fixed_hit_points(n + 1) for c in classes for n in range(c.levels))
    most = rolled + modifier(draft.sheet["constitution"]) * level
    most += character["bonusHitPoints"].whole()
    for each in modifiers.of("bonus", "hit-points-per-level"):
        most += each.value * (each.class_levels or level)
    most = character["overrideHitPoints"].whole() or most
    write_health(draft, classes, most, most - character["removedHitPoints"].whole(), house)
    return level


def _write_bonuses(draft: Draft, modifiers: Modifiers, customs: Customs, level: int) -> None:
    def trained(*subjects: str) -> Fraction:
        shares = {"expertise": Fraction(2), "proficiency": Fraction(1), "half-proficiency": HALF}
        return next((n for kind, n in shares.items() if modifiers.always(kind, *subjects)), ZERO)

    def bonus(*subjects: str) -> int:
        found = modifiers.always("bonus", *subjects)
        if any(not each.value for each in found):
            draft.assume(
                f"A bonus to {subjects[0].replace('-', ' ')} has no fixed value, so it is left out."
            )
        return sum(each.value for each in found)

    checks = ("survival", "ability-checks", "wisdom-ability-checks")
    typed = customs.get((_SKILL_TRAINING, _SURVIVAL))
    training = _TRAINING.get(typed.text if typed else "", trained(*checks))
    extras = [
        customs[key].whole() for kind in _SKILL_BONUSES if (key := (kind, _SURVIVAL)) in customs
    ]
    draft.sheet["survival"] = (
        trained_bonus(draft.sheet["wisdom"], level, training) + bonus(*checks) + sum(extras)
    )
    saves = ("constitution-saving-throws", "saving-throws")
    save = trained_bonus(draft.sheet["constitution"], level, trained(*saves))
    draft.sheet["con_save"] = save + bonus(*saves)


def _write_inventory(draft: Draft, character: Node, customs: Customs) -> None:
    inventory, items = Inventory(draft), character["inventory"].each()
    # The multiplier is for what a container holds, and not for its own weight.
    magic_bags = {i["id"].text for i in items if i["definition.weightMultiplier"].text == "0"}
    magic_bags.discard("")
    for item in items:
        kind, id = item["definition"], item["id"].text
        each_lb = kind["weight"].number() / (kind["bundleSize"].whole() or 1)
        inventory.add(
            customs.get((_ITEM_NAME, id), kind["name"]).text,
            customs[_ITEM_WEIGHT, id].number() if (_ITEM_WEIGHT, id) in customs else each_lb,
            item["quantity"].whole(1),
            weightless=item["containerEntityId"].text in magic_bags,
        )
    # Newer files list a custom item in the inventory as well.
    listed = {item["definition.id"].text for item in items if item["definition.isCustomItem"]}
    for item in character["customItems"].each_within_limit():
        if item["id"].text not in listed:
            inventory.add(
                item["name"].text,
                item["weight"].number() if item["weight"].given else None,
                item["quantity"].whole(1),
            )
    if character["preferences.ignoreCoinWeight"]:
        draft.assume("The sheet ignores the weight of coins, so they are left out.")
    else:
        inventory.add_coins(character["currencies"])
        for item in items:
            inventory.add_coins(item["currency"], weightless=item["id"].text in magic_bags)
    inventory.write()
