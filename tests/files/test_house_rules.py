"""Each house rule changes play, and the odds shown beforehand agree."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.engine.prose import rulings
from athas_widgets.rules.dnd5e.day import preview
from athas_widgets.rules.dnd5e.forage import forage_check
from athas_widgets.rules.dnd5e.orders import Orders
from athas_widgets.rules.saga.day import aura_chances
from athas_widgets.rules.world import FIRST_GROUP


def outlook(c):
    return preview(c.world, Orders()).outlooks[FIRST_GROUP][0]


def test_a_change_is_journalled_and_undone(c):
    book = c.world.house
    entry = c.set_house_rules(poison_percent="10", water_needs={"Medium": "1 1/2"})
    assert str(entry) == (
        "House rules changed. Poison chance, %: 5 → 10; Gallons of water a day, medium: 1 → 1½."
    )
    assert c.world.house.water_needs == book.water_needs | {"medium": 1.5}
    c.undo()
    assert c.world.house == book


def test_none_and_reset_go_back_to_the_book(c):
    book = c.world.house
    c.set_house_rules(yield_die=6, food_dc={"limited": 10, "abundant": 5})
    c.set_house_rules(yield_die=None, food_dc={"limited": None})
    assert (c.world.house.yield_die, c.world.house.food_dc) == (4, book.food_dc | {"abundant": 5})
    c.set_house_rules(reset=True)
    assert c.world.house == book


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"poison_percent": 101}, "from 0 to 100"),
        ({"yield_die": 7}, "must have 4, 6"),
        ({"food_needs": {"medium": -1}}, "cannot be negative"),
        ({"water_dc": {"none": 5}}, "must be one of"),
        ({"dragons_by_value": True}, "takes no"),
        ({"poison_percent": 5}, "already set"),
    ],
)
def test_what_cannot_be_set(c, asked, cause):
    with pytest.raises(aw.AthasError, match=cause):
        c.set_house_rules(**asked)


def test_only_the_gm_sets_them(c):
    c.add_member("Korgan")
    with pytest.raises(aw.AthasError, match="Only the GM"):
        c.repo.submit("set_house_rules", {"yield_die": 20}, Actor("player", c.party["Korgan"].id))


def test_days_that_a_meal_takes_off(c):
    c.add_member("Korgan", water=2, food=2, days_without_food=3)
    c.set_house_rules(meal_days_before_starving=0)
    c.end_day()
    assert c.party["Korgan"].days_without_food == 3


def test_a_rest_removes_a_new_level(c):
    c.add_member("Korgan", water=1, food=2)
    assert outlook(c).chances[1] == Fraction(14, 20)
    c.set_house_rules(rest_removes_new_level=True)
    assert outlook(c).chances == {0: 1}
    c.end_day(rolls={"Korgan": [1]})
    assert c.party["Korgan"].exhaustion == 0


def test_hit_dice_without_shelter(c):
    c.add_member("Korgan", water=2, food=2, hp=1)
    c.set_house_rules(unsheltered_hit_dice=True)
    c.end_day(shelter="none", hit_dice={"Korgan": 1}, rolls={"Korgan": [5]})
    assert c.party["Korgan"].hp == 6


@pytest.mark.parametrize(("face", "poisoned"), [(40, True), (41, False)])
def test_the_poison_chance(c, face, poisoned):
    c.add_member("Korgan", water=2, food=2)
    c.mark_supplies("Korgan", taint="defiled")
    c.set_house_rules(poison_percent=40)
    c.end_day(rolls={"Korgan": [face]})
    assert c.party["Korgan"].poisoned is poisoned


def test_forage_dcs_and_the_yield_die(c):
    c.add_member("Korgan")
    c.set_house_rules(food_dc={"limited": 5}, water_dc={"limited": 19}, yield_die=12)
    checks = [forage_check(c.world, c.world.members[0], s, "limited") for s in ("food", "water")]
    assert [check.dc for check in checks] == [5, 19]
    c.forage("Korgan", "food", "limited", rolls=[5, 12])
    assert c.food == 12
    assert "Nothing" in str(c.forage("Korgan", "water", "limited", rolls=[18]))


def test_the_needs_table(c):
    c.add_member("Korgan", water=1, food=10)
    c.set_house_rules(water_needs={"medium": 0.25}, food_needs={"medium": 3})
    assert outlook(c).chances == {0: 1}
    c.end_day()
    assert (c.water, c.food) == (0.5, 7)


def test_2024_exhaustion(c):
    c.add_member("Korgan", exhaustion=4, hit_dice="6d8", hit_dice_spent=6, water=1, food=2)
    c.set_house_rules(exhaustion_2024=True)
    c.heal("Korgan", 4)
    assert (c.party["Korgan"].speed, c.party["Korgan"].hp) == (10, 8)
    c.edit_member("Korgan", con_save=9)
    assert outlook(c).chances[3] == Fraction(7, 20)  # 9 − 8 against DC 15, with no disadvantage.
    c.set_house_rules(exhaustion_2024=False)
    assert c.party["Korgan"].hp == 4
    c.undo()
    c.end_day(rolls={"Korgan": [14]})
    assert (c.party["Korgan"].exhaustion, c.party["Korgan"].hit_dice_left) == (3, 6)


def test_dragons_by_value(s):
    s.add_member("Sefa", hand_size=0)
    s.set_house_rules(dragons_by_value=True)
    assert aura_chances(s.world)["white"] == Fraction(27, 82)
    s.end_day(cards={"Sefa": "1 of dragons"})
    assert s.party["Sefa"].penalty == 1


def test_saga_water_needs_and_desperation_under_half(s):
    s.add_member("Sefa", water=1)
    s.set_house_rules(water_needs={"ordinary": 3}, desperate_under_half=True)
    s.end_day(cards={"Sefa": "1 of orbs"})
    assert (s.party["Sefa"].penalty, s.party["Sefa"].owes_desperation) == (1, True)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_widget_shows_every_setting_and_every_ruling(closing, rules):
    campaign = closing(aw.Campaign.create(None, rules))
    widget = closing(aw.HouseRules(campaign))
    assert all(f'data-field="{name}' in widget.html for name in vars(campaign.world.house))
    widget.do_show(rulings="yes")
    assert widget.html.count("<li><h3>") == len(rulings(campaign.repo.rules))
    campaign.set_house_rules(water_needs={"small": 2})
    assert widget.value.water_needs["small"] == 2


DRY = {"days": 6, "rations": "half"}
FORAGING = {"days": 6, "abundance": "abundant"}


@pytest.mark.parametrize(
    ("rules", "sheet", "plan", "house", "kinder"),
    [
        ("5e", {"water": 6, "food": 12}, DRY, {"rest_removes_new_level": True}, True),
        ("5e", {"water": 6, "food": 12}, DRY, {"water_needs": {"medium": 4}}, False),
        ("5e", {"water": 6, "food": 12}, DRY, {"exhaustion_2024": True}, False),
        ("5e", {"water": 40, "food": 5}, {"days": 14}, {"food_needs": {"medium": 0.5}}, True),
        ("5e", {}, FORAGING, {"water_dc": {"abundant": 2}}, True),
        ("5e", {}, FORAGING, {"yield_die": 20}, True),
        ("5e", {"water": 40}, FORAGING | {"days": 10}, {"food_dc": {"abundant": 50}}, False),
        ("5e", {"water": 40}, FORAGING | {"days": 16}, {"meal_days_before_starving": 0}, False),
        ("5e", {}, FORAGING | {"land": "defiled"}, {"poison_percent": 100}, False),
        ("saga", {"hand_size": 0}, {"days": 3}, {"dragons_by_value": True}, True),
        ("saga", {"water": 1}, {"days": 4}, {"water_needs": {"ordinary": 0.25}}, True),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else None,
)
def test_a_forecast_honours_it(closing, rules, sheet, plan, house, kinder):
    campaign = closing(aw.Campaign.create(None, rules, seed=7))
    campaign.add_member("Korgan", **sheet)
    by_the_book = campaign.forecast(**plan, seed=1).all_survive
    campaign.set_house_rules(**house)
    gain = campaign.forecast(**plan, seed=1).all_survive - by_the_book
    assert (gain if kinder else -gain) > 0.01


def test_the_panel_says_who_has_a_figure_of_their_own(c, closing):
    c.add_member("Dust", race="kank")
    c.add_member("Oum", race="half-giant")
    c.set_house_rules(water_needs={"large": 8})
    assert "<bdi>Dust</bdi> has a figure of their own" in closing(aw.HouseRules(c)).html
