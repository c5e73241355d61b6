"""Runaways cross the map from Camp alone, and every screen says where they are."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import (
    choose,
    end_day,
    faults,
    fill,
    form,
    goods,
    make_link,
    on_day,
    open_sheet,
    open_tab,
    panel,
    press,
    row,
    settled,
    told,
    unfold,
)
from tests.browser.servers import LAPTOP, PHONE

WELL, RUIN = "Smugglers’ Well", "Broken Tower"
COUNT_PRESSES = """() => {
    window.counting?.abort();
    const options = { capture: true, signal: (window.counting = new AbortController()).signal };
    window.presses = 0;
    for (const kind of ["click", "input"]) addEventListener(kind, () => window.presses++, options);
}"""


@contextmanager
def presses(page, most):
    """A click is one press, and so is filling in a box."""
    page.evaluate(COUNT_PRESSES)
    yield
    assert 0 < page.evaluate("presses") <= most


def march_box(page, number=0):
    return panel(page, "Camp").get_by_role("group", name="March", exact=True).nth(number)


def go(box, where):
    press(box, "Where to?")
    press(box, where)
    expect(box.get_by_role("group", name="Where to?")).to_have_count(0)


def halt_after(box, hours):
    press(box, "Halt")
    press(box, f"{hours} hours", exact=False)
    expect(box).to_contain_text("Halted")


def is_sound(page, snap, name):
    """Axe and the widths, with pictures of a laptop in the light and a phone in the dark."""
    page.evaluate("scrollTo(0, 0)")
    snap(page, name)
    assert faults(page) == []
    snap(page, f"{name}-phone")
    page.set_viewport_size(LAPTOP)
    page.evaluate("delete document.documentElement.dataset.awTheme")


@pytest.fixture
def runaways(tmp_path, closing):
    c = closing(aw.Campaign.create(tmp_path / "runaways.athas", seed=2, name="Runaways"))
    for name in ("Rikard", "Sela", "Oum"):
        c.add_member(name, strength=16, max_hp=20, water=6, food=16, coins=40)
    c.set_conditions(abundance="limited")
    c.add_place(WELL, 15, 24, kind="water", hidden=True)
    c.add_place(RUIN, 47, 24, kind="ruin")
    return c


def test_from_tyr_by_a_hidden_well_an_ambush_and_a_ruin_to_urik(
    runaways, dashboard, page, new_page, snap
):
    c = runaways
    page.goto(dashboard(c))
    camp, banner, box = panel(page, "Camp"), panel(page, "Campaign"), march_box(page)
    phone, television = new_page(PHONE), new_page(scheme="dark")
    phone.goto(make_link(page, "Sela"))
    television.goto(make_link(page, "Table screen"))

    def all_say(where):
        for screen in (banner, panel(phone, "Player"), television.locator(".television")):
            expect(screen).to_contain_text(where)

    # They are nowhere yet, and Camp puts them on the map.
    press(box, "Where to?")
    box.get_by_label("They are at").select_option(label="Tyr")
    press(box, "Put them there")
    expect(box).to_contain_text("At Tyr")
    all_say("Tyr")
    is_sound(page, snap, "world-where-to")
    press(box, "Where to?")

    # "Today we go north."
    with presses(page, 3):
        go(box, "N: north")
        end_day(page, 2)
    told(page, "Party heads north.")
    expect(banner).to_contain_text(f"15 miles from {WELL}")
    for screen in (phone, television):
        expect(screen.get_by_text("24 miles from Tyr")).to_be_visible()

    # East lies a well that only the GM knows.
    go(box, "E: east")
    expect(box).to_contain_text(f"Reaches {WELL}, with water, in 5 hours.")
    is_sound(page, snap, "world-march-to")
    camp.get_by_role("button", name=f"March to {WELL}").dblclick()
    expect(box).to_contain_text(f"Halted at {WELL} after 15 miles in 5 hours.")
    expect(camp.locator("button.primary")).to_have_text(["March on", "Camp here"])
    expect(banner).to_contain_text(WELL)
    told(page, f"halts at {WELL}")
    assert [entry.command for entry in c.journal[-2:]] == ["start_route", "march"]
    for screen in (phone, television):
        expect(screen.get_by_text("Today so far15 miles")).to_be_visible()
        assert "Smugglers" not in screen.content()
    is_sound(page, snap, "world-halted")
    press(box, "Reveal it")
    all_say(WELL)

    # "We stay at the well for two days."
    with presses(page, 3):
        press(camp, "Pass days")
        fill(form(camp, "Pass days"), days=2)
        press(camp, f"Stay at {WELL}")
        on_day(page, 4)
    told(page, f"at {WELL}")
    assert (c.miles, c.water) == (39, 18)
    is_sound(page, snap, "world-stayed")
    press(camp, "Pass days")

    # "Three hours out, gith attack." They leave a cache there, and go on.
    with presses(page, 2):
        halt_after(box, 3)
    expect(box).to_contain_text("Halted after 9 miles in 3 hours. 5 hours still to march.")
    all_say(f"9 miles from {WELL}")
    sheet = open_sheet(page, "Oum", "Health")
    sheet.get_by_label("Amount").fill("7")
    press(sheet, "Damage")
    expect(row(page, "Oum")).to_contain_text("13 / 20")
    choose(sheet, "Show", "Goods")
    water = goods(sheet, "Water", "Drop")
    fill(water, water=2)
    water.get_by_label("It is").select_option("pile")
    press(water, "Part with it")
    press(sheet, "Oum")
    with presses(page, 1):
        press(box, "March on")
        expect(box).to_contain_text("Marched 24 miles in 8 hours.")
    end_day(page, 5)
    expect(sheet).to_contain_text("Left on day 4, 15 miles away")

    # "You reach the ruin, and camp there."
    expect(box).to_contain_text(f"Reaches {RUIN} in 2⅔ hours.")
    with presses(page, 2):
        press(box, f"Halt there: {RUIN}")
        press(box, "Camp here")
    expect(box).to_contain_text(f"Camped at {RUIN} after 8 miles")
    end_day(page, 6)
    all_say(RUIN)
    told(page, f"makes camp at {RUIN}")
    assert c.miles == 39 + 24 + 8

    # "We make for Urik", and then an ordinary day.
    with presses(page, 3):
        go(box, "Urik")
        end_day(page, 7)
    all_say("21 miles to Urik")
    snap(page, "world-last-day")
    with presses(page, 2):
        press(page, "Forage for all")
        end_day(page, 8)
    expect(box).to_contain_text("At Urik")
    arrived = c.miles
    end_day(page, 9)
    press(box, "Spend days in town")
    fill(form(camp, "Pass days"), days=3)
    camp.get_by_label("In town, pay for").select_option(index=1)
    is_sound(page, snap, "world-town")
    press(camp, "Stay in Urik")
    on_day(page, 12)
    all_say("Urik")
    assert (c.miles, [member.exhaustion for member in c.party.values()]) == (arrived, [0, 0, 0])
    assert c.coins < 120

    unfold(page, "Game night")
    with page.expect_download() as download:
        press(page, "Download a recap")
    recap = download.value.path().read_text("utf-8")
    assert [
        name for name in (WELL, f"make camp at {RUIN}", "arrive at Urik") if name not in recap
    ] == []
    open_tab(page, "Map")
    atlas = panel(page, "Map")
    expect(atlas.locator(".stands b")).to_have_text("Urik")
    expect(atlas.locator(".trail")).to_have_attribute(
        "d", re.compile("^M0 0L0 -24L15 -24L47 -24L76 -58")
    )
    choose(phone, "Show", "Map")
    expect(phone.locator(".party")).to_be_in_viewport()
    for screen, name in ((page, "map"), (phone, "phone"), (television, "television")):
        expect(screen.locator(".sheet .cache")).to_have_count(1)
        snap(screen, f"world-{name}")


def test_a_halt_is_undone_amended_and_seen_in_a_second_tab(dashboard, demo, page, new_page, snap):
    c = demo()
    c.start_route(
        start="Abalath", legs=[{"miles": 3, "to": "Silver Spring", "stop": False}, {"to": "Urik"}]
    )
    start, other = c.miles, new_page()
    for tab in (page, other):
        tab.goto(dashboard(c))
        on_day(tab, 4)
    box, chronicle = march_box(page), panel(page, "Chronicle")
    for name in ("End day", "Forage for all"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(panel(page, "Camp")).to_be_in_viewport(ratio=1)
    snap(page, "world-ready")

    for tab in (page, other):
        press(march_box(tab), "Halt")
    is_sound(page, snap, "world-halts")
    box.get_by_role("button", name="3 hours").dblclick()
    expect(march_box(other)).to_contain_text("miles in 3 hours. 5 hours still to march.")
    hourly = (c.miles - start) / 3
    press(other, "Undo")
    expect(box).not_to_contain_text("Halted")
    assert c.miles == start
    press(page, "Redo")
    press(box, "Camp here")
    expect(march_box(other)).to_contain_text("Camped after")

    # The well was passed before the halt, so its toll waits until it is settled.
    end_day(page, 5)
    expect(box).to_contain_text("The water at Silver Spring costs 10 cp a head a day.")
    entry = chronicle.locator(".entry").filter(has_text="and halts")
    press(entry, "More")
    amend = form(page, "Amend this entry")
    amend.get_by_label("Hours", exact=True).fill("5")
    snap(page, "world-amend", full_page=True)
    press(amend, "Preview the change")
    press(chronicle, "Make the change")
    expect(chronicle.get_by_role("button", name="Make the change")).to_have_count(0)
    told(page, "miles in 5 hours, and halts")
    assert (c.day, c.miles) == (5, start + 5 * hourly)
    coins = c.coins
    box.get_by_role("button", name="Pay 60 cp").dblclick()
    expect(march_box(other)).not_to_contain_text("a head a day")
    assert coins - c.coins == 60


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_scouts_go_their_own_way(dashboard, demo, page, snap, rules):
    c = demo(rules)
    c.place_group("Tyr")
    c.add_place(WELL, 0, 6, kind="water", hidden=True)
    c.split("Sefa")
    page.goto(dashboard(c))
    camp, party, scouts = panel(page, "Camp"), march_box(page), march_box(page, 1)
    start = c.miles

    go(scouts, WELL)
    expect(scouts).to_contain_text(f"Tyr to {WELL}")
    expect(party).to_contain_text("At Tyr")
    is_sound(page, snap, f"world-scouts-{rules}")
    go(party, "Urik")
    press(camp, f"March Scouts to {WELL}")
    expect(scouts).to_contain_text(f"At {WELL}")
    assert c.miles == start
    halt_after(party, 2)
    press(party, "Camp here")
    expect(party).to_contain_text("Camped after")
    halted = c.miles
    snap(page, f"world-both-halted-{rules}", full_page=True)
    end_day(page, 5)
    assert start < halted == c.miles

    press(camp, "Pass days")
    fill(form(camp, "Pass days"), days=1)
    snap(page, f"world-passing-{rules}")
    press(camp, "On the road")
    on_day(page, 6)
    settled(page)
    expect(scouts).to_contain_text(f"At {WELL}")
    assert c.miles > halted
    expect(panel(page, "Chronicle")).not_to_contain_text("parts unknown")


def test_a_phone_is_shown_no_way_to_a_hidden_well(runaways, dashboard, page, new_page, snap):
    c, phone = runaways, new_page(PHONE, "dark")
    c.place_group("Urik")
    page.goto(dashboard(c))
    phone.goto(make_link(page, "Sela"))
    choose(phone, "Show", "Map")
    box = march_box(page)
    press(box, "Where to?")
    box.get_by_label("Another place").select_option(label=WELL)
    press(box, "Set out")
    expect(box).to_contain_text(f"Urik to {WELL} 70 miles left")
    end_day(page, 2)
    expect(phone.get_by_text("Day 2")).to_be_visible()
    snap(phone, "world-phone-onward")
    expect(phone.locator(".ahead")).to_have_attribute("d", "")
    assert "Smugglers" not in phone.content()
    expect(panel(phone, "Player")).not_to_contain_text("to go")

    # The map is wider than the phone, and follows them.
    c.place_group("Draj")
    expect(phone.get_by_text("WhereDraj")).to_be_attached()
    expect(phone.locator(".party")).to_be_in_viewport()


def test_there_is_one_weather_and_the_planner_starts_where_they_are(
    runaways, dashboard, page, snap
):
    c = runaways
    c.place_group("Nibenay")
    c.add_vehicle()
    page.goto(dashboard(c))
    camp = panel(page, "Camp")
    for weather, gallons in (("Mild", 3), ("Hot", 6)):
        camp.get_by_label("Weather").select_option(weather)
        expect(camp).to_contain_text(f"{gallons} gal to drink")
        expect(panel(page, "Campaign")).to_contain_text(f"at {gallons} a day")

    open_tab(page, "Plan")
    planner = panel(page, "Journey planner")
    expect(planner).to_contain_text("Nobody hauls Wagon, so the odds leave it behind.")
    expect(journey := planner.get_by_role("combobox", name="Journey")).to_contain_text("To Gulg")
    journey.select_option(label="A blank route")
    settled(page)
    planner.get_by_label("Miles", exact=True).fill("50")
    press(planner, "Set out")
    expect(planner).to_contain_text("50 miles left")
    snap(page, "world-planner")
    open_tab(page, "Play")
    end_day(page, 2)
    expect(panel(page, "Campaign")).to_contain_text("24 miles out of Nibenay")
    expect(row(page, "Wagon")).to_contain_text("24 miles away")
