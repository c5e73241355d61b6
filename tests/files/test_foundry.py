import json
from fractions import Fraction

import pytest

from tests.files.samples import effect, foundry, item


@pytest.fixture
def rikka(imported):
    return lambda actor: imported(actor).party["Rikka"]


def test_the_sheet_is_worked_out_from_the_inputs(rikka):
    m = rikka(foundry())
    assert (m.strength, m.constitution, m.wisdom, m.size) == (13, 14, 16, "small")
    assert (m.race, m.base_speed, m.exhaustion) == ("Jungle Halfling", 25, 1)
    assert (m.hp, m.max_hp, m.hit_dice, m.hit_dice_left) == (20, 29, "3d10", 2)
    assert (m.survival, m.con_save) == (3 + 2 * 2, 2 + 2)


def test_rations_and_waterskins_are_supplies_and_not_also_gear(rikka):
    m = rikka(foundry())
    assert (m.food, m.water, m.pack.gallons) == (6, Fraction(1, 4), Fraction(1, 2))
    assert [thing.name for thing in m.pack.gear] == ["Bone spear", "Sling stones"]
    assert m.carried_lb == 7 + 6 + Fraction(5, 2) + Fraction(41, 50)


def test_an_old_export_keeps_everything_under_data(rikka):
    assert rikka(json.loads(json.dumps(foundry()).replace('"system"', '"data"'))) == rikka(
        foundry()
    )


def test_a_newer_export_has_other_shapes_for_the_same_actor(rikka):
    actor = foundry()
    ranger, race, spear, _, _, skin = (each["system"] for each in actor["items"])
    del ranger["hitDice"], ranger["hitDiceUsed"]
    ranger |= {"hd": {"denomination": "d10", "spent": 1}}
    ranger["advancement"] = {"k3": ranger["advancement"][0]}
    race["movement"] = {"speeds": {"walk": "25"}}
    spear["weight"] = {"value": 1.2, "units": "kg"}
    skin["uses"] = {"max": "4", "spent": 2}
    assert rikka(actor) == rikka(foundry())


def test_a_waterskin_may_be_a_container_of_pints(rikka):
    actor = foundry(item("Water (Pint)", "consumable", weight=1, quantity=2, container="skin"))
    actor["items"][5] = item("Waterskin", "container", "skin", weight=1, quantity=1)
    assert rikka(actor) == rikka(foundry())


def test_what_is_in_a_magic_bag_weighs_nothing_however_deep(rikka):
    actor = foundry(
        item("Bag", "container", weight=15, properties=["weightlessContents"], container="Box"),
        item("Box", "container", weight=5, container="Bag"),
        item("Anvil", weight=100, container="Box"),
        item("Rope", weight=10, container="a pack that is gone"),
    )
    assert rikka(actor).gear_lb == 7 + 10


WALK = "system.attributes.movement.walk"


@pytest.mark.parametrize(
    ("change", "system", "speed"),
    [
        (effect(WALK, 2, "+10"), {}, 35),
        (effect(WALK, 5, "40"), {}, 40),
        (effect(WALK, 4, "20"), {}, 25),
        (effect(WALK, 1, "2"), {"equipped": True}, 50),
        (effect(WALK, 2, "10", disabled=True), {}, 25),
        (effect(WALK, 2, "10", transfer=False), {}, 25),
        (effect(WALK, 2, "10", type="enchantment"), {}, 25),
        (effect(WALK, 2, "10", duration={"seconds": 3600}), {}, 25),
        (effect(WALK, 2, "10"), {"equipped": False}, 25),
        (effect(WALK, 2, "10"), {"attunement": "required", "attuned": False}, 25),
        (effect(WALK, 2, "10"), {"attunement": "required", "attuned": True}, 35),
    ],
)
def test_only_lasting_effects_that_are_in_force_count(rikka, change, system, speed):
    assert rikka(foundry(item("Boots", effects=[change], **system))).base_speed == speed


def test_an_effect_may_keep_its_changes_under_system(rikka):
    change = {"key": "system.attributes.movement.speeds.walk", "type": "add", "value": 10}
    boots = item("Boots", effects=[{"transfer": True, "system": {"changes": [change]}}])
    assert rikka(foundry(boots)).base_speed == 35


def test_an_effect_copied_to_the_actor_counts_once(rikka):
    fast = effect(WALK, 2, "10", label="Fast")
    actor = foundry(item("Fast", "feat", "f1", effects=[fast]))
    actor["effects"] = [{**fast, "origin": "Actor.a1.Item.f1"}]
    assert rikka(actor).base_speed == 35


def test_effects_reach_scores_hit_points_and_powerful_build(rikka):
    effects = [
        effect("system.abilities.con.value", 4, "19"),
        effect("system.attributes.hp.bonuses.level", 2, "2"),
        effect("system.bonuses.abilities.save", 2, "+1"),
        effect("flags.dnd5e.powerfulBuild", 5, "true"),
    ]
    m = rikka(foundry(item("Gifts", "feat", effects=effects)))
    assert (m.constitution, m.max_hp, m.con_save) == (19, 23 + 3 * (4 + 2), 4 + 2 + 1)
    assert m.powerful_build


def test_what_had_to_be_assumed_is_named(c, saved):
    actor = foundry(item("Monk", "class", levels=2, hitDice="d8"), item("Cat food", weight=1))
    actor["system"]["skills"]["sur"]["bonuses"] = {"check": "1d4"}
    told = str(c.import_members(saved(actor)))
    assert "Some Monk levels have no hit points, so they take the average" in told
    assert "The formula “1d4”" in told
    assert "“Cat food” is taken as gear" in told
    assert (c.party["Rikka"].max_hp, c.party["Rikka"].hit_dice) == (29 + 2 * 7, "3d10 + 2d8")


def test_an_npc_has_its_hit_dice_in_a_formula(rikka):
    actor = foundry() | {
        "type": "npc",
        "items": [item("Bite", weight=1, type={"value": "natural"})],
    }
    actor["system"]["details"] = {"cr": 0.5, "type": {"value": "beast"}}
    actor["system"]["attributes"] = {
        "hp": {"value": 19, "max": 19, "formula": "3d10 + 3"},
        "movement": {"walk": 12, "units": "m"},
    }
    m = rikka(actor)
    assert (m.beast, m.hit_dice, m.max_hp, m.speed, m.gear_lb) == (True, "3d10", 19, 40, 0)


def test_hit_points_are_held_to_a_maximum_that_exhaustion_has_halved(rikka):
    actor = foundry()
    actor["system"]["attributes"]["exhaustion"] = 4
    assert (rikka(actor).hp, rikka(actor).base_max_hp) == (14, 29)


def test_a_wrong_value_is_named_by_its_path(refusal):
    assert refusal(foundry(item("Rock", weight="heavy"))).startswith(
        "“hero.json”: items[6].system.weight must be a number"
    )
    assert "is a Foundry vehicle" in refusal(foundry() | {"type": "vehicle"})
    assert "neither a Foundry dnd5e actor nor" in refusal(item("Rope", weight=10))


def test_coins_in_a_container_count_unless_it_is_a_magic_bag(imported):
    actor = foundry(
        item("Pouch", "container", weight=1, currency={"gp": 30, "sp": 5}),
        item("Bag", "container", weight=15, properties=["weightlessContents"], currency={"gp": 90}),
        item("Box", "container", weight=5, container="Bag", currency={"gp": 700}),
    )
    assert imported(actor).party["Rikka"].pack.purse == 41 + 30.5


def test_features_come_with_the_sheet_but_a_spell_is_only_named(c, saved):
    feats = ["Natural Explorer (Desert)", "Feature: Wanderer", "Durable boots"]
    things = [item("Leomund’s Tiny Hut", "spell"), item("Ioun Stone of Sustenance", "equipment")]
    told = str(c.import_members(saved(foundry(*(item(name, "feat") for name in feats), *things))))
    assert c.party["Rikka"].features == ("Natural Explorer", "Wanderer", "Ioun Stone of Sustenance")
    assert "Has Tiny Hut. Add it if it is cast every day" in told
