"""Routes between places, where a group is, and changing the map."""

from itertools import combinations

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.rules.atlas.lines import crosses_sea
from athas_widgets.rules.atlas.whereabouts import whereabouts
from tests.parties import refused, walker, way_left

FROM_TYR = {"Gulg": 130, "Urik": 131, "Raam": 163, "Balic": 163, "Nibenay": 157, "Draj": 220}


@pytest.fixture
def out(c):
    walker(c)
    c.add_source("Inn", daily=True)
    c.start_route(start="Tyr", to="Urik")
    return c


def as_seen(c):
    return view(c.world, Actor("screen"), c.repo.rules)


@pytest.mark.parametrize(("city", "miles"), FROM_TYR.items())
def test_the_roads_give_the_six_distances_from_tyr(c, city, miles):
    assert c.find_route("Tyr", city).miles == c.routes[f"Tyr to {city}"].miles == miles
    assert c.find_route(city, "Tyr").miles == miles


def test_a_route_has_its_stops_as_legs_and_water_where_there_is_some(c):
    c.edit_place("Abalath", water=False)
    route = c.find_route("Urik", "Altaruk")
    assert [(leg.name, leg.miles, leg.oasis) for leg in route.legs] == [
        ("To Silver Spring", 63, True),
        ("To Abalath", 20, False),
        ("To Altaruk", 27, True),
    ]


def test_by_way_of_places_or_across_open_ground(c):
    assert c.find_route("Tyr", "Urik", via=["Altaruk"]).miles == 26 + 31 + 27 + 20 + 63
    assert c.find_route("Tyr", (30, 40), by="country").miles == 50
    assert c.find_route("Tyr", "Kled").legs[0].name == "Across to Kled"


def test_a_forecast_by_places_is_that_of_their_route(c):
    walker(c, water=4)
    by_name = c.forecast(start="Tyr", to="Urik", runs=300)
    assert by_name.members == c.forecast(route=c.find_route("Tyr", "Urik"), runs=300).members
    assert by_name.miles == 131


def test_the_safest_route_is_the_longer_one_with_water(c):
    c.reset_map(empty=True)
    for name, x, y in (("Home", 0, 0), ("Away", 140, 0), ("One", 45, 20), ("Two", 95, 20)):
        c.add_place(name, x, y, kind="village")
    for ends in (("Home", "Away"), ("Home", "One"), ("One", "Two"), ("Two", "Away")):
        c.set_road(*ends, 140 if ends == ("Home", "Away") else 48)
    walker(c, water=4)
    assert c.find_route("Home", "Away").miles == 140
    assert c.find_route("Home", "Away", by="safest").miles == 144
    c.add_source("Well", daily=True)
    assert c.find_route("Home", "Away", by="safest").miles == 140


def test_whereabouts_follow_the_route_to_its_end(out):
    seen = [out.whereabouts]
    while out.world.main_group.journey:
        out.end_day()
        seen.append(out.whereabouts)
    assert seen == [
        *("Tyr", "2 miles to Skonz", "20 miles to Silver Spring", "59 miles to Urik"),
        *("35 miles to Urik", "11 miles to Urik", "Urik"),
    ]
    assert out.world.main_group.trail == ("tyr", "skonz", "silver-spring", "urik")
    assert out.forecast(to="Raam", runs=100).miles == 73


def test_a_group_that_leaves_its_route_is_placed_no_better_than_is_known(c):
    walker(c)
    assert c.whereabouts == ""
    with refused(c, "not on the map"):
        c.start_route(to="Urik")
    c.place_group("Fort Skonz")
    c.start_route(legs=[{"miles": 30}])
    c.end_day()
    assert c.whereabouts == "24 miles out of Skonz"
    with refused(c, "24 miles off the map"):
        c.start_route(to="Urik")


def test_the_dead_and_caches_stay_where_they_were_left(out):
    walker(out, "B")
    out.end_day()
    there = out.world.main_group.position
    out.kill("B")
    out.leave_pile("A", "Cache", water=1)
    out.end_day()
    assert out.world.members[1].position == out.world.stores[0].position == there
    assert there.miles_from(out.world.main_group.position, out.world.atlas) > 15


def test_lost_players_see_where_they_think_they_are(out):
    out.end_day(lost=True)
    seen = as_seen(out)
    assert (out.whereabouts, whereabouts(seen, seen.main_group)) == ("Tyr", "2 miles to Skonz")


def test_players_are_sent_no_hidden_place_or_road(out, closing):
    out.add_place("Veiled cave", 10, 10, hidden=True, note="The Alliance")
    out.set_road("Tyr", "Veiled cave")
    out.set_road("Tyr", "Kled", hidden=True)
    out.start_route(to="Veiled cave")
    out.end_day()
    seen = as_seen(out)
    assert "Veiled" not in repr(seen)
    assert "Alliance" not in repr(seen)
    assert len(seen.atlas.roads) == len(out.world.atlas.roads) - 2
    assert out.whereabouts == "Veiled cave"


def test_renaming_moving_and_removing_a_place_keep_a_journey_going(out):
    out.end_day()
    out.edit_place("Skonz", name="Black Fort", x=30)
    assert out.whereabouts == "2 miles to Black Fort"
    out.remove_place("Black Fort")
    # Its roads went with it, so the way on is over open ground.
    left = way_left(out)
    assert (out.whereabouts, left.legs[1].road) == ("47 miles to Silver Spring", None)
    out.reset_map(empty=True)
    assert (out.whereabouts, out.places, out.routes) == ("", {}, {})
    out.pass_days(9)
    assert out.miles == 24 + left.miles


@pytest.mark.parametrize(
    ("command", "given", "cause"),
    [
        ("add_place", {"name": "tyr", "x": 1, "y": 1}, "is taken"),
        ("add_place", {"name": "Far", "x": 9999, "y": 1}, "5,000"),
        ("place_group", {"place": "Uric"}, "Did you mean Urik"),
        ("set_road", {"start": "Tyr", "to": "Tyr"}, "two different ends"),
        ("remove_road", {"start": "Tyr", "to": "Urik"}, "No road"),
        ("start_route", {"start": "Tyr", "to": "Tyr"}, "to itself"),
        ("start_route", {"start": "Tyr"}, "where it goes"),
    ],
)
def test_refusals_name_the_cause(out, command, given, cause):
    with refused(out, cause):
        getattr(out, command)(**given)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_ready_parties_are_on_their_way(rules, closing):
    assert " miles to " in closing(aw.Campaign.demo(rules)).whereabouts


def test_what_a_lost_group_leaves_is_where_its_players_think(out):
    walker(out, "B")
    out.end_day(lost=True)
    first = as_seen(out).main_group.position
    out.leave_pile("A", "Cache", water=1)
    out.end_day(lost=True)
    out.kill("B")
    seen = as_seen(out)
    assert (seen.stores[0].position, seen.members[1].position) == (first, seen.main_group.position)
    assert "finds its way again" in str(out.leave_route())
    assert as_seen(out).stores[0].position.place(out.world.atlas).name == "Tyr"


def test_a_route_does_not_name_a_place_that_is_hidden_later(out):
    out.edit_place("Urik", hidden=True)
    assert "Urik" not in repr(as_seen(out))
    for route in ({"route": "Tyr to Urik"}, {"route": "Run to Urik", "legs": [{"miles": 9}]}):
        told = out.start_route(**route)
        assert "Urik" in str(told)
        assert "Urik" not in repr((facts_for(told.facts, Actor("screen")), as_seen(out)))


def test_setting_out_from_elsewhere_says_that_the_group_is_moved(out):
    assert "is now at Raam" in str(out.start_route(start="Raam", to="Draj"))


def test_players_see_their_way_without_what_is_hidden(out):
    def way():
        seen = as_seen(out)
        return [stage.to for stage in seen.course(seen.main_group.id).legs]

    assert way() == ["skonz", "silver-spring", "urik"]
    out.edit_place("Silver Spring", hidden=True)
    assert way() == ["urik"]
    out.edit_place("Urik", hidden=True)
    assert way() == ["skonz", ""]


def test_no_way_crosses_the_sea_of_silt(c):
    atlas = c.world.atlas
    for start, end in combinations(c.places, 2):
        for by in ("road", "country"):
            for stage in c.find_route(start, end, by=by).legs:
                assert stage.road or not crosses_sea(atlas, stage.origin.spot, stage.to)
    assert crosses_sea(atlas, "bodach", "balic")
    assert len(c.find_route("Bodach", "Balic", by="country").legs) > 1
    with refused(c, "Sea of Silt"):
        c.find_route("Tyr", (300, -100))


def test_the_way_that_a_traveller_would_take_comes_first(c):
    assert c.find_route("Nibenay", "Gulg").miles == 27
    c.remove_road("Nibenay", "Gulg")
    assert [c.find_route("Nibenay", "Gulg", by=by).miles for by in (None, "road")] == [25, 234]
