"""What a forecast takes, reports and refuses."""

import tracemalloc

import altair as alt
import pytest

import athas_widgets as aw


@pytest.fixture
def party(closing):
    return closing(aw.Campaign.demo("5e", seed=7))


def test_it_is_seeded_and_leaves_the_campaign_alone(party):
    before, entries = party.world, len(party.journal)
    once, again, other = (party.forecast(miles=150, pace="slow", seed=n) for n in (1, 1, 2))
    party.packing_advice(miles=50, runs=500)
    assert (once.members, once.supplies) == (again.members, again.supplies)
    assert once.members != other.members
    assert (party.world, len(party.journal)) == (before, entries)


def test_the_order_of_the_pile_is_not_seen(s):
    s.add_member("Sefa", endurance=2)
    assert 0.2 < s.forecast(days=1).all_survive < 0.4


def test_the_margin_covers_the_truth_about_95_times_in_100(s):
    s.add_member("Sefa", endurance=2, hand_size=0)
    forecasts = [s.forecast(days=1, runs=400, seed=seed) for seed in range(200)]
    covered = sum(abs(odds.all_arrive - 24 / 82) <= odds.margin for odds in forecasts)
    assert 182 <= covered < 200
    assert s.forecast(days=1).margin < 0.01


def test_a_day_takes_the_leg_that_it_starts_on_and_the_last_is_reckoned_in_full(c):
    c.add_member("Korgan", strength=30, water=12, food=12)
    legs = [{"miles": 25}, {"miles": 1, "hot": False}, {"miles": 35, "terrain": "difficult"}]
    odds = c.forecast(legs=legs, runs=3)
    assert (odds.arrival, odds.arrival_day) == ({4: 1}, 4)
    assert [row["mean"] for row in odds.supplies if row["supply"] == "water"] == [12, 10, 8, 6, 4]


def test_an_oasis_refills_the_containers(c):
    c.add_member("Korgan", water=3, food=12)
    odds = c.forecast(legs=[{"miles": 40, "oasis": True}, {"miles": 30}], runs=3)
    assert [row["mean"] for row in odds.supplies if row["supply"] == "water"] == [3, 1, 3, 1]


@pytest.mark.parametrize(("plan", "days"), [({"pace": "halted"}, 10), ({"hours": 1}, 365)])
def test_the_stranded_survive_but_do_not_arrive(c, plan, days):
    c.add_member("Korgan")
    c.add_source("Inn", daily=True)
    odds = c.forecast(miles=2000, runs=3, **plan)
    assert (odds.all_survive, odds.all_arrive, odds.stranded) == (1, 0, 1)
    assert (odds.members[-1]["day"], odds.arrival_day) == (days, None)


def test_only_those_chosen_forage_and_a_halted_party_does(c):
    for name, bonus in (("Sefa", 30), ("Pell", -30)):
        c.add_member(name, survival=bonus, wisdom=20)
    plan = {"days": 12, "abundance": "abundant", "runs": 50}
    assert c.forecast(**plan, pace="halted").all_survive == 1
    assert c.forecast(**plan, foragers=["Pell"]).all_survive == 0


def test_a_party_that_has_foraged_today_hurries_from_tomorrow(c):
    c.add_member("Sefa", strength=20, water=8, food=8)
    assert c.forecast(miles=60, pace="fast", runs=1).arrival_day == 2
    c.forage("Sefa", "food", "limited")
    assert c.forecast(miles=60, pace="fast", runs=1).arrival_day == 3
    assert c.forecast(miles=54, pace="fast", runs=1).arrival_day == 2


def test_only_the_group_named_goes(party):
    party.split(["Sefa"], "Scouts")
    assert list(party.forecast(days=2, group="Scouts").survival) == ["Sefa"]
    assert "Sefa" not in party.forecast(days=2).survival


def test_amounts_with_no_common_unit_still_make_whole_and_half_rations(c):
    for name, need in (("A", "1/999983"), ("B", "500000/999979"), ("C", "1/3")):
        c.add_member(name, water_need=need, con_save=30, water=9, food=20)
    for ration in ("full", "half"):
        odds = c.forecast(days=4, water_ration=ration, runs=3)
        assert {row["exhaustion"] for row in odds.members} == {0}


def test_memory_does_not_grow_with_the_runs(party):
    def peak(runs):
        tracemalloc.start()
        party.forecast(days=3, runs=runs)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(570_000) < 1.2 * peak(114_000)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({}, "Say how far"),
        ({"days": 1001}, "from 1 to 1,000"),
        ({"days": 3, "miles": 4}, "either days or miles"),
        ({"miles": 0}, "more than 0"),
        ({"miles": float("nan")}, "must be a number"),
        ({"days": 3, "runs": 0}, "Runs must be"),
        ({"days": 1000, "runs": 1_000_000}, "Use fewer runs"),
        ({"days": 3, "pase": "fast"}, "Did you mean pace"),
        ({"days": 3, "armor_scenes": 1}, "takes no"),
        ({"days": 3, "foragers": ["Korgon"]}, "Did you mean Korgan"),
        ({"route": "Tyr to Uric"}, "Did you mean Tyr to Urik"),
        ({"legs": []}, "from 1 to 30"),
        ({"legs": [5]}, "must be a list such as"),
        ({"legs": [{"miles": 3}, {}]}, "Leg 2: Miles is needed"),
        ({"legs": [{"miles": 3, "terrain": "bog"}]}, "Leg 1: Terrain must be one of"),
        ({"legs": [{"miles": 3, "sand": 1}]}, "no “sand”"),
    ],
)
def test_refusals_name_the_cause(party, plan, cause):
    party.leave_route()
    with pytest.raises(aw.AthasError, match=cause):
        party.forecast(**plan)


def test_nobody_to_forecast_for(c):
    with pytest.raises(aw.AthasError, match="nobody alive"):
        c.forecast(days=1)


def test_charts_are_altair_with_tooltips(party):
    odds = party.forecast(miles=131, runs=200)
    charts = [*map(odds.chart, ("survival", "water", "food", "health", "arrival")), party.chart()]
    for chart in charts:
        assert isinstance(chart, alt.Chart)
        assert chart.to_dict()["encoding"]["tooltip"]
    assert "Korgan" in odds.chart()._repr_mimebundle_()[0]["image/svg+xml"]
    with pytest.raises(aw.AthasError, match="Choose from survival, water"):
        odds.chart("luck")


def test_the_history_follows_undo_and_amendment(party, closing):
    party.leave_route()
    trends = closing(aw.Trends(party))
    assert [row["day"] for row in trends.value["water"]] == [1, 2, 3]
    ended = party.end_day(water_ration="none")
    assert trends.value["water"][-1] == {"day": 4, "water": float(party.water)}
    assert {"day": 4, "member": "Pell", "exhaustion": 3} in trends.value["health"]
    party.amend(ended, water_ration="full")
    assert trends.value["health"] == party.history("health")
    assert {"day": 4, "member": "Pell", "exhaustion": 0} in trends.value["health"]
    party.undo()
    party.undo()
    assert len(trends.value["food"]) == 3
