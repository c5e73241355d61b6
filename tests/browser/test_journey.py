"""The journey planner and its charts, in Voilà and JupyterLab. `new_page` forbids the network."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import (
    choose,
    end_day,
    faults,
    fill,
    on_day,
    open_tab,
    panel,
    press,
    say,
    set_apart,
    told,
    too_wide,
    unfold,
)
from tests.browser.servers import PHONE

INK = {"light": "rgb(42, 32, 24)", "dark": "rgb(240, 229, 209)"}


def open_planner(page, address):
    page.goto(address)
    open_tab(page, "Plan")
    return settled(page)


def settled(page):
    """The planner with all of it open, once its answer is in."""
    planner = panel(page, "Journey planner")
    unfold(planner, "Legs and plan")
    unfold(planner, "Charts")
    expect(planner.locator('[data-chart="survival"] svg')).to_be_visible()
    expect(planner.locator('[aria-busy="true"], progress')).to_have_count(0)
    expect(planner.locator(".chart:empty")).to_have_count(0)
    return planner


def type_in(scope, label, text):
    scope.get_by_label(label, exact=True).fill(text)
    scope.get_by_label(label, exact=True).press("Enter")


def test_planning_packing_and_following_a_route(page, dashboard, demo, snap):
    c = demo()
    c.place_group("Tyr")
    c.edit_member("Pell", name="<img src=x onerror=alert(1)>")
    planner = open_planner(page, dashboard(c))
    expect(journey := planner.get_by_role("combobox", name="Journey")).to_contain_text("To Urik")
    journey.select_option(label="A blank route")
    expect(planner.get_by_label("Miles", exact=True)).to_have_count(1)
    type_in(planner, "Miles", "131")
    verdict = planner.locator(".verdict b").first
    expect(verdict).to_have_text(f"{c.forecast(miles=131).all_arrive:.1%}")
    expect(planner.locator('[data-chart="survival"]')).to_contain_text("<img src=x")

    type_in(planner, "Miles", "far")
    expect(page.get_by_role("alert")).to_contain_text("Leg 1: Miles must be a number")
    type_in(planner, "Miles", "500")
    expect(planner).to_contain_text("No load reaches 90%")
    expect(planner.get_by_role("list", name="What would help")).to_contain_text("wagon")
    snap(settled(page).page, "journey-too-far")

    type_in(planner, "Miles", "40")
    planner.get_by_label("Oasis at its end").check()
    press(planner, "Add a leg")
    second = planner.get_by_role("group", name="Leg 2")
    type_in(second, "Miles", "150")
    type_in(second, "Leg 2", "Stony barrens")
    second.get_by_label("Terrain").select_option("difficult")
    type_in(planner, "Route name", "By the oasis")
    settled(page)
    gallons = re.search(r"Water\s+(\d+) gal", planner.locator(".loads").inner_text())[1]
    press(planner, "Pack this load")
    servers.until(lambda: c.water == int(gallons))
    press(planner, "Who carries what")
    snap(settled(page).page, "journey-legs", full_page=True)

    point = planner.locator('[data-chart="water"] .mark-symbol.role-mark path').nth(2)
    point.hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Gallons")

    press(planner, "Set out")
    expect(planner).to_contain_text("190 miles left of 190")
    open_tab(page, "Play")
    expect(panel(page, "Camp")).to_contain_text("Next water in 40 miles")
    while not c.world.main_group.journey.legs_made:
        end_day(page, c.day + 1)
    expect(panel(page, "Camp")).to_contain_text("Leg 2 of 2, Stony barrens")
    snap(page, "journey-camp")
    assert c.world.groups[0].conditions.terrain == "difficult"
    open_tab(page, "Plan")
    expect(settled(page).get_by_role("combobox", name="Journey")).to_have_value("#here")


def test_the_advised_load_gets_the_ready_party_to_draj_at_two_clicks_a_day(
    page, dashboard, demo, snap
):
    c = demo()
    c.place_group("Tyr")
    planner = open_planner(page, dashboard(c))
    planner.get_by_role("combobox", name="Journey").select_option(label="From here to Draj")
    expect(planner).to_contain_text("Water at Draj")
    unfold(leg := planner.get_by_role("group", name="Leg 2"), "Conditions")
    expect(leg.get_by_label("Terrain")).to_have_value("")
    expect(settled(page)).to_contain_text(re.compile(r"With (?!the oasis)[\w ]+ dry:"))
    snap(settled(page).page, "journey-draj")
    promised = planner.get_by_role("row", name="All arrive fit").locator("td").first.inner_text()
    press(planner, "Buy this load")
    expect(planner).to_contain_text("Packed")
    press(planner, "Set out")
    expect(planner).to_contain_text("220 miles left")
    assert c.forecast().all_fit * 100 == pytest.approx(float(promised.strip(">%")), abs=1)
    settled(page)
    snap(page, "journey-draj-packed")
    days = int(re.search(r"Likely to take (\d+) days", planner.inner_text())[1])

    open_tab(page, "Play")
    first, entries = c.day, len(c.journal)
    while c.world.groups[0].journey:
        day = c.day
        press(page, "Forage for all")
        end_day(page, day + 1)
        if day == first:
            snap(page, "journey-draj-camp")
    expect(panel(page, "Camp")).to_contain_text("arrives at Draj")
    assert {entry.command for entry in c.journal[entries:]} == {"forage_all", "end_day"}
    assert [member.exhaustion for member in c.party.values()] == [0] * 6
    assert abs(c.day - first - days) <= 1


@pytest.mark.parametrize(("rules", "scheme"), [("5e", "light"), ("saga", "dark")])
def test_from_camps_warning_to_a_way_out(new_page, dashboard, demo, snap, rules, scheme):
    c, page = demo(rules), new_page(scheme=scheme)
    c.pass_days(1)
    c.end_day()
    c.split("Sefa")
    for member in c.world.present("#0"):
        c.set_supplies(member.id, water=min(member.pack.water, 3))
    page.goto(dashboard(c))
    warning = panel(page, "Camp").get_by_role("status").filter(has_text="that all arrive").first
    expect(warning).to_be_visible()
    snap(page, f"peril-{rules}")
    page.set_viewport_size(PHONE)
    warning.scroll_into_view_if_needed()
    snap(page, f"peril-{rules}-phone")
    assert faults(page) == []
    warning.get_by_role("button", name="What should we do?").click()

    best, before = c.alternatives()[0], c.world
    ways = settled(page).get_by_role("region", name="What to do")
    expect(ways.get_by_role("listitem").first).to_contain_text(best.name)
    expect(page.get_by_role("button", name="this load")).to_have_count(0)
    snap(page, f"what-to-do-{rules}-phone", full_page=True)
    assert faults(page) == []
    page.set_viewport_size(servers.LAPTOP)
    page.evaluate("(theme) => { document.documentElement.dataset.awTheme = theme }", scheme)
    snap(page, f"what-to-do-{rules}")
    ways.get_by_role("button", name=f"Do this: {best.name}", exact=True).dblclick()
    servers.until(lambda: c.world != before)
    expect(ways).to_contain_text("Carry on")
    assert c.forecast().members == best.odds.members
    unfold(settled(page), "If they find a trader")
    expect(page.get_by_role("region", name="What to pack")).to_contain_text("Days on the road")
    press(settled(page), "Undo")
    servers.until(lambda: c.world == before)


def test_changing_the_plan_on_the_way(page, dashboard, demo, snap):
    c = demo()
    c.start_route("Way", legs=[{"miles": 40, "oasis": True}, {"miles": 30, "oasis": True}])
    c.end_day()
    page.goto(dashboard(c))
    press(panel(page, "Camp"), "The oasis is dry")
    expect(panel(page, "Camp")).to_contain_text("Next water in 46 miles")
    open_tab(page, "Plan")
    planner = settled(page)
    press(planner, "Add a leg")
    type_in(planner.get_by_role("group", name="Leg 3"), "Miles", "10")
    choose(planner, "Pace", "Slow")
    snap(settled(page).page, "journey-changed")
    press(planner, "Apply the changes")
    expect(planner).to_contain_text("56 miles left of 80")
    assert c.world.groups[0].conditions.pace == "slow"


@pytest.mark.parametrize(("rules", "scheme"), [("5e", "light"), ("saga", "dark")])
def test_both_themes_and_a_phone(new_page, dashboard, demo, snap, rules, scheme):
    page = new_page(scheme=scheme)
    planner = open_planner(page, dashboard(demo(rules)))
    if rules == "saga":
        choose(planner, "Armor", "Off")
    label = settled(page).locator('[data-chart="health"] .role-axis-label text').first
    other = "light" if scheme == "dark" else "dark"
    for theme in (scheme, other):
        expect(label).to_have_css("fill", re.compile(f"currentcolor|{re.escape(INK[theme])}"))
        expect(label).to_have_css("color", INK[theme])
        for size, viewport in (("laptop", servers.LAPTOP), ("phone", servers.PHONE)):
            page.set_viewport_size(viewport)
            page.wait_for_function(
                """[...document.querySelectorAll(".chart")].every((chart) =>
                Math.abs(chart.querySelector("svg").clientWidth - chart.clientWidth) < 4)"""
            )
            assert not too_wide(page)
            snap(page, f"journey-{rules}-{theme}-{size}", full_page=True)
        press(page, "Light or dark")


def test_in_jupyterlab_long_work_holds_up_nothing(new_page, run_in_lab, tmp_path, snap):
    servers.write_notebook(
        tmp_path / "plan.ipynb",
        "import athas_widgets as aw\nc = aw.Campaign.demo('5e')\n"
        "c.add_source('Inn', daily=True)\nc.end_day()\nc.forecast(days=5).chart('water')",
        "slow = aw.JourneyPlanner(c, days=300, plan={'runs': 1_000_000})\n"
        "aw.screen(aw.Banner(c), aw.Trends(c), slow)",
    )
    page = new_page({"width": 1366, "height": 1500}, strict=False)
    run_in_lab(page, tmp_path / "plan.ipynb")
    expect(page.locator(".jp-OutputArea-output svg", has_text="Water left").first).to_be_visible()
    trends, planner = panel(page, "Supplies and condition"), panel(page, "Journey planner")
    expect(trends.locator(".chart svg")).to_have_count(3)
    dots = trends.locator('[data-chart="health"] .role-mark path')
    expect(dots).to_have_count(24)
    snap(page, "journey-lab")
    press(page.locator(".aw-banner"), "Undo")
    expect(dots).to_have_count(18)
    expect(planner.get_by_role("progressbar")).to_be_visible()
    expect(planner).to_contain_text("so far")
    type_in(planner, "Days", "1")
    expect(planner).to_contain_text("From 1,000,000 journeys")


def test_a_crossing_from_setting_out_to_town(dashboard, demo, page, snap):
    c = demo()
    c.start_route("Short way", legs=[{"miles": 40, "oasis": True}, {"miles": 40}])
    page.goto(dashboard(c))
    camp, banner = panel(page, "Camp"), panel(page, "Campaign")
    say(camp, "Rations", "half full")
    expect(banner).to_contain_text("days on half")

    # Undo gives the dice back, so that one can be mended without asking for all again.
    camp.get_by_label("Real dice for Korgan").fill("2")
    camp.get_by_label("Real dice for Sefa").fill("19")
    end_day(page, 5)
    expect(camp.get_by_role("group", name="Last night")).to_contain_text("Korgan saves")
    snap(page, "last-night")
    press(page, "Undo")
    expect(camp.get_by_label("Real dice for Korgan")).to_have_value("2")
    camp.get_by_label("Real dice for Korgan").fill("20")
    end_day(page, 5)
    assert list(c.journal[-1].arguments["rolls"].values()) == [[20], [19]]
    expect(camp.locator("[data-drafted]")).to_have_count(0)

    expect(camp).to_contain_text("Reaches an oasis in")
    snap(page, "oasis")
    set_apart(camp, "Korgan")
    fill(camp, **{f"water.{c.party['Korgan'].id}": 9})
    expect(camp).to_contain_text("9 of 2 gal")
    end_day(page, 6)
    press(camp, "By member")
    assert "Korgan drinks 9 of 2" in str(c.journal[-1])
    assert "thirst" not in str(c.journal[-1])

    c.set_conditions(water_ration="full", hours=10)
    c.damage("Pell", 99)
    expect(camp).to_contain_text("Pell cannot walk")
    press(camp, "Put on Dust")
    expect(camp).to_contain_text("March: 2 saves")
    snap(page, "march")
    c.set_conditions(hours=8)
    while c.world.groups[0].journey:
        c.pass_days(9)
    expect(camp).to_contain_text("reaches the end of “Short way”")
    unfold(camp, "Pass days")
    first = c.day
    press(camp, "As if in town")
    told(page, f"Days {first}–{first + 6}")
    snap(page, "town")

    page.set_viewport_size(PHONE)
    expect(page.get_by_role("button", name="End day")).to_be_in_viewport()
    snap(page, "phone-first-screen")


def test_the_planner_follows_typing_and_keeps_its_journey(dashboard, demo, page, snap):
    c = demo("saga")
    c.split("Sefa")
    for group in ("Party", "Scouts"):
        c.start_route("Tyr to Gulg", group=group)
    page.goto(dashboard(c))
    on_day(page, 4)
    snap(page, "two-groups")
    page.get_by_role("button", name="Odds from here").last.click()
    planner = panel(page, "Journey planner")
    expect(planner.get_by_label("Group").locator(":checked")).to_have_text("Scouts")

    planner.get_by_label("Group").select_option(label="Party")
    planner.get_by_role("combobox", name="Journey").select_option(label="A blank route")
    expect(planner.get_by_label("Miles", exact=True)).to_have_count(1)
    planner.get_by_label("Miles", exact=True).fill("45")
    expect(planner).to_contain_text("Likely to take 3 days")
    choose(planner, "Armor", "Off")
    page.reload()
    expect(planner.get_by_label("Miles", exact=True).first).to_have_value("45")
    expect(planner).to_contain_text("Bare minimum")
    snap(page, "planner-advice")
    press(planner, "Set out")
    expect(planner).to_contain_text("45 miles left")
    assert not c.party["Brannoc"].armor_on
