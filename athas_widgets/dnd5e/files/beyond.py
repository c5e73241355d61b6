"""A character's JSON from D&D Beyond, which stores choices and leaves the sums to its reader."""

from fractions import Fraction

from ...files.drafts import MemberDraft
from ...files.json_tree import Node
from ...rules.amounts import HALF, ZERO
from ...rules.dnd5e.house import SIZES, HouseRules
from ...rules.dnd5e.state import modifier
from .beyond_modifiers import Modifier, Modifiers
from .characters import (
    ClassLevels,
    carries_as_larger,
    checked_classes,
    proficiency,
    trained_bonus,
    write_body_weight,
    write_health,
    write_size,
)
from .features import SheetEntry, write_features
from .inventory import Inventory

# D&D Beyond's own ids.
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_STATS = dict(zip(_ABILITIES, "123456", strict=True))
_SIZES = dict(zip("234567", SIZES, strict=True))
_EXHAUSTION, _WALKING, _SURVIVAL, _FIXED_HIT_POINTS, _HEAVY_ARMOR = "4", "1", "15", "1", "3"
_ITEM_NAME, _ITEM_WEIGHT, _SKILL_ABILITY, _PROFICIENCY_BONUS = "8", "22", "27", "1"
_TYPED_SKILL, _TYPED_SAVE = ("23", "24", "25", "26"), ("38", "39", "40", "41")
"""The ids of what a player can type for a bonus: an override, two additions, and proficiency."""
_TRAINING = {"1": ZERO, "2": HALF, "3": Fraction(1), "4": Fraction(2)}
_SHARES = {"expertise": Fraction(2), "proficiency": Fraction(1), "half-proficiency": HALF}

Customs = dict[tuple[str, str], Node]
"""What the player has typed over the sheet's own figures, by the kind of figure and whose it is."""


def beyond_character(document: Node) -> Node | None:
    wrappings = (document, document["data"], document["character"])
    return next((node for node in wrappings if node["stats"] and node["classes"].given), None)


def read_beyond_character(character: Node, house: HouseRules) -> MemberDraft:
    draft, modifiers = MemberDraft(character.file), Modifiers(character)
    customs = {
        (custom["typeId"].text, custom["valueId"].text): custom["value"]
        for custom in character["characterValues"].each()
        if custom["value"].given
    }
    exhaustion = _with_id(character["conditions"], _EXHAUSTION)["level"].whole()
    draft.sheet = {"name": character["name"].text, "exhaustion": exhaustion}
    for score in ("strength", "constitution", "wisdom"):
        draft.sheet[score] = _score(character, score, modifiers, draft)
    if modifiers.of("bonus", "choose-an-ability-score"):
        draft.assume("An ability score increase has not been chosen, so it is left out.")
    _write_body(draft, character, modifiers)
    _write_speed(draft, character, modifiers)
    level = _write_classes(draft, character, modifiers, house)
    _write_bonuses(draft, character, modifiers, customs, level)
    _write_inventory(draft, character, customs)
    _write_features(draft, character)
    for each in modifiers.not_read():
        draft.assume(f"The modifier {each.called} is not understood, so it is left out.")
    return draft


def _with_id(things: Node, id: str, key: str = "id") -> Node:
    return next((thing for thing in things.each() if thing[key].text == id), things[f"id {id}"])


def _score(character: Node, score: str, modifiers: Modifiers, draft: MemberDraft) -> int:
    base, extra, override = (
        _with_id(character[part], _STATS[score])["value"]
        for part in ("stats", "bonusStats", "overrideStats")
    )
    if not base.given and not override:
        draft.assume(f"No {score.title()} was found, so it is taken as 10.", score)

    def values(kind: str) -> list[int]:
        return [each.value for each in modifiers.of(kind, f"{score}-score")]

    ceilings = modifiers.of("bonus", "ability-score-maximum")
    ceiling = 20 + sum(each.value for each in ceilings if each.node["statId"].text == _STATS[score])

    def held(total: int) -> int:
        if total > ceiling:
            draft.assume(
                f"{score.title()} adds up to {total}, but its maximum is {ceiling}.", score
            )
        return min(total, ceiling)

    # The order is the sheet's own: a typed bonus can pass the maximum, and a stacking one cannot.
    total = override.whole() or max(
        [held(base.whole(10) + sum(values("bonus"))) + extra.whole(), *values("set")]
    )
    stacked = sum(values("stacking-bonus"))
    return held(total + stacked) if stacked > 0 else total


def _write_body(draft: MemberDraft, character: Node, modifiers: Modifiers) -> None:
    race = character["race"]
    if name := (race["fullName"] or race["baseName"]).text:
        draft.sheet["race"] = name
    chosen = [each.subject for each in modifiers.of("size")]
    sizes = [*chosen, _SIZES.get(race["sizeId"].text), race["size"].text.casefold()]
    write_size(draft, next((size for size in sizes if size in SIZES), None))
    _write_build(draft, race, modifiers)
    write_body_weight(draft, character["weight"].text)


def _write_build(draft: MemberDraft, race: Node, modifiers: Modifiers) -> None:
    """Write the size and carrying capacity.

    A modifier names the size to carry as, or multiplies the load; a negative one divides it.
    """
    traits = " ".join(trait["definition.name"].text for trait in race["racialTraits"].each())
    own = SIZES.index(draft.sheet.get("size", "medium"))
    steps = [SIZES.index(each.subject) - own for each in modifiers.of("carrying-capacity", *SIZES)]
    times = max((each.value for each in modifiers.of("carrying-capacity", "multiplier")), default=0)
    if carries_as_larger(traits) or any(step > 0 for step in steps) or times > 1:
        draft.sheet["powerful_build"] = True
    if times > 1:
        larger = f"Carrying capacity × {times} is taken as Powerful Build: one size larger."
        draft.assume(larger, "powerful_build")
    if times < -1 or any(step < 0 for step in steps):
        draft.assume("The sheet lowers carrying capacity, which is left out.")


def _write_speed(draft: MemberDraft, character: Node, modifiers: Modifiers) -> None:
    worn = [item for item in character["inventory"].each() if item["equipped"]]
    armor = {item["definition.armorTypeId"].text for item in worn} - {""}
    unarmored = modifiers.of("bonus", "unarmored-movement")
    bonuses = [] if armor else unarmored
    for each in modifiers.of("bonus", "speed", "speed-walking"):
        if "heavy armor" in each.restriction:
            if _HEAVY_ARMOR not in armor:
                bonuses.append(each)
        elif _applies_always(each, draft, "speed"):
            bonuses.append(each)
    innate = modifiers.of("set", "innate-speed-walking")
    floors = [each.value for each in innate if _applies_always(each, draft, "speed")]
    if custom := _with_id(character["customSpeeds"], _WALKING, "movementId")["distance"]:
        draft.sheet["speed"] = custom.whole()
        return
    if not (racial := character["race.weightSpeeds.normal.walk"]):
        draft.assume("No walking speed was found, so the race’s is taken as 30 ft.", "speed")
    draft.sheet["speed"] = max([racial.whole() or 30, *floors]) + sum(b.value for b in bonuses)


def _applies_always(modifier: Modifier, draft: MemberDraft, line: str) -> bool:
    """Say whether a modifier always applies, and remark on one that is restricted, as to poison."""
    if modifier.restriction:
        draft.assume(f"{modifier.called} is left out, being only “{modifier.restriction}”.", line)
    return not modifier.restriction


def _write_classes(
    draft: MemberDraft, character: Node, modifiers: Modifiers, house: HouseRules
) -> int:
    """Write the classes and health, and return the level."""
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
    classes = checked_classes(draft, listed, character["classes"])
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


def _write_bonuses(
    draft: MemberDraft, character: Node, modifiers: Modifiers, customs: Customs, level: int
) -> None:
    abilities = {id: ability for ability, id in _STATS.items()}

    def score(ability: str) -> int:
        return _score(character, ability, modifiers, draft)

    def amount(each: Modifier, line: str) -> int:
        if each.value and not each.node["dice.diceValue"]:
            return each.value
        if ability := abilities.get(each.node["statId"].text):
            # A paladin's aura gives at least +1.
            return max(int(each.subject == "saving-throws"), modifier(score(ability)))
        if _PROFICIENCY_BONUS in [kind.text for kind in each.node["bonusTypes"].each()]:
            return proficiency(level)
        draft.assume(f"{each.called} has no fixed value, so it is left out.", line)
        return 0

    def total(line: str, ability: str, subjects: tuple[str, ...], typed: list[Node | None]) -> int:
        def always(kind: str) -> list[Modifier]:
            return [
                each for each in modifiers.of(kind, *subjects) if _applies_always(each, draft, line)
            ]

        whole, *extras, training = typed
        shares = [share for kind, share in _SHARES.items() if always(kind)]
        share = _TRAINING.get(training.text if training else "", max(shares, default=ZERO))
        bonus = sum(amount(each, line) for each in always("bonus"))
        bonus += sum(extra.whole() for extra in extras if extra)
        return (
            trained_bonus(score(ability), level, share) + bonus if whole is None else whole.whole()
        )

    chosen = customs.get((_SKILL_ABILITY, _SURVIVAL))
    ability = abilities.get(chosen.text if chosen else "", "wisdom")
    draft.sheet["survival"] = total(
        "survival",
        ability,
        ("survival", "ability-checks", f"{ability}-ability-checks"),
        [customs.get((kind, _SURVIVAL)) for kind in _TYPED_SKILL],
    )
    draft.sheet["con_save"] = total(
        "con_save",
        "constitution",
        ("constitution-saving-throws", "saving-throws"),
        [customs.get((kind, _STATS["constitution"])) for kind in _TYPED_SAVE],
    )


def _write_features(draft: MemberDraft, character: Node) -> None:
    """Write the features that the character has.

    A class lists its features for every level, and not only those reached.
    """
    things = [*character["feats"].each(), *character["inventory"].each()]
    things += character["race.racialTraits"].each()
    things += [
        feature
        for taken in character["classes"].each()
        for feature in taken["classFeatures"].each()
        if feature["definition.requiredLevel"].whole() <= taken["level"].whole()
    ]
    chosen: dict[str, list[str]] = {}
    for option in character["options.class"].each():
        chosen.setdefault(option["componentId"].text, []).append(option["definition.name"].text)
    had = [
        SheetEntry(
            kind["name"].text,
            " ".join(chosen.get(kind["id"].text, [])[:10]) if kind["id"] else "",
            kind["description"].long_text,
        )
        for kind in (thing["definition"] for thing in things)
    ]
    had.append(SheetEntry(character["background.definition.featureName"].text))
    spells = (spell for each in character["classSpells"].each() for spell in each["spells"].each())
    write_features(draft, had, (spell["definition.name"].text for spell in spells))


def _write_inventory(draft: MemberDraft, character: Node, customs: Customs) -> None:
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
            known_as=kind["name"].text,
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
    inventory.add_coins(character["currencies"])
    for item in items:
        inventory.add_coins(item["currency"], weightless=item["id"].text in magic_bags)
    inventory.write()
