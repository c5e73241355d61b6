"""The planner from Python, and as its page drives it."""

import re
import threading

import ipywidgets
import pytest

import athas_widgets as aw
from athas_widgets.widgets.planner import answer as journey_answer
from tests.browser.servers import until
from tests.parties import way_left

QUICK = {"runs": 300}


@pytest.fixture
def party(closing):
    campaign = closing(aw.Campaign.demo("5e", seed=7))
    campaign.leave_route()
    return campaign


def do(planner, name, /, **arguments):
    message = {"kind": "do", "name": name, "args": arguments, "id": f"{name}{arguments}"}
    planner.answer(message)
    return planner.wait()


def leg_keys(planner):
    do(planner, "show", details="yes")
    return re.findall(r'<fieldset class="inset row" data-key="([^"]+)"', planner.html)


def test_its_value_is_the_campaigns_own_forecast_and_follows_it(party, closing):
    planner = closing(aw.JourneyPlanner(party, route="Tyr to Gulg", plan=QUICK)).wait()
    assert planner.value.members == party.forecast(start="Tyr", to="Gulg", **QUICK).members
    assert planner.advice.water == party.packing_advice(start="Tyr", to="Gulg", **QUICK).water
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
        ("leg", {"leg": leg_keys(planner)[0], "miles": "-3"}),
        ("plan", {"hours": 25}),
        ("days", {"days": "x"}),
    ):
        with pytest.raises(aw.AthasError):
            do(planner, name, **arguments)
    assert (planner.miles, planner.plan, planner.days) == (51, QUICK, None)
    with pytest.raises(aw.AthasError, match="Did you mean pace"):
        aw.JourneyPlanner(party, plan={"pase": "fast"})


def test_saving_and_setting_out(party, closing):
    planner = closing(aw.JourneyPlanner(party, route="Tyr to Urik", plan=QUICK))
    do(planner, "leg", leg=leg_keys(planner)[0], miles="1 1/3", hot="False")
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
    assert planner.wait().value.miles == way_left(party).miles


def test_a_forager_may_leave_the_party(party, closing):
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "forager", member=party.party["Sefa"].id, forages=False)
    party.remove_member("Pell")
    assert len(planner.wait().value.survival) == 5


def test_an_empty_party_and_a_folded_planner_work_nothing_out(c, party, closing):
    assert "nobody alive" in closing(aw.JourneyPlanner(c)).html
    folded = closing(aw.JourneyPlanner(party, plan=QUICK, folded=True)).wait()
    assert folded.value is None
    assert do(folded, "fold").value.miles == 51


def test_players_are_sent_nothing(party, closing):
    table = aw.Table.of(party)
    table.actor = type(table.actor)("player", party.party["Pell"].id)
    planner = closing(aw.JourneyPlanner(table)).wait()
    assert (planner.value, planner._specs) == (None, {})
    with pytest.raises(aw.AthasError, match="GM’s"):
        do(planner, "pack")


def test_a_changed_plan_and_changed_legs_are_applied_in_one_click(party, closing):
    party.start_route("Way", legs=[{"miles": 50, "oasis": True}, {"miles": 30}])
    party.end_day()
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "leg", leg=leg_keys(planner)[0], oasis=False)
    do(planner, "add_leg")
    promised = do(planner, "plan", pace="slow").value
    do(planner, "apply")
    group, left = party.world.groups[0], way_left(party)
    assert [(leg.miles, leg.oasis) for leg in left.legs] == [(26, 0), (30, 0), (24, 0)]
    assert (group.conditions.pace, group.journey.made + left.miles, planner.legs) == (
        "slow",
        104,
        [],
    )
    assert planner.value.members == promised.members
    assert "Apply the changes" not in planner.html


def test_changed_legs_are_not_applied_to_a_group_that_has_moved_on(party, closing):
    party.start_route("Tyr to Urik")
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "leg", leg=leg_keys(planner)[0], miles=99)
    party.end_day()
    assert planner.wait().value.miles == 107
    assert "has moved on" in planner.html


def test_its_undo_takes_back_only_what_was_done_in_it(party, closing):
    planner = closing(aw.JourneyPlanner(party, legs=[{"miles": 5}, {"miles": 7}], plan=QUICK))
    do(planner, "remove_leg", leg=leg_keys(planner)[0])
    assert "not saved. Undo brings them back" in do(planner, "choose", route="Tyr to Gulg").html
    water = party.water
    do(planner, "pack")
    for place in range(3):
        planner.answer({"kind": "do", "name": "undo", "id": f"undo {place}"})
    assert (planner.legs, party.water) == ([{"miles": 5}, {"miles": 7}], water)
    with pytest.raises(aw.AthasError, match="Nothing has been done in the planner"):
        do(planner, "undo")
    assert party.day == 4


def test_each_group_has_its_own_plan(party, closing):
    party.split("Sefa")
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "group", group="Scouts")
    do(planner, "plan", pace="fast")
    do(planner, "set_out")
    do(planner, "group", group="Party")
    assert ("Sefa" in planner.value.survival, planner.miles) == (False, 51)
    assert "pace" not in planner.plan
    do(planner, "plan", pace="slow")
    planner.answer({"kind": "do", "name": "group", "args": {"group": "Scouts"}, "id": "away"})
    assert "pace" not in planner.plan
    planner.answer({"kind": "do", "name": "group", "args": {"group": "Party"}, "id": "back"})
    assert planner.plan["pace"] == "slow"


def test_its_undo_passes_over_what_the_game_has_gone_on_from(party, closing):
    planner = closing(aw.JourneyPlanner(party, route="Tyr to Urik", plan=QUICK))
    do(planner, "wish", budget="300 cp")
    do(planner, "pack", buy=True)
    party.end_day()
    assert "cannot be taken back here" in do(planner, "undo").html
    assert (party.day, planner.budget) == (5, 300)
    planner.answer({"kind": "do", "name": "undo", "id": "again"})
    assert planner.budget is None


def test_in_a_market_the_main_button_pays_if_there_are_coins(c, closing):
    def main_button():
        return re.search(r'data-key="pack">.*?class="primary".*?>(.*?)<', planner.wait().html, re.S)

    c.add_member("Korgan", strength=18)
    c.place_group("Tyr")
    planner = closing(aw.JourneyPlanner(c, miles=48, plan=QUICK))
    assert main_button()[1].split() == ["Pack", "this", "load"]
    c.add_supplies("Korgan", coins=2)
    assert main_button()[1].split() == ["See", "what", "2", "cp", "buys"]
    c.add_supplies("Korgan", coins=50)
    assert main_button()[1].split() == ["Buy", "this", "load"]


def test_a_route_just_saved_is_not_changed_and_replacing_one_is_said(party, closing):
    planner = closing(aw.JourneyPlanner(party, miles=40, plan=QUICK))
    with pytest.raises(aw.AthasError, match="a name first"):
        planner.answer({"kind": "do", "name": "save", "id": "unnamed"})
    do(planner, "rename", name="Salt")
    assert "(changed)" not in do(planner, "save").html
    do(planner, "leg", leg=leg_keys(planner)[0], miles="9")
    assert "replaces the saved route" in planner.html
    planner.answer({"kind": "do", "name": "save", "id": "again"})
    assert "in place of the one of 40 miles" in str(party.journal[-1])


def test_an_empty_party_cannot_set_out(c, closing):
    with pytest.raises(aw.AthasError, match="nobody alive"):
        do(closing(aw.JourneyPlanner(c)), "set_out")


def test_long_work_gives_a_rough_answer_and_then_waits_to_be_asked(party, closing, monkeypatch):
    monkeypatch.setattr(journey_answer, "UNASKED_SECONDS", 0.5)
    party.add_source("Inn", daily=True)
    planner = closing(aw.JourneyPlanner(party, days=50, plan={"runs": 1_000_000}))
    until(lambda: "Keep working" in planner.html)
    assert "1,000 journeys" in planner.html and planner.value is None
    planner.answer({"kind": "do", "name": "keep_working", "id": "1"})
    until(lambda: "Keep working" not in planner.html)


def test_typed_legs_lead_on_from_where_the_group_is_and_are_not_saved(party, closing):
    party.place_group("Nibenay")
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    do(planner, "choose", route="#new")
    do(planner, "leg", leg=leg_keys(planner)[0], miles="60")
    do(planner, "set_out")
    party.end_day()
    assert (party.whereabouts, party.world.routes) == ("24 miles out of Nibenay", ())


def test_a_way_from_here_and_another_start_are_both_offered(party, closing):
    party.place_group("Nibenay")
    planner = closing(aw.JourneyPlanner(party, plan=QUICK))
    assert do(planner, "choose", route="#to gulg").miles == 27
    assert "first moves" not in planner.html
    assert "first moves" in do(planner, "choose", route="Tyr to Urik").html
    do(planner, "set_out")
    assert (party.whereabouts, party.world.routes) == ("Tyr", ())


def test_it_follows_a_heading_by_days_and_names_what_is_left_behind(party, closing):
    party.place_group("Tyr")
    party.add_vehicle("Wagon")
    party.start_route(heading="north")
    planner = closing(aw.JourneyPlanner(party, plan=QUICK)).wait()
    assert planner.value.members == party.forecast(days=10, **QUICK).members
    assert "Nobody hauls <bdi>Wagon" in planner.html


def test_a_crew_is_one_row_one_tick_and_one_line(c, closing):
    c.add_member("Korgan", strength=18)
    c.add_member("Guard", count=12, hired=True, wage=0.5)
    planner = closing(aw.JourneyPlanner(c, miles=48, plan=QUICK))
    html = do(planner, "show", shares="yes").html
    assert html.count("Guards (12)") == 2 and "Guard 7</bdi></th>" not in html
    lines = {row["member"] for row in planner.value.figures["health"].rows}
    assert lines == {"Korgan", "Guards (12)"} and "cp in wages" in html
    assert sum(row["water"] for row in planner.advice.shares_by_crew) == planner.advice.water
    crew = re.search(r"#0 Guard", html)[0]
    assert do(planner, "forager", member=crew, forages=False).plan["foragers"] == [
        c.party["Korgan"].id
    ]


def test_a_journey_that_nobody_chose_gives_way_to_the_groups_own(c, closing):
    c.add_member("A", water=4)
    planner = closing(aw.JourneyPlanner(c, plan={"runs": 100}))
    assert planner.route == "Tyr to Urik"
    c.place_group("Altaruk")
    assert planner.legs[-1]["to"] == "gulg"
    c.start_route(heading="north")
    assert planner.days == 10
    c.start_route(to="Balic")
    assert (planner.days, planner.legs, planner.miles) == (None, [], 106)


def test_undoing_set_out_elsewhere_brings_back_the_planned_journey(c, closing):
    c.add_member("A", water=4)
    c.place_group("Balic")
    planner = closing(aw.JourneyPlanner(c, plan={"runs": 100}))
    planned = do(planner, "choose", route="#to raam").legs
    do(planner, "set_out")
    c.undo()
    assert planner.legs == planned and planned[-1]["to"] == "raam"
