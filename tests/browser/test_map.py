"""The map and the market, and the way from them to the planner."""

from fractions import Fraction

from playwright.sync_api import expect

from tests.browser.pages import (
    choose,
    faults,
    fill,
    form,
    make_link,
    on_day,
    open_tab,
    panel,
    press,
    settled,
    unfold,
)
from tests.browser.servers import PHONE, until


def open_map(page, address):
    page.goto(address)
    open_tab(page, "Map")
    on_day(page, 4)
    return panel(page, "Map")


def click_ground(atlas, across, down):
    box = (ground := atlas.locator("svg[data-ground]")).bounding_box()
    ground.click(position={"x": box["width"] * across, "y": box["height"] * down})


def test_from_two_clicks_to_a_load_bought_and_a_day_on_the_road(dashboard, demo, page, snap):
    c = demo()
    atlas = open_map(page, dashboard(c))
    expect(panel(page, "Campaign")).to_contain_text("4 miles to Silver Spring")
    atlas.get_by_role("button", name="Urik", exact=True).dblclick()
    press(atlas, "Put Party here")
    atlas.get_by_role("combobox", name="To").select_option(label="Raam")
    press(atlas, "Add")
    ways = atlas.get_by_role("group", name="Ways")
    expect(ways).to_contain_text("By road 73 miles")
    expect(ways).to_contain_text("that all arrive")
    click_ground(atlas, 0.55, 0.03)
    expect(atlas.get_by_role("list", name="Legs")).to_contain_text("Across open ground")
    press(atlas, "Leave out open ground")
    expect(ways).to_contain_text("By road 73 miles")
    snap(page, "map-route")
    assert faults(page) == []

    press(atlas, "Open in the planner")
    unfold(page, "Legs and plan")
    expect(page.get_by_label("Miles", exact=True).first).to_have_value("50")
    page.get_by_label("Spare days").fill("4")
    page.keyboard.press("Enter")
    advice = page.get_by_role("region", name="What to pack")
    expect(advice).to_contain_text("4 spare days")
    expect(advice).to_have_attribute("aria-busy", "false")
    before = c.coins
    press(advice, "Buy this load")
    until(lambda: c.coins < before)
    press(page, "Set out")
    until(lambda: c.world.main_group.journey)
    c.end_day()
    expect(panel(page, "Campaign")).to_contain_text("miles to Xalis")


def test_changing_the_map_and_what_a_player_then_sees(dashboard, demo, page, new_page, snap):
    c = demo("saga")
    atlas = open_map(page, dashboard(c))
    unfold(atlas, "Edit the map")
    click_ground(atlas, 0.5, 0.85)
    expect(form(atlas, "Add a place").get_by_label("Miles north")).not_to_have_value("")
    fill(form(atlas, "Add a place"), name="<b>Den</b>")
    form(atlas, "Add a place").get_by_label("Hidden").check()
    press(atlas, "Add place")
    editing = atlas.get_by_role("group", name="Changing <b>Den</b>")
    editing.get_by_label("A road to").select_option(label="Balic")
    press(editing, "Add road")
    expect(editing.get_by_role("group", name="Road to Balic")).to_be_visible()
    was = c.places["<b>Den</b>"]
    press(editing, "Move by clicking")
    click_ground(atlas, 0.4, 0.9)
    until(lambda: c.places["<b>Den</b>"].x < was.x)
    snap(page, "map-editing")
    assert faults(page) == []

    open_tab(page, "Play")
    phone = new_page(PHONE)
    phone.goto(make_link(page, "Sefa"))
    choose(phone, "Show", "Map")
    expect(phone.get_by_text("Gulg", exact=True)).to_be_visible()
    assert "Den" not in phone.content()
    c.edit_place("<b>Den</b>", hidden=False)
    expect(phone.get_by_text("<b>Den</b>", exact=True)).to_be_attached()


COVERED = """(sheet) => {
    const tag = sheet.querySelector(".party b").getBoundingClientRect();
    return [...sheet.querySelectorAll(".place bdi")].filter((name) => {
        const box = name.getBoundingClientRect();
        return Math.min(box.right, tag.right) - Math.max(box.left, tag.left) > 4
            && Math.min(box.bottom, tag.bottom) - Math.max(box.top, tag.top) > 4;
    }).map((name) => name.textContent);
}"""


def test_the_partys_tag_covers_no_name_at_any_place(dashboard, demo, page, snap):
    c = demo()
    atlas = open_map(page, dashboard(c))
    covered = {}
    for place in c.places:
        c.place_group(place)
        expect(atlas.locator(".stands b").first).to_have_text(place)
        if names := atlas.locator(".sheet").evaluate(COVERED):
            covered[place] = names
        if place == "Draj":
            snap(page, "map-tag")
    assert covered == {}


def test_a_click_is_where_the_chosen_group_goes_from_where_it_is(dashboard, demo, page, snap):
    c = demo()
    c.save_route("Mine", [{"miles": 9}])
    c.add_place("Den", 60, 30, kind="water", hidden=True)
    c.start_route(start="Silver Spring", to="Urik")
    c.march(miles=9)
    c.split("Sefa")
    party = c.world.main_group
    atlas = open_map(page, dashboard(c))
    press(atlas, "Send Scouts")
    expect(atlas.get_by_role("button", name="Send Scouts")).to_have_attribute(
        "aria-pressed", "true"
    )

    # Arrow keys only move through the list.
    places = atlas.get_by_role("combobox", name="To")
    places.focus()
    for _ in range(3):
        places.press("ArrowDown")
    settled(page)
    expect(atlas.locator(".stops")).to_have_count(0)

    # From mid-road they turn back at once, and go by the stops in the order clicked.
    for place in ("Tyr", "Den"):
        press(atlas, place)
        expect(atlas.get_by_role("button", name=f"Leave out {place}")).to_be_visible()
    legs = atlas.get_by_role("list", name="Legs").get_by_role("listitem")
    expect(legs.first).to_contain_text("To Silver Spring 9 miles")
    expect(legs.nth(2)).to_contain_text("To Tyr")
    expect(legs.last).to_contain_text("Den")
    press(atlas, "Save route")
    fill(form(atlas, "Save the route"), name="mine")
    press(atlas, "Save")
    expect(page.locator(".aw-refusal")).to_contain_text("saved as “mine” already")
    snap(page, "map-scouts")
    press(atlas, "Set out")
    expect(atlas.locator(".stands").last).to_contain_text("9 miles to Silver Spring")
    assert c.world.main_group == party
    assert [route.name for route in c.world.routes] == ["Mine"]
    open_tab(page, "Play")
    expect(panel(page, "Camp")).to_contain_text("To Den")
    c.edit_place("Den", name="Lair")
    expect(panel(page, "Camp")).to_contain_text("To Lair")
    page.get_by_role("button", name="Odds from here").last.click()
    expect(page.get_by_role("combobox", name="Journey").locator(":checked")).to_contain_text(
        "To Lair"
    )


UNREACHABLE = """(sheet) => [...sheet.querySelectorAll(".place")].filter((place) => {
    place.scrollIntoView({ block: "center", inline: "center" });
    const { x, y, width, height } = place.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return hit.closest(".place") !== place || !place.querySelector("bdi").offsetWidth;
}).map((place) => place.textContent)"""


def test_on_a_phone_every_place_is_named_and_can_be_pressed(dashboard, demo, new_page, snap):
    c, page = demo(), new_page(PHONE)
    c.place_group("Draj")
    atlas = open_map(page, dashboard(c))
    expect(atlas.locator(".party")).to_be_in_viewport()
    c.place_group("Tyr")
    expect(atlas.locator(".stands b")).to_have_text("Tyr")
    expect(atlas.locator(".party")).to_be_in_viewport()
    snap(page, "map-phone")
    assert atlas.locator(".sheet").evaluate(UNREACHABLE) == []
    assert faults(page) == []


def test_buying_haggling_and_selling(dashboard, demo, page, snap):
    c = demo()
    c.place_group("Silver Spring")
    page.goto(dashboard(c))
    market, before = panel(page, "Market"), c.coins
    press(panel(page, "Camp"), "Pay 60 cp")
    open_tab(page, "Map")
    market.get_by_role("button", name="Buy Barrel").dblclick()
    expect(market).to_contain_text("Barrel")
    fill(form(market, "Water"), count=999)
    press(market, "Buy Water")
    expect(page.locator(".aw-refusal")).to_contain_text("gal short")
    fill(form(market, "Water"), count=20, price="1,5")
    press(market, "Buy Water")
    until(lambda: before - c.coins == Fraction("63.5"))
    choose(market, "Shelf", "Beasts and wagons")
    press(market, "Buy Mekillot")
    expect(page.locator(".aw-refusal")).to_contain_text("28.5 cp short")
    market.get_by_label("For").select_option(label="Korgan")
    fill(form(market, "Sell Greataxe"), price=30)
    press(market, "Sell Greataxe")
    expect(market).to_contain_text("201.5 cp")
    snap(page, "market", full_page=True)
    press(page, "Undo")
    expect(market).to_contain_text("171.5 cp")
    assert faults(page) == []
