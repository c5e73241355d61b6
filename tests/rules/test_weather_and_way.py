"""Weather, night travel, ground and getting lost."""

from collections import Counter
from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.widgets.core.supplies import stocks
from tests.parties import fact, kinds, refused, stacked, walker


@pytest.mark.parametrize(
    ("weather", "miles", "gallons"),
    [("mild", 24, 1), ("hot", 24, 2), ("dust wind", 12, 2), ("scorching", 24, 3),
     ("sandstorm", 0, 2), ("rain", 24, 0)],
)  # fmt: skip
def test_a_day_of_5e_weather_and_the_day_after(c, weather, miles, gallons):
    walker(c)
    usual = c.world.groups[0].conditions
    c.end_day(weather=weather)
    assert (c.miles, 20 - c.water) == (miles, gallons)
    c.end_day()
    assert (c.miles, 20 - c.water) == (miles + 24, gallons + 2)
    assert c.world.groups[0].conditions == usual


@pytest.mark.parametrize(
    ("weather", "miles", "gallons"),
    [("dust wind", Fraction(15, 2), 1), ("scorching", 15, Fraction(3, 2)), ("rain", 15, 0)],
)
def test_a_day_of_saga_weather(s, weather, miles, gallons):
    s.add_member("A", water=4)
    s.end_day(weather=weather)
    assert (s.miles, 4 - s.water) == (miles, gallons)


def test_mild_weather_makes_armor_a_degree_easier(s):
    s.add_member("A", armor="medium")
    s.set_conditions(weather="mild")
    s.armor_scene()
    assert s.world.actions[0].difficulty == 8


def test_a_sandstorm_stops_foraging_and_rest_and_tests_those_with_no_shelter(c):
    walker(c, exhaustion=1)
    walker(c, "B")
    c.set_conditions(abundance="abundant", weather="sandstorm")
    c.set_conditions(member="B", shelter="none")
    with refused(c, "A is stopped by Sandstorm"):
        c.forage_all()
    risks = c.repo.rules.views().camp(c.world, {}).risks["#0"]
    assert [r.outlook.chances for r in risks] == [{1: 1}, {0: Fraction(3, 10), 1: Fraction(7, 10)}]
    night = c.end_day(hazard_rolls={"B": [14]})
    assert kinds(night).count("hazard_save") == 1
    assert [member.exhaustion for member in c.party.values()] == [1, 1]


def test_a_saga_sandstorm_calls_an_action_whose_failure_draws_on_about_half(s, closing):
    s.add_member("A", endurance=5, water=4)
    s = closing(stacked(s, "2 of orbs, 9 of moons", A="1 of swords"))
    s.end_day(weather="sandstorm")
    with refused(s, "still owes the hazard check"):
        s.end_day()
    s.play("A", "1 of swords")
    assert (s.miles, s.party["A"].current_endurance, s.party["A"].overheated) == (0, 3, False)


def test_the_table_is_rolled_for_each_morning_and_a_real_die_takes_its_place(c):
    walker(c)
    walker(c, "B")
    c.split(["B"])
    for group in ("Party", "Scouts"):
        c.add_source("Inn", daily=True, group=group)
    c.set_conditions(weather_table="tablelands")
    assert c.world.groups[0].weather is None
    rolled = [f for f in c.pass_days(300).facts if f.kind == "weather"]
    seen = Counter((f.rolls[0].face, f.data["weather"]) for f in rolled)
    table = ["Mild"] * 2 + ["Hot"] * 14 + ["Dust wind"] * 2 + ["Scorching", "Sandstorm"]
    assert len(rolled) == 300 and set(seen) == set(enumerate(table, 1))
    c.roll_table(roll=19)
    assert [group.weather.name for group in c.world.groups] == ["Scorching"] * 2
    with refused(c, "A d20 cannot show 21"):
        c.roll_table(roll=21)


def test_undoing_a_day_gives_the_same_sky_and_amending_it_changes_that_day_alone(c):
    walker(c)
    c.end_day(weather_table="Tablelands")
    sky = c.world.groups[0].weather
    c.undo()
    first = c.end_day(weather_table="Tablelands")
    c.amend(first, weather="sandstorm")
    assert (c.miles, c.world.groups[0].weather) == (0, sky)


def test_town_has_no_weather_and_the_road_has_it_again(c):
    walker(c, exhaustion=3)
    c.set_conditions(weather="sandstorm", weather_table="Tablelands")
    assert kinds(c.pass_days(3, town=True)).count("weather") == 1
    assert c.party["A"].exhaustion == 0 and c.world.groups[0].weather


@pytest.mark.parametrize(("shelter", "gallons"), [("temporary", 1), ("none", 2)])
def test_night_travel_carries_over_and_needs_shelter(c, shelter, gallons):
    walker(c)
    c.end_day(travel="night", shelter=shelter)
    foraged = c.forage("A", "food", "abundant", rolls=[20, 1])
    assert "at disadvantage from the dark" in str(foraged) and c.food == 28
    c.end_day()
    assert 20 - c.water == gallons * 2


def test_a_ground_sets_conditions_which_can_then_be_changed(c, s):
    walker(c)
    picked = c.set_conditions(ground="rocky badlands", forage_water="abundant")

    def land():
        today = c.world.groups[0].conditions
        return today.ground, today.terrain, today.forage_food, today.forage_water

    assert land() == ("Rocky badlands", "difficult", "limited", "abundant")
    c.amend(picked, ground="salt flats")
    assert land() == ("Salt flats", "normal", "none", "abundant")
    s.set_conditions(ground="boulder fields")
    assert s.world.groups[0].conditions.terrain == "hills"


def test_legs_take_grounds_but_not_what_lasts_a_day(c):
    walker(c)
    c.start_route("Way", legs=[{"miles": 12, "ground": "road"}, {"miles": 60, "ground": "forest"}])
    c.end_day()
    assert (c.miles, c.world.groups[0].conditions.ground) == (18, "Forest")
    with refused(c, "There is no “weather”"):
        c.save_route("Wet", [{"miles": 5, "weather": "rain"}])


@pytest.mark.parametrize(("pace", "needed"), [("slow", 5), ("normal", 10), ("fast", 15)])
def test_the_guides_check_goes_by_pace(c, pace, needed):
    walker(c)
    c.set_conditions(ground="salt flats", guide="A", pace=pace)
    c.end_day(way_rolls={"A": [needed - 1]})
    assert c.miles == 0
    c.end_day(way_rolls={"A": [needed]})
    assert c.miles > 0


def test_no_check_is_made_on_a_road_or_halted_or_with_no_guide(c):
    walker(c)
    assert "way_check" not in kinds(c.end_day(ground="forest"))
    assert "way_check" not in kinds(c.end_day(guide="A", pace="halted"))
    assert "way_check" not in kinds(c.end_day(ground="road", pace="normal"))


def test_the_best_person_leads_when_the_guide_cannot(c):
    for name, survival in zip("ABC", (9, 1, 4), strict=True):
        walker(c, name, survival=survival)
    c.set_conditions(guide="A", ground="forest")
    c.kill("A")
    assert fact(c.end_day(), "way_check").data["name"] == "C"


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_players_see_the_miles_that_they_believe(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=1))
    c.start_route("Way", legs=[{"miles": 5, "oasis": True}, {"miles": 95}])
    start, player = c.miles, Actor("player", c.world.members[0].id)
    told = facts_for(c.end_day(lost=True).facts, player)
    walked = Fraction(told[0].data["miles"] if rules == "saga" else 24)
    seen = view(c.world, player, c.repo.rules).groups[0]
    assert (c.miles, seen.miles, seen.astray, seen.lost) == (start, start + walked, 0, None)
    assert not {"strayed", "lost_said", "oasis_reached"} & {each.kind for each in told}
    assert "behind where it thought" in str(c.end_day())
    assert view(c.world, player, c.repo.rules).groups[0].miles == c.miles == start + walked


def test_a_person_takes_over_from_a_guide_that_is_sold(c):
    walker(c)
    c.add_member("Dust", race="kank")
    c.set_conditions(guide="Dust")
    c.sell("Dust")
    assert c.world.groups[0].conditions.guide == c.party["A"].id


def test_a_saga_guide_plays_the_top_card_in_secret(s, closing):
    s.add_member("A", perception=5, water=4)
    s = closing(stacked(s, "2 of swords, 1 of orbs, 2 of helms", A="9 of moons"))
    hand = s.party["A"].hand
    lost = s.end_day(guide="A")
    assert s.miles == 0 and "way_check" not in [
        f.kind for f in facts_for(lost.facts, Actor("screen"))
    ]
    assert "5 + 1 + 2 = 8 against 8" in str(s.end_day())
    assert (s.miles, s.party["A"].hand, s.world.last_action) == (15, hand, None)


def on_route(c, *legs):
    c.start_route("Way", legs=[{"miles": miles, "ground": ground} for miles, ground in legs])


@pytest.mark.parametrize(
    ("legs", "miles"),
    [([(2, "road"), (90, "mountains")], 13), ([(1, "mountains"), (90, "sandy wastes")], 23)],
)
def test_a_ranger_is_spared_only_the_legs_on_favoured_ground(c, legs, miles):
    walker(c, features=["Natural Explorer"])
    on_route(c, *legs)
    odds = c.forecast(
        legs=[
            {"miles": legs[0][0], "ground": legs[0][1]},
            {"miles": miles - legs[0][0] + 0.5, "ground": legs[1][1]},
        ],
        runs=10,
    )
    c.end_day()
    assert (c.miles, odds.arrival_day) == (miles, 2)


@pytest.mark.parametrize(("road", "checked"), [(1, True), (23, False)])
@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_way_is_found_where_most_of_the_day_is_spent(c, s, rules, road, checked):
    c = c if rules == "5e" else s
    c.add_member("A", water=3)
    c.add_source("Inn", daily=True)
    c.set_conditions(guide="A")
    on_route(c, (road, "road"), (24 - road, "salt flats"))
    assert bool(c.forecast(runs=2_000).setbacks()) == checked
    assert ("way_check" in kinds(c.end_day())) == checked


@pytest.mark.parametrize("then", ["route", "town"])
def test_a_new_route_or_a_town_gives_a_lost_group_its_bearings(c, then):
    walker(c)
    c.end_day(lost=True)
    told = c.start_route("Tyr to Urik") if then == "route" else c.pass_days(1, town=True)
    assert fact(told, "way_found").data["miles"] == "24"
    assert "way_found" not in kinds(c.end_day())


def test_real_dice_for_someone_who_does_not_lead_are_said_to_be_spare(c):
    walker(c)
    walker(c, "B")
    assert "spare_dice" in kinds(c.end_day(guide="A", way_rolls={"B": [1]}))


def test_a_saga_guide_can_turn_a_real_card(s):
    s.add_member("A", water=9, perception=5)
    s.use_own_deck()
    s.set_conditions(guide="A", ground="sandy wastes")
    pile = s.world.pile
    check = fact(s.end_day(way_cards={"A": ["1 of swords"]}), "way_check")
    assert (check.data["total"], s.miles, s.world.pile) == (6, 0, pile)


@pytest.mark.parametrize(("weather", "days"), [("Hot", "5"), ("Mild", "5.5"), ("Scorching", "4.5")])
def test_the_days_of_water_count_the_weather_for_today_only(c, weather, days):
    walker(c, water=10)
    c.set_conditions(hot=True, weather=weather)
    assert stocks(c.world, c.repo.rules, c.world.main_group.id)[0].days_shown == days


def test_a_row_of_weather_keeps_its_text_and_players_learn_no_dc(c):
    walker(c)
    c.define("table", "Sky", die=2, rows=[{"roll": "1-2", "weather": "Sandstorm", "text": "Tembo"}])
    for told in (c.roll_table("Sky"), c.end_day(weather_table="Sky")):
        seen = repr(facts_for(told.facts, Actor("screen")))
        assert "Tembo" in str(told) and "DC 15" in str(told)
        assert "Tembo" not in seen and "DC 15" not in seen


def test_changing_a_ground_changes_it_for_those_who_are_on_it(c):
    walker(c)
    c.define("ground", "Silt")
    on_route(c, (12, "Silt"), (90, "Silt"))
    c.set_conditions(forage_food="abundant")
    c.define("ground", "Silt", sets={"terrain": "difficult", "forage_food": "limited"})
    assert c.world.main_group.conditions.forage_food == "abundant"
    c.pass_days(2)
    assert c.miles == 24


def test_the_odds_name_a_ground_that_costs_lives(c):
    walker(c)
    c.add_source("Inn", daily=True)
    c.define("ground", "Silt", effects=[{"effect": "hazard", "dc": 15, "exhaustion": 3}])
    (costliest,) = c.forecast(miles=96, ground="Silt", runs=500).setbacks()
    assert (costliest.name, costliest.arrive > 0.5) == ("Silt", True)
