"""Buying, selling and paying: each moves goods and coins in one entry."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from tests.parties import refused, walker


@pytest.fixture
def shop(c):
    for name, coins in (("A", 300), ("B", 10)):
        walker(c, name, water=0, food=0)
        c.add_supplies(name, coins=coins)
    c.place_group("Tyr")
    return c


def purses(c):
    return [member.pack.purse for member in c.world.members]


def test_buying_moves_goods_and_coins_and_one_undo_takes_both_back(shop):
    shop.buy("A", "barrel")
    before = shop.world
    assert "1 cp" in str(shop.buy("A", "water", 8, price=1))
    assert (shop.party["A"].water, shop.coins) == (8, 307)
    shop.undo()
    assert shop.world == before


@pytest.mark.parametrize(
    ("ware", "count", "cost"),
    [("waterskins", 5, "1"), ("food", 2, "1/2"), ("Cart", 1, "15"), ("kank", 1, "120")],
)
def test_list_prices(shop, ware, count, cost):
    shop.buy("A", ware, count)
    assert 310 - shop.coins == Fraction(cost)


def test_a_tun_is_ten_and_a_sum_is_rounded_up_to_the_bit(shop):
    assert shop.prices["Water"] * 250 == 10
    shop.buy("A", "barrel", price=0)
    shop.buy("A", "water", 1)
    assert purses(shop) == [Fraction("299.9"), 10]


def test_a_place_multiplies_the_list_only_while_the_group_is_there(shop):
    shop.edit_place("Tyr", prices=3)
    shop.set_price("barrel", 4)
    shop.buy("A", "barrel")
    assert shop.coins == 298
    shop.end_day()
    assert shop.prices["Barrel"] == 12
    shop.start_route(heading="north")
    shop.end_day()
    assert shop.prices["Barrel"] == 4
    shop.set_price("barrel", None)
    assert shop.prices["Barrel"] == 2


def test_the_party_pays_alike_as_far_as_each_can(shop):
    shop.buy("party", "crodlu")
    assert purses(shop) == [280, 0, 0]
    assert (shop.party["Crodlu"].race, shop.world.members[-1].beast) == ("crodlu", True)
    shop.sell("Crodlu")
    assert purses(shop) == [295, 15]


def test_too_little_coin_or_room_is_refused_with_the_shortfall(shop):
    with refused(shop, "B has 10: 5 cp short"):
        shop.buy("B", "cart")
    shop.buy("B", "cart", purse="party")
    shop.buy("A", "waterskin", 2)
    with refused(shop, "2 gal short"):
        shop.buy("A", "water", 3)
    with refused(shop, "whole number"):
        shop.buy("A", "barrel", 1.5)
    with refused(shop, "Did you mean Barrel"):
        shop.buy("A", "barel")


def test_selling_takes_only_what_is_there_and_spills_nothing(shop):
    shop.buy("A", "barrel", 2, price=0)
    shop.buy("A", "water", 50, price=0)
    with refused(shop, "10 gal of A’s water with no container"):
        shop.sell("A", "barrel")
    with refused(shop, "has only"):
        shop.sell("A", "water", 51)
    shop.sell("A", "water", 25)
    shop.sell("A", "barrel", price=7)
    assert (shop.party["A"].water, shop.coins) == (25, 318)
    shop.add_gear("A", "Idol", 1)
    with refused(shop, "not on the price list"):
        shop.sell("A", "Idol")
    with refused(shop, "which of A’s goods"):
        shop.sell("A")


def test_a_laden_beast_is_not_sold_with_its_load(shop):
    shop.buy("party", "crodlu")
    shop.buy("Crodlu", "barrel")
    with refused(shop, "still carries"):
        shop.sell("Crodlu")


def test_bits_can_be_handed_over_but_not_split(shop):
    shop.hand_over("B", "A", coins=0.3)
    assert [member.purse for member in shop.party.values()] == [Fraction("300.3"), Fraction("9.7")]
    with refused(shop, "whole bits"):
        shop.lose("B", coins=0.25)


def test_a_ware_of_ones_own(shop):
    shop.set_price("Gourd", 1, kind="container", gallons=2, weight=1)
    shop.buy("A", "gourds", 3)
    shop.buy("A", "torches", 2)
    assert shop.world.members[0].pack.gear[0].weight == 1
    assert shop.world.members[0].pack.room == 6


def test_days_in_town_are_charged_until_the_purse_is_empty(c):
    walker(c, water=0, food=0)
    c.set_conditions(hot=False)
    c.add_supplies("A", coins=2.5)
    told = c.pass_days(5, town=True, lodging="modest inn")
    # A day is 0.5 for the bed, 0.5 for food and 0.04 for water: 1.1 to the bit.
    assert (c.day, c.coins) == (3, Fraction("0.3"))
    assert "could not pay" in str(told)
    with refused(c, "0.8 cp short"):
        c.pass_days(1, town=True, lodging="modest inn")


def test_a_gm_who_ignores_money_is_never_stopped_by_it(c):
    walker(c, water=1, food=0)
    c.start_route(start="Tyr", to="Urik")
    c.provision(**c.packing_advice(runs=200).provisions)
    c.pass_days(9)
    c.pass_days(3, town=True)
    assert (c.whereabouts, c.coins) == ("Urik", 0)


def test_saga_has_a_market_but_no_food_in_it(s):
    s.add_member("Oum")
    s.add_supplies("Oum", coins=200)
    s.buy("party", "kank")
    s.buy("Kank", "barrel")
    s.buy("party", "water", 40)
    assert s.coins == Fraction("76.4")
    with refused(s, "food"):
        s.buy("Oum", "food", 1)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_buying_the_advised_load_costs_what_the_advice_said(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=1))
    advice, before = c.packing_advice(miles=150, runs=300), c.coins
    c.buy_load(**advice.purchase)
    assert before - c.coins == advice.cost > 0


@pytest.mark.parametrize("budget", [1, 300])
def test_a_budget_is_kept_to_and_its_odds_are_those_of_what_it_buys(c, budget):
    for name in "ABC":
        c.add_member(name, strength=8)
    c.add_supplies("A", coins=budget)
    advice = c.packing_advice(miles=200, budget=budget, runs=500)
    assert advice.cost <= budget
    c.buy_load(**advice.purchase)
    assert c.coins == budget - advice.cost
    odds = c.forecast(miles=200, runs=500).all_arrive
    assert odds == pytest.approx(advice.odds.all_arrive, abs=0.05)
    assert (odds > 0.9) == (len(c.party) > 3) == (budget == 300)


def test_advice_charges_for_replacing_defiled_water_and_names_the_tolls(shop):
    shop.add_container("A", "barrel", full=True)
    shop.start_route(to="Urik")
    clean = shop.packing_advice(runs=200)
    shop.mark_supplies("A", taint="unnoticed")
    assert shop.packing_advice(runs=200).cost > clean.cost
    assert "Tolls for water on the way are 20 cp" in str(clean)


def test_beasts_bought_together_are_numbered_as_a_crew_and_a_later_one_joins_them(shop):
    shop.buy("party", "crodlu", 2)
    shop.buy("party", "crodlu")
    beasts = [(m.name, m.crew) for m in shop.world.members if m.beast]
    assert beasts == [(f"Crodlu {number}", "Crodlu") for number in (1, 2, 3)]


def test_the_partys_cargo_goes_to_the_first_with_room_for_it(shop):
    shop.set_price("Silk", 0.1, weight=40)
    for beast, vehicle in (("Crodlu", "Cart"), ("Inix", "Wagon")):
        shop.buy("party", beast)
        shop.buy("party", vehicle)
        shop.hitch(beast, vehicle)
    bales = int(shop.repo.rules.allowance(shop.world, shop.world.stores[0]) // 40)
    shop.buy("party", "Silk", bales)
    shop.buy("party", "Silk", 12)
    assert [store.pack.gear[0].count for store in shop.world.stores] == [bales, 12]


def test_the_party_sells_from_several_packs_but_no_hoard_and_no_skin_in_use(shop):
    for name in "AB":
        shop.add_gear(name, "Spear", 3, count=2)
        shop.add_container(name, "canteen", count=2)
        shop.add_supplies(name, water=1, food=8)
    shop.mark_supplies("A", private=True)
    assert "Party sells Spear ×3 for 3 cp" in str(shop.sell("party", "spear", 3))
    with refused(shop, "only 8 of that to spare"):
        shop.sell("party", "food", 9)
    with refused(shop, "only 2 of that to spare"):
        shop.sell("party", "canteen", 3)
    with refused(shop, "Say which of Party’s goods"):
        shop.sell("party")
    shop.sell("party", "food", 8)
    assert [member.pack.food for member in shop.world.members] == [8, 0]
