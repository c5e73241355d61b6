"""The ways in which real Foundry and D&D Beyond files differ from tidy ones."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.dnd5e.files.formulas import evaluate
from tests.files.samples import beyond, effect, foundry, item, modifier


@pytest.fixture
def read(c, saved):
    """The member that a file makes, and what its preview says."""

    def one(contents, **options):
        told = str(c.import_members(saved(contents), **options))
        (member,) = c.party.values()
        return member, told

    return one


def changed(tree, **paths):
    for path, value in paths.items():
        holder, (*keys, last) = tree, path.split("__")
        for key in keys:
            holder = holder.setdefault(key, {})
        holder[last] = value
    return tree


def npc(name, kind, **paths):
    actor = foundry() | {"name": name, "type": "npc", "items": []}
    hit_points = {"value": 9, "max": 9, "formula": "2d8"}
    return changed(actor, system__details__type=kind, system__attributes__hp=hit_points, **paths)


def bare(*items):
    """Rikka with no supplies."""
    actor = foundry()
    return actor | {"items": [*actor["items"][:2], *items]}


@pytest.mark.parametrize(
    ("name", "kind", "race", "beast", "need"),
    [
        ("Old Kank (pack)", {"value": "beast"}, "kank", True, 1),
        ("Stomper", {"value": "custom", "custom": "Mekillot"}, "mekillot", True, 8),
        ("Kank Herder", {"value": "humanoid", "subtype": "half-elf"}, "half-elf", False, None),
        ("Kank Herder", {"value": "humanoid"}, "humanoid", False, None),
        ("Mule", "Medium Beast", "medium beast", True, None),
        ("Kreen hunter", {"value": "monstrosity"}, "thri-kreen", False, Fraction(1, 7)),
    ],
)
def test_a_creature_is_known_by_a_word_of_its_name_or_type(read, name, kind, race, beast, need):
    member, _ = read(npc(name, kind))
    assert (member.race, member.beast, member.water_need) == (race, beast, need)


@pytest.mark.parametrize(
    ("race", "preset"),
    [
        ("Athasian Half-Giant", "half-giant"),
        ("Half Elf (Urik)", "half-elf"),
        ("Thrikreen", "thri-kreen"),
        ("Half-Orc", None),
        ("Shelf", None),
    ],
)
def test_a_race_is_known_by_a_word(c, race, preset):
    assert c.repo.rules.preset_in(race) == preset


def test_a_second_import_mends_a_race_that_had_no_preset(c, saved):
    c.add_member("Zik", race="Athasian Thri-kreen")
    c.import_members(saved("name,race\nZik,Athasian Thri-kreen"))
    assert (c.party["Zik"].water_need, c.party["Zik"].ignores_heat) == (Fraction(1, 7), True)


@pytest.mark.parametrize(
    "passing",
    [
        {"statuses": ["grappled"]},
        {"flags": {"core": {"statusId": "prone"}}},
        {"label": "Restrained"},
        {"duration": {"rounds": 10}},
    ],
    ids=str,
)
def test_what_will_pass_is_not_the_sheet(read, passing):
    held = effect("system.attributes.movement.walk", 5, "0", **passing)
    member, told = read(foundry() | {"effects": [held]})
    assert member.base_speed == 25 and "will pass" in told


@pytest.mark.parametrize(
    ("key", "mode", "value", "figure", "expected"),
    [
        ("attributes.movement.walk", 2, "@scale.ranger.roving", "base_speed", 35),
        ("attributes.movement.speeds.walk", 2, "+5 ft", "base_speed", 30),
        ("attributes.hp.bonuses.overall", 2, "2 * @classes.ranger.levels", "max_hp", 35),
        ("attributes.hp.max", 2, "2*@details.level", "max_hp", 35),
        ("bonuses.abilities.save", 2, "+ max(1, @abilities.wis.mod)", "con_save", 7),
        ("skills.sur.bonuses.check", 2, "ceil(@prof / 4)[luck]", "survival", 8),
        ("abilities.str.value", 4, "@abilities.str.value + 2", "strength", 15),
    ],
)
def test_formulas_whose_inputs_are_in_the_file(read, key, mode, value, figure, expected):
    actor = foundry() | {"effects": [effect(f"system.{key}", mode, value)]}
    scale = {"scale": {"2": {"value": 10}, "6": {"value": 15}}}
    roving = {"type": "ScaleValue", "title": "Roving", "configuration": scale}
    actor["items"][0]["system"]["advancement"].append(roving)
    member, told = read(actor)
    assert getattr(member, figure) == expected and "not understood" not in told


@pytest.mark.parametrize(
    "formula",
    [
        "1d4",
        "9**9**9",
        "1/0",
        "@nothing",
        "__import__('os')",
        "(1).real",
        "2(3)",
        "()",
        "1,2",
        "max(1)",
        "9" * 99,
        "(" * 199,
    ],
)
def test_what_is_not_arithmetic_is_not_worked_out(formula):
    assert evaluate(formula, lambda _: None) is None


@pytest.mark.parametrize(
    ("key", "mode", "value", "said"),
    [
        ("attributes.movement.all", 0, "*2", "“Boon” changes attributes.movement.all by “*2”"),
        ("attributes.movement.walk", 0, "10", "“Boon” changes attributes.movement.walk"),
        ("attributes.encumbrance.bonuses.overall", 2, "50", "encumbrance.bonuses.overall"),
        ("attributes.encumbrance.multipliers.overall", 1, "2", "capacity × 2 is left out"),
        ("bonuses.abilities.save", 2, "1d4", "“1d4” is not understood"),
    ],
)
def test_what_is_not_understood_is_named(read, key, mode, value, said):
    assert (
        said
        in read(foundry() | {"effects": [effect(f"system.{key}", mode, value, name="Boon")]})[1]
    )


def test_metres_go_by_the_race_and_bare_weights_are_doubted(read):
    actor = changed(foundry(), system__attributes__movement={"walk": 7.5, "units": None})
    actor["items"][1]["system"]["movement"]["units"] = "m"
    member, told = read(actor)
    assert member.base_speed == 25 and "may be kilograms" in told


@pytest.mark.parametrize(
    ("thing", "food", "water"),
    [
        (item("Raciones", weight=2, quantity=4, identifier="rations"), 8, 0),
        (item("Odre", weight=5, quantity=1, identifier="waterskin"), 0, 0.5),
        (item("Outre", weight=5, type={"value": "food"}, uses={"max": "4", "spent": 2}), 0, 0.25),
        (item("Pain", weight=1, quantity=3, type={"value": "food"}), 3, 0),
        (item("Ale (mug)", weight=1, quantity=3, type={"value": "food"}), 0, 0),
        (item("Rations (7 days)", weight=0, quantity=1), 14, 0),
        (item("Rations (7 days)", weight=2, quantity=1, identifier="rations"), 14, 0),
        (item("Rations (7 days)", weight=2, quantity=7), 14, 0),
        (item("Rations (7 days)", weight=7, quantity=1), 7, 0),
        (item("Rations (10 days)", weight=20, uses={"max": "10", "spent": 8}), 4, 0),
        (item("Trail rations x3", weight=0, quantity=1), 6, 0),
        (item("Food, 2 days", quantity=1), 4, 0),
        (item("Ration tin", weight=1, quantity=1), 0, 0),
        (item("* Leather waterskin", weight=5, quantity=2), 0, 1),
        (item("Waterskin (2 gallons)", weight=5, quantity=1), 0, 2),
        (item("Barrel of water", weight=70, quantity=1), 0, 40),
        (item("Barrel of apples", weight=70, quantity=1), 0, 0),
        (item("Water, fresh (Pint)", weight=1, quantity=4), 0, 0.5),
        (item("Holy water (1 pint)", weight=1, quantity=1), 0, 0),
    ],
    ids=lambda value: value["name"] if isinstance(value, dict) else "",
)
def test_supplies_as_people_name_them(read, thing, food, water):
    member, _ = read(bare(thing))
    assert (member.food, member.water) == (food, water)
    assert bool(member.pack.gear) != bool(food or water)


@pytest.mark.parametrize(
    "feature", ["Beast of Burden", "Powerful Build", "Aspect of the Beast: Bear"]
)
def test_features_that_carry_as_a_larger_size(read, feature):
    actor = changed(foundry(item(feature, "feat")), system__traits__size="med")
    assert read(actor)[0].capacity == 260


@pytest.mark.parametrize("times", ["2", "4"])
def test_encumbrance_multipliers(read, times):
    strong = effect("system.attributes.encumbrance.multipliers.overall", 1, times)
    member, told = read(changed(foundry(), system__traits__size="med", effects=[strong]))
    assert member.capacity == 260 and ("is taken as × 2" in told) == (times == "4")


@pytest.mark.parametrize(
    ("typed", "pounds"), [("290", 290), ("41 lbs.", 41), ("20 kg", 44), ("thin", 55)]
)
def test_body_weight(read, typed, pounds):
    member, told = read(changed(foundry(), system__details__weight=typed))
    assert member.body_lb == pounds and ("not understood" in told) == (typed == "thin")


def test_an_old_export_keeps_speed_and_type_as_text(read):
    actor = npc("Camel", "Beast", system__attributes__speed={"value": "50 ft."})
    actor["data"] = actor.pop("system")
    member, _ = read(actor)
    assert (member.base_speed, member.beast) == (50, True)


@pytest.mark.parametrize(("temporary", "most"), [(-20, 9), (5, 29)])
def test_a_wrapped_actor_with_a_changed_maximum_and_odd_coins(read, temporary, most):
    actor = changed(foundry(), system__attributes__hp__tempmax=temporary, system__currency__cb=30)
    member, told = read({"actor": actor})
    assert (member.max_hp, member.coins) == (most, 41 + 3) and "temporary" in told


@pytest.mark.parametrize(
    ("kind", "of", "value", "figure", "expected"),
    [
        (39, 3, 2, "con_save", 8),
        (40, 3, 1, "con_save", 7),
        (41, 3, 1, "con_save", 3),
        (38, 3, 9, "con_save", 9),
        (41, 1, 1, "con_save", 6),
        (27, 15, 1, "survival", 6),
        (23, 15, 0, "survival", 0),
    ],
)
def test_what_a_player_types_over_a_beyond_sheet(read, kind, of, value, figure, expected):
    typed = [{"typeId": kind, "valueId": str(of), "value": value}]
    assert getattr(read(beyond() | {"characterValues": typed})[0], figure) == expected


@pytest.mark.parametrize(
    ("given", "save", "said"),
    [
        (modifier("bonus", "saving-throws", statId=1), 9, ""),
        (modifier("bonus", "saving-throws", statId=6), 7, ""),
        (modifier("bonus", "saving-throws", bonusTypes=[1]), 9, ""),
        (modifier("bonus", "saving-throws", 2, restriction="Against spells"), 6, "against spells"),
        (modifier("bonus", "saving-throws", dice={"diceValue": 4}), 6, "no fixed value"),
        (modifier("set", "saving-throws", 12), 6, "“set saving throws” is not understood"),
    ],
)
def test_beyond_s_bonuses_that_are_not_a_number(read, given, save, said):
    member, told = read(changed(beyond(), modifiers__feat=[given]))
    assert member.con_save == save and said in told


def test_a_2024_background_s_increases_take_the_place_of_the_race_s(read):
    granted = [{"name": "Soldier Ability Score Improvements"}]
    character = changed(beyond(), background__definition__grantedFeats=granted)
    character["modifiers"]["feat"] = [modifier("bonus", "constitution-score", 1)]
    assert read(character)[0].constitution == 15


@pytest.mark.parametrize(
    "headings", ["max_health,health", "MaxHP,cur_hp", "Total HP,Current Health"]
)
def test_a_roster_s_usual_words_for_hit_points(read, headings):
    member, _ = read(f"name,{headings}\nTavi,31,12")
    assert (member.hp, member.max_hp) == (12, 31)


def test_the_gm_corrects_a_figure_or_the_preset(c, read, saved):
    with pytest.raises(aw.AthasError, match="“Nobody” fits none"):
        c.import_members(saved(foundry()), corrections={"Nobody": {"speed": 5}})
    member, _ = read(foundry(), corrections={"rikka": {"speed": 30, "preset": "thri-kreen"}})
    assert (member.base_speed, member.ignores_heat, member.hp) == (30, True, 20)


def test_a_corrected_total_takes_in_the_listed_gear(read):
    member, _ = read(beyond(), corrections={"Dhojak": {"gear_lb": 40, "hit_dice": "1d8"}})
    assert (member.gear_lb, member.hit_dice_left) == (40, 1)


def test_a_lower_total_comes_off_the_heaviest_gear(read):
    for _ in ("new", "again"):
        member, told = read(beyond(), corrections={"Dhojak": {"gear_lb": 4}})
        weights = {thing.name: thing.weight * thing.count for thing in member.pack.gear}
        assert weights == {"Obsidian axe": 0, "Arrows": 2, "Kank honey": 2, "Templar’s letter": 0}
        assert "Obsidian axe weighs 0 lb (not 4) and Kank honey weighs 2 lb (not 3)" in told


@pytest.mark.parametrize(
    ("purse", "worth", "said"),
    [
        ({"pp": 7}, 70, "by value"),
        ({"gp": 3, "ep": 1, "sp": 12, "cp": 250}, Fraction(72, 10), "make 7.2 ceramic pieces"),
        ({"bits": 45}, Fraction(9, 2), "45 bits"),
        ({"cp": 80, "gp": 0}, 80, "CP is taken as ceramic"),
        ({"cp": 80, "bits": 10}, 81, "CP is taken as ceramic"),
        ({"cp": 80, "gp": 1}, Fraction(18, 10), "by value"),
        ({"gp": 2, "teeth": 9}, 2, "unknown worth are left out: 9 “teeth”"),
        ({"pp": 500}, 5000, "Check Rikka: 100 lb of coins"),
    ],
    ids=str,
)
def test_coins_go_by_value(read, purse, worth, said):
    member, told = read(changed(foundry(), system__currency=purse))
    assert member.pack.purse == worth and said in told


def test_bits_go_out_in_a_roster_and_come_in_again(c, read, imported, tmp_path):
    read(changed(foundry(), system__currency={"sp": 37}))
    c.edit_member("Rikka", coins=3)
    roster = c.export_roster(tmp_path / "out.csv").read_bytes()
    assert imported(roster).party["Rikka"].pack.purse == Fraction(37, 10)


@pytest.mark.parametrize(
    ("things", "pounds", "food", "water"),
    [
        ([item("Waterskin", "container", weight=5)], 0, 0, 0.5),
        ([item("Explorer's Pack", "backpack", weight=59)], 34, 20, 0.5),
        ([item("Paquete", "backpack", weight=0, identifier="explorers-pack")], 34, 20, 0.5),
        ([item("Explorer's Pack", "container", weight=5)], 5, 0, 0),
        (
            [item("Explorer's Pack", id="p", weight=0), item("Club", weight=2, container="p")],
            2, 0, 0,
        ),
        ([item("Spikes, Iron (10)", weight=5, quantity=10)], 5, 0, 0),
        ([item("Spikes, Iron (10)", weight=5, quantity=2)], 10, 0, 0),
        ([item("Caltrops", weight=2, quantity=20)], 2, 0, 0),
        ([item("Ball Bearings", weight=2, quantity=1000)], 2, 0, 0),
    ],
)  # fmt: skip
def test_skins_packs_and_bundles(read, things, pounds, food, water):
    member, _ = read(bare(*things))
    assert (member.gear_lb, member.food, member.water) == (pounds, food, water)


@pytest.mark.parametrize(
    ("feat", "brought", "said"),
    [
        (item("Natural Explorer (Forest)", "feat"), False, "Natural Explorer for forest"),
        (item("Natural Explorer", "feat"), False, "no terrain named"),
        (item("Natural Explorer - Coast, Desert", "feat"), True, ""),
        (item("Natural Explorer", "feat", description={"value": "coast, desert"}), False, "Has"),
        (item("Durable", "feat"), False, "an edition that is not named"),
        (item("Durable", "feat", source={"rules": "2024", "book": "PHB"}), False, "the 2024"),
        (item("Durable", "feat", source={"rules": "2014"}), True, ""),
        (item("Durable", "feat", source="PHB pg. 166"), True, ""),
    ],
)
def test_a_feature_comes_only_if_the_file_settles_which_it_is(read, feat, brought, said):
    member, told = read(foundry(feat))
    assert bool(member.features) == brought != ("Add it" in told) and said in told


def test_a_nameless_actor_with_a_score_missing_is_still_read(read):
    member, told = read(changed(foundry(), name="", system__abilities__wis={}))
    assert (member.name, member.wisdom) == ("hero", 10) and "No Wisdom was found" in told


def test_a_group_is_named_with_its_goods(refusal):
    goods = [item("Rations", weight=2, quantity=6), item("Tent", weight=20)]
    group = {"name": "Us", "type": "group", "system": {"currency": {"gp": 9}}, "items": goods}
    said = refusal(group)
    assert "is a Foundry group" in said and "12 lb of food, Tent and 9 ceramic pieces" in said


def test_rations_that_a_player_has_renamed(read):
    renamed = [{"typeId": 8, "valueId": "9003", "value": "Dried erdlu"}]
    assert read(beyond() | {"characterValues": renamed})[0].food == 8
