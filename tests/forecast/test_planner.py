"""The planner from Python, and as its page drives it."""

import threading

import ipywidgets
import pytest

import athas_widgets as aw
from athas_widgets.widgets import journey_answer

QUICK = {"runs": 300}


@pytest.fixture
def party(closing):
    return closing(aw.Campaign.demo("5e", seed=7))


def do(planner, name, /, **arguments):
    message = {"kind": "do", "name": name, "args": arguments, "id": f"{name}{arguments}"}
    planner.answer(message)
    return planner.wait()


def test_its_value_is_the_campaigns_own_forecast_and_follows_it(party, closing):
    planner = closing(aw.JourneyPlanner(party, route="Tyr to Gulg", plan=QUICK)).wait()
    assert planner.value.members == party.forecast(miles=130, **QUICK).members
    assert planner.advice.water == party.packing_advice(miles=130, **QUICK).water
    party.add_source("Inn", daily=True)
    assert planner.wait().value.all_survive == 1


def test_miles_links_to_a_stock_control(party, closing):
    planner = closing(aw.JourneyPlanner(party, miles=40, plan=QUICK))
    slider = closing(ipywidgets.FloatSlider(max=500))
    ipywidgets.link((planner, "miles"), (slider, "value"))
    slider.value = 72
    assert planner.wait().value.miles == 72
    do(planner, "choose", route="Tyr to Draj")
    assert slider.value == 220


def test_long_work_is_superseded_and_holds_no_lock(party, closing, monkeypatch):
    begun, forecast, finished = threading.Event(), journey_answer.forecast, []

    def endless_at_first(trip, progress):
        while trip.plan.days == 9:
            begun.set()
            progress(0.5)
        finished.append(trip.plan.days)
        return forecast(trip, progress)

    monkeypatch.setattr(journey_answer, "forecast", endless_at_first)
    planner = closing(aw.JourneyPlanner(party, days=9, plan=QUICK))
    assert begun.wait(30)
    party.note("The game goes on.")
    assert planner.value is None
    assert "<progress" in planner.html
    planner.days = 2
    assert planner.wait().value.members[-1]["day"] == 2
    assert finished == [2]


def test_a_refused_change_leaves_the_plan_as_it_was(party, closing):
    planner = closing(aw.JourneyPlanner(party, plan=QUICK)).wait()
    for name, arguments in (
        ("leg", {"place": 0, "miles": "-3"}),
        ("plan", {"hours": 25}),
        ("days", {"days": "x"}),
    ):
        with pytest.raises(aw.AthasError):
            do(planner, name, **arguments)
    assert (planner.miles, planner.plan, planner.days) == (131, QUICK, None)
    with pytest.raises(aw.AthasError, match="Did you mean pace"):
        aw.JourneyPlanner(party, plan={"pase": "fast"})


def test_saving_and_setting_out(party, closing):
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "leg", place=0, miles="1 1/3", hot="False")
    do(planner, "plan", pace="slow")
    do(planner, "forager", member=party.party["Dust"].id, forages=True)
    assert len(planner.plan["foragers"]) == 6
    do(planner, "save")
    assert party.routes["Tyr to Urik"].legs[0].conditions == {"hot": False}
    do(planner, "choose", route="Tyr to Urik")
    assert '<option value="False" selected>' in planner.html
    do(planner, "set_out")
    today = party.world.groups[0].conditions
    assert (today.pace, today.hot, planner.legs) == ("slow", False, [])
    party.end_day()
    assert planner.wait().route == "Tyr to Urik"


def test_a_forager_may_leave_the_party(party, closing):
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "forager", member=party.party["Sefa"].id, forages=False)
    party.remove_member("Pell")
    assert len(planner.wait().value.survival) == 5


def test_an_empty_party_and_a_folded_planner_work_nothing_out(c, party, closing):
    assert "nobody alive" in closing(aw.JourneyPlanner(c)).html
    folded = closing(aw.JourneyPlanner(party, plan=QUICK, folded=True)).wait()
    assert folded.value is None
    assert do(folded, "fold").value.miles == 131


def test_players_are_sent_nothing(party, closing):
    table = aw.Table.of(party)
    table.actor = type(table.actor)("player", party.party["Pell"].id)
    planner = closing(aw.JourneyPlanner(table)).wait()
    assert (planner.value, planner._specs) == (None, {})
    with pytest.raises(aw.AthasError, match="GM’s"):
        do(planner, "pack")
