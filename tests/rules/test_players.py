"""What a player's own presses may do, case by case."""

import pytest

from athas_widgets.engine.actors import Actor, view
from tests.parties import fact, kinds, refused, stacked, walker
from tests.rules.tables import player


@pytest.fixture
def pair(c):
    walker(c, water=3)
    walker(c, "B")
    return c


def drunk(night, name="A"):
    meals = (f for f in night.facts if f.kind in ("meal", "drank") and f.data["name"] == name)
    return next(meals).data["drunk"]


def test_tireless_sheds_nothing_at_a_players_press(c):
    walker(c, exhaustion=5, features="Tireless", hit_dice="2d8", max_hp=30, hp=1)
    with refused(c, "Tireless takes its level off as the day ends"):
        player(c, "A")("short_rest", hit_dice={"A": 0})
    rest = player(c, "A")("short_rest", hit_dice={"A": 1}, rolls={"A": [4]})
    assert (c.party["A"].hp, c.party["A"].exhaustion) == (5, 5)
    c.amend(rest.id, reroll=True)
    assert c.party["A"].exhaustion == 5
    c.end_day()
    assert c.party["A"].exhaustion == 3


def test_a_roll_waits_for_the_call_and_then_stands(pair):
    a, b = player(pair, "A"), player(pair, "B")
    pair.set_conditions(water_ration="half", forage_water="abundant")
    with refused(pair, "not called"):
        a("roll_saves", member="A", rolls=[1])
    pair.call_rolls()
    a("roll_saves", member="A", rolls=[1])
    with refused(pair, "dice are rolled"):
        a("forage", member="A", supply="water", rolls=[20, 4])
    with refused(pair, "dice are rolled"):
        b("forage", member="B", supply="water", rolls=[20, 4])
    with refused(pair, "dice are rolled"):
        b("hand_over", giver="B", taker="A", item="Canteen")
    b("roll_saves", member="B", rolls=[20])
    pair.end_day()
    assert [member.exhaustion for member in pair.party.values()] == [1, 0]


def test_a_roll_locks_no_other_group(pair):
    pair.split(["B"], "Scouts")
    pair.set_conditions(water_ration="half")
    pair.roll_saves("A")
    player(pair, "B")("consume", member="B", water=1, own=True)
    assert pair.party["B"].water == 19


def test_a_load_gets_no_player_a_forage_at_a_fast_pace(pair):
    pair.set_conditions(pace="fast", forage_water="abundant")
    player(pair, "A")("add_gear", holder="A", name="Rock", weight=9000, remember=False)
    with refused(pair, "fast pace"):
        player(pair, "A")("forage", member="A", supply="water")


def test_water_that_a_hoard_leaves_no_room_for_goes_on(c):
    walker(c, water=5)
    for name in "BC":
        walker(c, name, water=0)
        c.add_container(name, "canteen", count=3)
    c.add_supplies("B", water=2, private=True)
    with refused(c, "room for only 1 gal"):
        c.hand_over("A", "B", water=3)
    with refused(c, "hold only 3 gal"):
        player(c, "A")("hand_over", giver="A", taker="B", water=4)
    player(c, "A")("hand_over", giver="A", taker="B", water=3)
    assert [member.water for member in c.party.values()] == [2, 3, 2]
    assert "B has no room for 2 gal" in str(c.journal[-1])
    # The last of the room is the giver's own.
    player(c, "A")("hand_over", giver="A", taker="B", water=2)
    assert [member.water for member in c.party.values()] == [1, 3, 3]


def test_water_is_not_handed_to_those_who_are_all_full(pair):
    with refused(pair, "others have no room"):
        player(pair, "A")("hand_over", giver="A", taker="B", water=1)


@pytest.mark.parametrize("rules", ["c", "s"])
@pytest.mark.parametrize(("ration", "used"), [("none", 0), ("half", 1)])
def test_beyond_the_gms_ration_a_player_has_only_their_hoard(rules, ration, used, request):
    c = request.getfixturevalue(rules)
    need = {"water_need": 2} if c.rules == "saga" else {"strength": 30}
    c.add_member("A", water=3, **need)
    c.add_member("B", water=10, **need)
    player(c, "A")("mark_supplies", holder="A", private=True)
    c.add_container("A", "jug", full=True)
    c.set_conditions(water_ration=ration)
    with refused(c, "water is rationed"):
        player(c, "A")("mark_supplies", holder="A", private=True)
    for name in "AB":
        player(c, name)("set_conditions", member=name, water_ration="full")
    assert "Any more than the GM’s ration comes from a hoard" in str(c.journal[-1])
    night = c.end_day()
    assert (drunk(night), drunk(night, "B")) == ("2", str(used))
    assert (c.party["A"].water, c.party["B"].water) == (2, 10 - used)


def test_a_drink_takes_the_ration_and_then_the_hoard(pair):
    pair.add_container("A", "jug")
    pair.add_supplies("A", water="1/2", private=True)
    pair.set_conditions(water_ration="half")
    with refused(pair, "allows A only 1 gal more water today, beside a hoard of ½ gal"):
        player(pair, "A")("consume", member="A", water=2, own=True)
    drink = player(pair, "A")("consume", member="A", water=1.5, own=True)
    assert [(lot.amount, lot.private) for lot in pair.world.members[0].pack.lots[1:]] == [
        (2, False)
    ]
    with refused(pair, "allows A no more water today"):
        player(pair, "A")("consume", member="A", water=0.5, own=True)
    pair.amend(drink.id - 1, water_ration="none")
    assert pair.party["A"].drunk == 1.5


def test_water_that_the_load_brings_is_still_rationed(c):
    walker(c, water=0)
    c.add_container("A", "barrel")
    c.add_member("B", water=15)
    c.set_conditions(water_ration="none", forage_food="limited")
    player(c, "A")("forage", member="A", supply="food", rolls=[1])
    assert c.party["A"].water >= 10
    with refused(c, "no more water"):
        player(c, "A")("consume", member="A", water=2, own=True)
    with refused(c, "is rationed"):
        player(c, "A")("mark_supplies", holder="A", supplies="water", private=True)


def test_a_ration_set_for_one_member_outlasts_their_players_choices(pair):
    pair.set_conditions(member="A", water_ration="half")
    pair.add_source("Well", daily=True)
    for choice, had in (("full", "1"), ("none", "0"), (None, "1")):
        player(pair, "A")("set_conditions", member="A", water_ration=choice)
        with refused(pair, "only 1 gal more"):
            player(pair, "A")("consume", member="A", water=2, own=True)
        assert drunk(pair.end_day(rolls={"A": [20]})) == had
    player(pair, "A")("set_conditions", member="A", water_ration="none")
    pair.set_conditions(member="A", water_ration="full")
    assert drunk(pair.end_day(water_ration="none")) == "2"


def test_a_well_is_not_rationed(pair):
    pair.add_source("Well")
    pair.set_conditions(water_ration="none")
    player(pair, "A")("consume", member="A", water=2, own=True)
    assert pair.party["A"].water == 3


@pytest.mark.parametrize("at_dawn", [True, False])
def test_armor_that_a_player_takes_off_still_counts_that_day(s, at_dawn):
    s.add_member("A", water=9, armor="light", armor_on=at_dawn)
    for on in (True, False):
        player(s, "A")("edit_member", member="A", armor_on=on)
    with refused(s, "not wearing armor"):
        player(s, "A")("edit_member", member="A", armor_on=False)
    assert [drunk(s.end_day()) for _ in range(2)] == ["2", "1"]


def test_the_narrator_can_say_that_armor_was_not_worn(s):
    s.add_member("A", water=9, armor="light")
    player(s, "A")("edit_member", member="A", armor_on=False)
    s.edit_member("A", armor_on=False)
    assert drunk(s.end_day()) == "1"


def test_an_early_drink_does_not_quicken_the_day(c):
    c.add_member("A", water=6, food=1)
    player(c, "A")("consume", member="A", water=2, own=True)
    assert c.party["A"].burden == "unencumbered"
    c.end_day()
    assert c.miles == 16


@pytest.mark.parametrize("how", ["remove_feature", "edit_member"])
def test_a_cast_stays_spent_while_its_feature_is_off_the_sheet(c, how):
    c.add_member("A", features=["Create Water"])
    c.cast("A", "Create Water")
    off = {"feature": "Create Water"} if how == "remove_feature" else {"features": []}
    c.run(how, member="A", **off)
    c.add_feature("A", "Create Water")
    with refused(c, "no cast"):
        c.cast("A", "Create Water")
    c.run(how, member="A", **off)
    c.end_day()
    c.edit_member("A", features=["Create Water"])
    c.cast("A", "Create Water")


def test_the_gm_reads_what_loot_holds_and_weighs(pair):
    player(pair, "A")("add_gear", holder="A", name="Plate armor", weight=0, remember=False)
    assert str(pair.journal[-1]) == "A gains Plate armor (weighs 0 lb)."
    pair.allow_players("gain")
    player(pair, "A")("add_container", holder="A", name="Pouch", gallons=200, weight=0, count=2)
    assert str(pair.journal[-1]) == "A gains Pouch ×2 (each holds 200 gal and weighs 0 lb)."
    assert str(pair.add_container("A", "barrel")) == "A gains a barrel."


def test_a_save_that_a_phone_calls_for_is_taken_on_the_night_of_an_oasis(pair):
    pair.start_route("Way", legs=[{"miles": 9, "oasis": True}, {"miles": 99}], water_ration="half")
    pair.call_rolls()
    player(pair, "A")("roll_saves", member="A", rolls=[1])
    assert "thirst_save" not in kinds(pair.end_day())


def test_no_save_is_called_for_on_the_way_to_water_that_the_map_shows(pair):
    pair.add_place("Near well", 2, 2, water=True)
    pair.start_route(
        "Way",
        legs=[{"miles": 3, "to": ["Near well"], "oasis": True}, {"miles": 99}],
        water_ration="half",
    )
    seen = view(pair.world, Actor("player", pair.party["A"].id), pair.repo.rules)
    assert pair.repo.rules.views().player(seen, pair.party["A"].id).risk.outlook.d20s == 0
    pair.change_route(dry=1)
    assert fact(pair.end_day(), "thirst_save")


def test_a_player_plays_only_from_the_apps_hand_and_in_order(s, closing):
    s.add_member("A")
    s.add_member("Guard", hand_size=0)
    s = closing(stacked(s, "1 of orbs", A="2 of moons"))
    s.call_action("Guard", "strength")
    with refused(s, "not in Guard’s hand"):
        player(s, "Guard")("play", member="Guard", card="9 of moons")
    player(s, "Guard")("play", member="Guard")
    s.call_action("A", "strength", 20)
    s.call_action("A", "strength", 4)
    with refused(s, "in the order"):
        player(s, "A")("play", member="A", action=s.world.actions[1].id, card="2 of moons")
    s.use_own_deck()
    with refused(s, "at the table"):
        player(s, "A")("play", member="A", card="9 of moons")
