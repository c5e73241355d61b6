import pytest

from tests.files.samples import beyond, carried, modifier, taken


@pytest.fixture
def dhojak(imported):
    return lambda character: imported(character).party["Dhojak"]


def test_the_sheet_is_worked_out_from_the_inputs(dhojak):
    m = dhojak(beyond())
    assert (m.strength, m.constitution, m.wisdom, m.size) == (16, 16, 12, "medium")
    assert (m.hp, m.max_hp, m.hit_dice, m.hit_dice_left) == (41, 45, "5d10", 3)
    assert (m.survival, m.con_save, m.base_speed) == (1 + 3, 3 + 3, 25)
    assert (m.exhaustion, m.body_lb, m.coins) == (2, 190, 25)
    assert (m.gear_lb, m.food, m.water, m.pack.gallons) == (9, 8, 1, 1)


@pytest.mark.parametrize("wrapper", ["data", "character"])
def test_the_character_may_be_wrapped(dhojak, wrapper):
    assert dhojak({"success": True, wrapper: beyond()}) == dhojak(beyond())


def test_a_private_character_is_explained(refusal):
    assert "Make the character public" in refusal({"success": False, "data": {"errorCode": "x"}})


def test_an_override_wins_a_set_score_is_a_floor_and_bonuses_stop_at_20(dhojak):
    character = beyond()
    character["overrideStats"][4]["value"] = 7
    character["modifiers"]["feat"] = [
        modifier("set", "strength-score", 19),
        modifier("set", "constitution-score", 12),
        modifier("bonus", "constitution-score", 6),
        modifier("bonus", "wisdom-score", 2),
    ]
    m = dhojak(character)
    assert (m.strength, m.constitution, m.wisdom) == (19, 20, 7)


@pytest.mark.parametrize(("stat", "strength"), [(1, 15 + 8 + 1), (3, 20 + 1), (None, 20 + 1)])
def test_a_maximum_is_raised_only_for_its_own_score_and_a_typed_bonus_passes_it(
    dhojak, stat, strength
):
    character = beyond()
    character["modifiers"]["feat"] = [
        modifier("bonus", "strength-score", 8),
        modifier("bonus", "ability-score-maximum", 4, statId=stat),
    ]
    assert dhojak(character).strength == strength


def test_a_base_score_is_held_to_the_maximum_too(dhojak):
    character = beyond()
    character["stats"][4]["value"] = 23
    assert dhojak(character).wisdom == 20


@pytest.mark.parametrize(("belt", "strength"), [(21, 25), (29, 30)])
def test_a_stacking_bonus_adds_to_a_set_score_up_to_the_maximum(dhojak, belt, strength):
    character = beyond()
    character["modifiers"]["feat"] = [
        modifier("set", "strength-score", belt),
        modifier("stacking-bonus", "strength-score", 4),
        modifier("bonus", "ability-score-maximum", 10, statId=1),
    ]
    assert dhojak(character).strength == strength


@pytest.mark.parametrize(
    ("subject", "value", "powerful", "remark"),
    [
        ("large", None, True, None),
        ("medium", None, False, None),
        ("tiny", None, False, "lowers carrying capacity"),
        ("multiplier", 2, True, "× 2 is taken as Powerful Build"),
        ("multiplier", -2, False, "lowers carrying capacity"),
    ],
)
def test_only_a_greater_carrying_capacity_is_powerful_build(
    c, saved, subject, value, powerful, remark
):
    character = beyond()
    character["modifiers"]["feat"] = [modifier("carrying-capacity", subject, value)]
    told = str(c.import_members(saved(character)))
    assert c.party["Dhojak"].powerful_build == powerful
    assert remark in told if remark else "capacity" not in told


def test_coins_in_a_container_count_unless_it_is_a_magic_bag(dhojak):
    character = beyond()
    character["inventory"] += [
        carried("Pouch", 1, 1, 8, {"weightMultiplier": 1}, currency={"gp": 30, "sp": 5}),
        carried("Bag", 15, 1, 9, {"weightMultiplier": 0}, currency={"gp": 9000}),
    ]
    assert dhojak(character).pack.purse == 25 + 30.5
    assert dhojak(character | {"preferences": {"ignoreCoinWeight": True}}).coins == 55


def test_fixed_hit_points_are_worked_out_afresh(dhojak):
    character = beyond() | {"preferences": {"hitPointType": 1}, "bonusHitPoints": 2}
    character["classes"].append(taken("Wizard", 2, 6))
    character["modifiers"]["feat"] = [modifier("bonus", "hit-points-per-level", 2)]
    assert dhojak(character).max_hp == (10 + 4 * 6) + 2 * 4 + 7 * (3 + 2) + 2
    assert dhojak(character | {"overrideHitPoints": 50}).max_hp == 50


@pytest.mark.parametrize("features", [[], [{"definition": {"id": 5, "requiredLevel": 1}}]])
@pytest.mark.parametrize(("fighter_first", "save"), [(True, 3 + 3), (False, 3)])
def test_only_the_starting_class_gives_a_saving_throw(dhojak, features, fighter_first, save):
    character = beyond()
    character["classes"] = [
        taken("Wizard", 2, 6, first=not fighter_first),
        taken("Fighter", 3, 10, first=fighter_first, classFeatures=features),
    ]
    character["modifiers"]["class"][0]["componentId"] = 5
    assert dhojak(character).con_save == save


def test_a_class_feature_goes_by_its_own_class_s_level(dhojak):
    character = beyond()
    features = [{"definition": {"id": id, "requiredLevel": id}} for id in (1, 9)]
    character["classes"].append(taken("Sorcerer", 2, 6, classFeatures=features))
    character["modifiers"]["class"] += [
        modifier("bonus", "hit-points-per-level", 1, componentId=1),
        modifier("bonus", "speed", 10, componentId=9),
    ]
    assert (dhojak(character).max_hp, dhojak(character).base_speed) == (30 + 7 * 3 + 2, 25)


@pytest.mark.parametrize(
    ("equipped", "attuned", "save"), [(True, True, 7), (True, False, 6), (False, True, 6)]
)
def test_an_item_counts_while_equipped_and_attuned(dhojak, equipped, attuned, save):
    character = beyond()
    cloak = carried("Cloak", 0, 1, 8, {"canAttune": True}, equipped=equipped, isAttuned=attuned)
    character["inventory"].append(cloak)
    character["modifiers"]["item"] = [modifier("bonus", "saving-throws", 1, componentId=8)]
    assert dhojak(character).con_save == save


def test_unarmored_movement_needs_no_armor(dhojak):
    character = beyond()
    character["modifiers"]["class"].append(modifier("bonus", "unarmored-movement", 10))
    assert dhojak(character).base_speed == 35
    character["inventory"].append(carried("Hide", 12, 1, 8, {"armorTypeId": 2}, equipped=True))
    assert dhojak(character).base_speed == 25


def test_the_race_may_leave_size_to_a_choice_and_give_powerful_build(dhojak):
    character = beyond()
    character["race"] |= {
        "sizeId": 10,
        "racialTraits": [{"definition": {"name": "Powerful Build"}}],
    }
    character["modifiers"]["race"].append(modifier("size", "small"))
    assert (dhojak(character).size, dhojak(character).powerful_build) == ("small", True)


def test_what_the_player_typed_over_the_sheet_counts(dhojak):
    character = beyond() | {"customSpeeds": [{"movementId": 1, "distance": 40}]}
    character["characterValues"] = [
        {"typeId": 26, "valueId": "15", "value": 4},
        {"typeId": 24, "valueId": "15", "value": 1},
        {"typeId": 22, "valueId": "9001", "value": 10},
    ]
    m = dhojak(character)
    assert (m.survival, m.gear_lb, m.base_speed) == (1 + 6 + 1, 15, 40)


def test_a_magic_bag_s_contents_and_a_twice_listed_item_add_nothing(dhojak):
    character = beyond()
    character["inventory"] += [
        carried("Bag", 15, 1, 8, {"weightMultiplier": 0}),
        carried("Anvil", 100, 1, 9, containerEntityId=9008),
        carried("Kank honey", 1.5, 2, 70, {"isCustomItem": True}),
    ]
    assert dhojak(character).gear_lb == 9 + 15


def test_features_of_a_level_not_reached_are_left_out(dhojak):
    character = beyond()
    character["classes"][0]["classFeatures"] = [
        {"definition": {"id": 8, "name": "Natural Explorer", "requiredLevel": 1}},
        {"definition": {"name": "Tireless", "requiredLevel": 10}},
    ]
    character["background"] = {"definition": {"featureName": "Wanderer"}}
    assert dhojak(character).features == ("Wanderer",)
    character["options"] = {"class": [{"componentId": 8, "definition": {"name": "Desert"}}]}
    assert dhojak(character).features == ("Natural Explorer", "Wanderer")
