"""A day's hours: marching some of them, halting, camping, and staying at a place."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.engine.prose import lines
from tests.parties import kinds, refused, walker, way_left

SCREEN = Actor("screen")


@pytest.fixture
def party(c):
    walker(c)
    return c


@pytest.fixture
def by_a_ruin(party):
    party.add_place("Ruin", 0, 8, kind="ruin")
    party.start_route(start="Tyr", via=["Ruin"], to=(0, 90))
    return party


def as_players_read(c, outcome):
    return " ".join(line.text for line in lines(facts_for(outcome.facts, SCREEN), c.repo.rules))


def test_end_day_marches_what_is_left(party):
    assert str(party.march(hours=3)) == "Party marches 9 miles in 3 hours, and halts."
    assert party.miles == 9
    assert "covers 24 miles in 8 hours" in str(party.end_day())
    assert party.miles == 24


def test_a_saga_day_has_eight_hours(s):
    s.add_member("A", water=9)
    s.march(hours=2)
    assert s.miles == Fraction(15, 4)
    s.end_day()
    assert s.miles == 15


@pytest.mark.parametrize("hours", [0, 1, 2, 5])
def test_a_halt_changes_no_miles_over_mixed_ground(party, hours):
    party.start_route(legs=[{"miles": 6}, {"miles": 50, "terrain": "difficult"}])
    if hours:
        party.march(hours=hours)
    party.end_day()
    assert party.miles == 15


def test_miles_marched_stay_marched_when_a_walker_falls(party):
    party.march(hours=2)
    party.damage("A", 8)
    assert "A comes round" in str(party.end_day())
    assert (party.miles, party.party["A"].hp) == (6, 1)


def test_a_forced_march_counts_the_whole_days_hours(party):
    party.set_conditions(hours=10)
    party.march(hours=6)
    assert kinds(party.end_day()).count("forced_march") == 2
    assert party.miles == 30


@pytest.mark.parametrize("how", [{"to": "Ruin"}, {}, {"miles": 8}])
def test_camping_at_a_ruin(by_a_ruin, how):
    assert "halts at Ruin" in str(by_a_ruin.march(**how))
    assert str(by_a_ruin.make_camp()) == "Party makes camp at Ruin."
    by_a_ruin.end_day()
    assert (by_a_ruin.miles, by_a_ruin.whereabouts) == (8, "Ruin")
    by_a_ruin.end_day()
    assert by_a_ruin.miles == 32


def test_end_day_passes_a_stop_and_pass_days_halts_there(by_a_ruin):
    assert "Party comes to Ruin." in str(by_a_ruin.end_day())
    assert by_a_ruin.miles == 24
    by_a_ruin.undo()
    assert "No whole day passes: Party came to Ruin." in str(by_a_ruin.pass_days(3))
    assert (by_a_ruin.day, by_a_ruin.whereabouts) == (1, "Ruin")
    by_a_ruin.pass_days(2)
    assert (by_a_ruin.day, by_a_ruin.miles) == (3, 48)


def test_a_halt_is_amended_like_anything_else(party):
    halt = party.march(hours=3)
    party.leave_pile("A", "Cache", water=1)
    party.end_day()
    party.amend(halt, hours=5)
    assert (party.miles, party.world.stores[0].position.beyond) == (24, 15)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"hours": 9}, "only 8 hours, or 24 miles, left today"),
        ({"hours": 0}, "more than 0"),
        ({"hours": 1, "miles": 3}, "not both"),
        ({"to": "Urik"}, "not on Party’s way"),
    ],
)
def test_a_march_that_cannot_be_made_is_refused(by_a_ruin, asked, cause):
    with refused(by_a_ruin, cause):
        by_a_ruin.march(**asked)


def test_a_group_stays_where_it_arrives_and_drinks_there(party):
    party.start_route(start="Shazlim", to="Silver Spring")
    party.pass_days(9)
    party.lose("A", water=party.water)
    for _ in range(3):
        assert "stays at Silver Spring" in str(party.end_day())
    assert (party.miles, party.party["A"].exhaustion, party.water) == (40, 0, 20)
    with refused(party, "nowhere to go"):
        party.march(hours=1)
    party.start_route(to="Urik")
    party.end_day()
    assert party.water == 18


def test_staying_on_a_route_and_a_well_that_is_left_behind(party):
    party.start_route(legs=[{"miles": 99}], pace="halted")
    party.add_source("Well", daily=True)
    party.set_conditions(pace="normal")
    assert "3 days pass in camp" in str(party.pass_days(3, stay=True))
    assert (party.miles, party.water) == (0, 20)
    assert party.forecast(runs=5).supplies[1]["mean"] == 18
    party.end_day()
    assert (party.water, party.world.sources) == (18, ())


def test_a_well_marked_dry_stays_dry_until_the_gm_says(party):
    party.start_route(start="Abalath", to="Silver Spring")
    party.march()
    party.edit_place("Silver Spring", water=False)
    party.end_day()
    assert party.water == 18
    party.start_route(to="Abalath")
    party.march(miles=10)
    party.start_route(to="Silver Spring")
    assert (way_left(party).miles, way_left(party).oases()) == (10, [])
    assert party.forecast(runs=5).supplies[1]["mean"] == 16
    party.edit_place("Silver Spring", water=True)
    party.end_day()
    assert (party.water, party.whereabouts) == (20, "Silver Spring")


def test_a_well_can_be_drunk_from_at_a_halt(party):
    party.start_route(start="Abalath", to="Urik")
    party.march(to="Silver Spring")
    party.consume("A", water=2)
    assert (party.water, party.world.sources) == (20, ())


def test_filling_stops_at_capacity(c):
    c.add_member("A", strength=10)
    c.add_container("A", "barrel")
    c.place_group("Silver Spring")
    c.end_day()
    assert (c.water, c.party["A"].carried_lb) == (3, 100)


def test_a_toll_stays_on_offer_until_it_is_paid_or_waived(party):
    party.add_supplies("A", coins=50)
    party.start_route(start="Abalath", to="Urik")
    party.pass_days(2)
    assert (party.coins, party.world.groups[0].tolls) == (50, {"silver-spring": 10})
    party.pay_toll("Silver Spring", waive=True)
    party.undo()
    party.pay_toll("Silver Spring")
    with refused(party, "owes nothing"):
        party.pay_toll("Silver Spring")
    assert party.coins == 40


def test_a_toll_paid_before_the_day_ends_is_not_asked_again(party):
    party.add_supplies("A", coins=50)
    party.start_route(start="Abalath", to="Urik")
    party.pay_toll("Silver Spring")
    party.end_day()
    assert (party.coins, party.world.groups[0].tolls) == (40, {})


def test_a_heading_goes_by_what_lies_in_its_way_and_stops_at_the_sea(party):
    party.place_group("Tyr")
    party.start_route(heading="North")
    party.end_day()
    party.start_route(heading="east")
    party.add_place("Seep", 10, 24, kind="water", hidden=True)
    halt = party.march()
    assert party.whereabouts == "Seep" and "Seep" not in as_players_read(party, halt)
    party.add_source("Inn", daily=True)
    party.pass_days(30)
    assert party.world.groups[0].journey is None and 190 < party.miles - 24 < 230
    with refused(party, "no farther east"):
        party.start_route(heading="east")


def test_a_cache_stays_where_the_scouts_left_it(party):
    walker(party, "B")
    party.split("B")
    party.set_conditions(group="Party", pace="halted")
    party.pass_days(2)
    party.leave_pile("B", "Cache", water=1)
    assert "Cache is left behind" in str(party.rejoin("Scouts"))
    assert "fetched from 48 miles away" in str(party.pick_up("Cache"))


def test_ground_holds_only_while_the_group_is_on_it(party):
    party.set_conditions(ground="scrub plains", guide="A", forage_food="abundant")
    party.set_road("Kled", "Urik", 60)
    party.start_route(start=(23, 9), to="Urik", via=["Kled"])
    today = party.world.groups[0].conditions
    assert (today.forage_water, today.forage_food) == ("limited", "abundant")
    party.end_day(lost=False)
    today = party.world.groups[0].conditions
    assert (today.ground, today.forage_water, today.forage_food) == ("", "none", "none")
    assert "way_check" not in kinds(party.end_day())


def test_overrides_outlast_a_change_to_the_ground(party):
    party.define("ground", "Ash", sets={"terrain": "difficult", "forage_food": "limited"})
    party.set_conditions(ground="Ash")
    party.set_conditions(forage_food="limited")
    party.define("ground", "Ash", sets={"terrain": "normal", "forage_food": "none"})
    today = party.world.groups[0].conditions
    assert (today.terrain, today.forage_food) == ("normal", "limited")


def test_todays_weather_takes_the_place_of_the_standing_heat(party):
    party.end_day(hot=False, weather="Hot")
    party.end_day()
    assert party.water == 20 - 2 - 1


def test_a_spell_is_defined_once(party):
    party.add_source("Create Water", daily=True)
    party.define(
        "feature", "Create Water", effects=[{"effect": "source", "of": "water", "amount": 2}]
    )
    party.add_source("create water")
    assert [source.water for source in party.world.sources] == [2, 2]


def test_a_lost_group_learns_it_when_it_believes_that_it_has_arrived(party):
    party.add_place("Seep", 0, 40, kind="water", hidden=True)
    assert "40" not in as_players_read(party, party.start_route(start="Tyr", to="Seep"))
    assert "way_found" not in kinds(party.end_day(lost=True))
    seen = view(party.world, SCREEN, party.repo.rules)
    assert [stage.to for stage in seen.course("#0").legs] == [""]
    assert "40 miles behind" in str(party.end_day(lost=True))
    assert (party.world.groups[0].astray, party.whereabouts) == (0, "Tyr")


def test_days_in_town_tell_their_price_first(closing):
    c = closing(aw.Campaign.demo("5e", seed=1))
    c.place_group("Urik")
    camp = closing(aw.Camp(c))
    camp.do_show(tool="pass")
    coins, days = c.coins, closing(c.fork()).pass_days(1, town=True, lodging="Poor inn")
    price = days.facts[-1].data["bills"][0][1]
    assert f"{price} cp today" in camp.html
    c.pass_days(1, town=True, lodging="Poor inn")
    assert camp.told(c.repo.head.entry)[0].text.startswith(
        f"1 day passes at Urik. Party pays {price}"
    )
    assert c.coins == coins - Fraction(price)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_ready_parties_have_a_choice_on_their_first_morning(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=1))
    assert 0.05 < c.forecast().all_arrive < 0.95
    if rules == "5e":
        c.start_route(to="Urik")
    else:
        c.set_conditions(travel="night")
    assert c.forecast().all_arrive > 0.99


def test_a_halt_and_its_day_tell_the_place_once_and_the_same_hours(c):
    walker(c)
    c.add_place("Tower", 8, 0, kind="ruin")
    c.start_route(start="Tyr", to="Urik", via=["Tower"])
    assert str(c.march()) == "Party marches 8 miles in 2⅔ hours, and halts at Tower."
    c.make_camp()
    assert "covers 8 miles in 2⅔ hours" in str(c.end_day())


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_only_the_gm_is_told_the_name_of_a_hidden_well_where_they_stay(rules, closing):
    c = closing(aw.Campaign.create(None, rules, seed=1))
    c.add_member("A")
    c.add_place("Last Well", 20, 24, kind="water", hidden=True)
    c.place_group("Last Well")
    day = c.end_day()
    assert "stays at Last Well" in str(day) and "what Last Well gives" in str(day)
    assert "Last Well" not in repr(facts_for(day.facts, Actor("screen")))
