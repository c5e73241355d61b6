"""Prepared notes come up where and when they should, and players never learn of them."""

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.engine.prose import lines


@pytest.fixture(params=["5e", "saga"])
def road(request):
    c = aw.Campaign.create(None, request.param, seed=1)
    c.add_member("Sefa")
    c.add_member("Korgan")
    c.add_source("Inn", daily=True)
    c.start_route(start="Tyr", to="Nibenay")
    return c


def texts(notes):
    return [note.text for note in notes]


def test_the_march_stops_for_a_place_and_a_mile_and_the_note_stays_until_dealt_with(road):
    road.prepare("A bribe.", at="Skonz")
    road.prepare("Gith.", in_miles=7)
    road.march()
    assert (road.miles, texts(road.due)) == (7, ["Gith."])
    road.pass_days(9)
    assert (road.whereabouts, texts(road.due)) == ("Skonz", ["A bribe.", "Gith."])
    road.end_day()
    road.deal_with("Gith.")
    assert texts(road.due) == ["A bribe."]
    road.deal_with(road.due[0])
    road.undo()
    assert texts(road.due) == ["A bribe."]


def test_end_day_ends_the_day_and_what_it_passed_is_due(road):
    road.prepare("Gith.", in_miles=7)
    assert "Gith." in str(road.end_day())
    assert (road.day, texts(road.due)) == (2, ["Gith."]) and road.miles > 7


def test_a_day_or_a_date_stops_pass_days_that_morning(road):
    road.prepare("The moons meet.", date=road.world.calendar.on(6).short)
    road.prepare("A fever.", day=3)
    assert "a prepared note came up" in str(road.pass_days(30, town=True))
    assert (road.day, texts(road.due)) == (3, ["A fever."])
    road.pass_days(30, stay=True)
    assert (road.day, len(road.due)) == (6, 2)
    with pytest.raises(aw.AthasError, match="Day 2 is past"):
        road.prepare("Late.", day=2)
    with pytest.raises(aw.AthasError, match="only one"):
        road.prepare("Both.", day=9, at="Urik")


def test_what_waits_is_in_the_order_that_the_road_will_bring_it(road):
    road.prepare("elsewhere", at="Urik")
    road.prepare("far", at="Nibenay")
    road.prepare("tomorrow", day=2)
    road.prepare("near", in_miles=3)
    road.prepare("in a month", day=30)
    assert texts(road.prepared) == ["near", "tomorrow", "far", "in a month", "elsewhere"]
    road.edit_prepared("far", in_miles=1, text="nearest")
    assert texts(road.prepared)[0] == "nearest"


def test_one_press_plays_what_it_carries_once_for_the_group_that_met_it(road):
    road.split(["Korgan"], "Scouts")
    road.prepare("Wind.", in_miles=2, group="Scouts", weather="Dust wind", hazard="Split skins")
    road.march(group="Party", miles=5)
    assert not road.due
    road.march(group="Scouts")
    assert "Split skins, for Korgan" in str(road.play_prepared("Wind."))
    assert [g.weather and g.weather.name for g in road.world.groups] == [None, "Dust wind"]
    with pytest.raises(aw.AthasError, match="nothing left"):
        road.play_prepared("Wind.")
    assert texts(road.due) == ["Wind."]


def test_a_note_outlasts_its_group_its_place_and_its_articles_name(road):
    road.split(["Korgan"], "Scouts")
    road.define("hazard", "Gust", effects=[{"effect": "miles", "times": 0.5}])
    road.prepare("Wind.", in_miles=2, group="Scouts", hazard="Gust")
    road.prepare("A bribe.", at="Urik")
    road.rejoin("Scouts")
    road.rename_article("hazard", "Gust", "Squall")
    road.remove_place("Urik")
    road.march()
    assert [(n.text, n.hazard) for n in road.due] == [("Wind.", "Squall"), ("A bribe.", "")]


def test_amending_an_earlier_entry_keeps_a_notes_day(road):
    first = road.note("Sand.")
    road.prepare("A fever.", day=3)
    road.amend(first, text="More sand.")
    assert road.prepared[0].day == 3


def test_a_places_own_note_comes_up_on_arrival(road):
    road.edit_place("Skonz", note="The well-keeper lies.")
    road.march(hours=8), road.end_day()
    told = " ".join(map(str, road.journal[-2:])) + str(road.march(to="Skonz"))
    assert "At Skonz: The well-keeper lies." in told


def test_players_see_none_of_it_and_forecasts_do_not_play_it(road):
    plain = road.fork()
    road.prepare("SECRET", day=3, weather="Sandstorm")
    road.prepare("SECRET too", at="Nibenay", hazard="Rock slide")
    assert repr(road.forecast(runs=200)) == repr(plain.forecast(runs=200))
    road.pass_days(5), plain.pass_days(2)
    road.deal_with("SECRET")

    def seen(c):
        screen, rules = Actor("screen"), c.repo.rules
        told = [x.text for e in c.journal for x in lines(facts_for(e.facts, screen), rules)]
        return view(c.world, screen, rules), told

    assert seen(road) == seen(plain)
