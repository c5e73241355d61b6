"""The odds with weather and wrong turnings, and what each of them costs."""

import pytest

import athas_widgets as aw
from tests.parties import walker


def test_a_guide_who_fails_half_the_time_doubles_the_days(c):
    walker(c, survival=4)
    c.add_source("Inn", daily=True)
    odds = c.forecast(miles=120, ground="forest", guide="A", runs=20_000)
    assert sum(day * chance for day, chance in odds.arrival.items()) == pytest.approx(20, abs=0.15)
    (lost,) = odds.setbacks()
    assert (odds.stranded, lost.name, lost.arrive) == (0, "Getting lost", 0)
    assert lost.days == pytest.approx(10, abs=0.3)


def test_the_costliest_comes_first(c):
    c.define("weather", "Ash", effects=[{"effect": "hazard", "exhaustion": 6}])
    rows = [{"roll": 1, "weather": "Ash"}, {"roll": "2-9", "weather": "Dust wind"}]
    c.define("table", "Sky", rows=[*rows, {"roll": "10-20", "weather": "Mild"}])
    walker(c)
    c.add_source("Inn", daily=True)
    odds = c.forecast(miles=96, weather_table="Sky")
    assert [each.name for each in odds.setbacks()] == ["Ash", "Dust wind"]
    assert odds.setbacks()[0].arrive == pytest.approx(1 - odds.all_arrive, abs=0.03)
    assert odds.cause_of_death == "ash" and "Ash costs" in repr(odds)


def test_a_plain_journey_has_none(c):
    walker(c)
    assert c.forecast(miles=48).setbacks() == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_advice_packs_for_storms_and_wrong_turnings(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=1))
    road = {"weather_table": "Tablelands", "guide": "Tchak"}
    plain, advice = (
        c.packing_advice(miles=60, ground="salt flats", aim="alive", **more) for more in ({}, road)
    )
    assert advice.reaches and advice.water > plain.water
    c.provision(**plain.provisions)
    assert c.forecast(miles=60, ground="salt flats", **road).all_arrive < advice.chance - 0.05
