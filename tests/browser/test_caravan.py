"""Tyr to Urik, with everything that can happen to a caravan."""

from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import (
    add_goods,
    choose,
    end_day,
    fill,
    form,
    goods,
    on_day,
    open_sheet,
    panel,
    press,
    row,
    told,
    unfold,
)


def test_from_tyr_to_urik_and_a_week_in_town(serve, page, tmp_path, closing, snap):
    c = closing(aw.Campaign.create(tmp_path / "urik.athas", seed=3, name="Tyr to Urik"))
    for name in ("Korgan", "Sefa", "Ilyra", "Pell"):
        c.add_member(name, strength=14, water=4, food=8)
    c.add_member("Oum", race="half-giant", water=8, food=20)
    for name in ("Dust", "Grit"):
        c.add_member(name, race="kank")
    page.goto(serve("open", c.path).address)
    on_day(page, 1)
    sheet, camp, chronicle = (panel(page, name) for name in ("Party", "Camp", "Chronicle"))

    # A wagon, loaded and hitched, and a rider.
    unfold(sheet, "Caravan")
    press(sheet, "Add vehicle")
    expect(camp).to_contain_text("Moving on leaves Wagon behind")
    open_sheet(page, "Wagon")
    add_goods(sheet, "3 barrels")
    add_goods(sheet, "260 lb food")
    sheet.get_by_role("combobox", name="Hitch").select_option(label="Dust")
    expect(sheet).to_contain_text("held back by Dust at 0 ft, hauling Wagon")
    sheet.get_by_role("combobox", name="Hitch").select_option(label="Oum")
    expect(sheet).to_contain_text("24 miles a day")
    snap(page, "caravan-wagon", full_page=True)
    open_sheet(page, "Pell", "Travel").get_by_label("Rides").select_option(label="Grit")
    expect(row(page, "Pell")).to_contain_text("on Grit")

    # Gear from the list and of our own, and a hoard.
    open_sheet(page, "Korgan", "Goods")
    expect(sheet.locator('datalist option[value="Greataxe"]')).to_be_attached()
    add_goods(sheet, "greataxe")
    expect(goods(sheet, "Greataxe", "Greataxe").get_by_label("Pounds each")).to_have_value("7")
    add_goods(sheet, "Cahulaks 4 lb")
    expect(sheet.locator('datalist option[value="Cahulaks"]')).to_be_attached()
    goods(sheet, "Water", "Water").get_by_label("Private hoard").check()
    expect(row(page, "Korgan")).to_contain_text("4 private")
    snap(page, "caravan-goods", full_page=True)

    unfold(camp, "Sources")
    camp.get_by_label("Who casts Create Water every day").select_option(label="Ilyra")
    expect(row(page, "Ilyra")).to_contain_text("Create Water")
    press(camp, "Goodberry today")
    expect(camp).to_contain_text("food for 10, today")
    snap(page, "caravan-sources")
    end_day(page, 2)
    assert c.food == 312

    # A cache is dragged, dropped, left behind and picked up.
    open_sheet(page, "Oum", "Goods")
    fill(water := goods(sheet, "Water", "Drop"), water=4)
    water.get_by_label("It is").select_option("pile")
    press(water, "Part with it")
    open_sheet(page, "Cache").get_by_label("Dragged by").select_option(label="Sefa")
    expect(row(page, "Sefa")).to_contain_text("hauls Cache")
    open_sheet(page, "Sefa", "Travel").get_by_label("Pulls or drags").select_option(label="Nothing")
    expect(row(page, "Cache")).to_contain_text("Stays behind")
    end_day(page, 3)
    expect(row(page, "Cache")).to_contain_text("Left on day 2, 24 miles away")
    press(row(page, "Cache"), "Pick up")
    told(page, "Cache is fetched from 24 miles away")

    # Raiders slash a barrel and kill Ilyra, who is raised. A stranger is found, with bad food.
    open_sheet(page, "Wagon")
    fill(barrel := goods(sheet, "Barrel", "Drop"), count=1)
    barrel.get_by_label("It is").select_option("destroyed")
    press(barrel, "Part with it")
    told(page, "Wagon loses 40 gal of water and Barrel (destroyed)")
    press(open_sheet(page, "Ilyra", "Health"), "Kill")
    expect(row(page, "Ilyra")).to_contain_text("Dead")
    press(sheet, "Revive")
    unfold(sheet, "Add member")
    fill(form(sheet, "Add a member"), name="Stranger", exhaustion=1)
    page.keyboard.press("Enter")
    add_goods(open_sheet(page, "Stranger", "Goods"), "3 lb defiled food")
    expect(row(page, "Stranger")).to_contain_text("3 defiled")
    press(camp, "Purify defiled supplies")
    told(page, "Purified: 0 gal of water and 3 lb of food")
    end_day(page, 4)

    # The scouts go ahead, and Korgan's player is away.
    open_sheet(page, "Korgan", "Travel").get_by_label("Off-screen").check()
    expect(row(page, "Korgan")).to_contain_text("Off-screen")
    unfold(sheet, "Caravan")
    form(sheet, "Split the party").get_by_label("Sefa").check()
    press(sheet, "Split off")
    scouts = camp.locator("form > div").filter(has=page.get_by_role("heading", name="Scouts"))
    choose(scouts, "Pace", "Fast")
    snap(page, "caravan-split", full_page=True)
    end_day(page, 5)
    assert [group.miles for group in c.world.groups] == [96, 102]
    press(sheet, "Rejoin Party")
    told(page, "Scouts rejoins Party")

    # Day 3 was entered wrong: the barrel was only spilled.
    water = c.water
    unfold(chronicle, "Find")
    fill(form(chronicle, "Find a day"), day=3)
    press(chronicle, "Go")
    entry = chronicle.get_by_role("listitem").filter(has_text="Barrel (destroyed)").first
    press(entry, "More")
    entry.get_by_label("How").select_option("spilled")
    press(entry, "Preview the change")
    expect(entry).to_contain_text("Wagon: goods: Barrel ×2, Canteen ×4 → Barrel ×3")
    snap(page, "caravan-amend", full_page=True)
    press(entry, "Make the change")
    told(page, "Wagon loses 40 gal of water (spilled)")
    press(page, "Undo")
    told(page, "Barrel (destroyed)")
    press(page, "Redo")
    press(chronicle, "Back to today")
    told(page, "Amended “Lose” of day 3")
    assert c.water == water

    # The road runs dry, and stops the days. Then Urik.
    unfold(camp, "Pass days")
    fill(form(camp, "Pass days"), days=30)
    press(camp, "On the road")
    told(page, "Stopped early")
    assert c.miles >= 131
    arrived = c.day
    fill(form(camp, "Pass days"), days=7)
    press(camp, "As if in town")
    on_day(page, arrived + 7)
    assert [member.exhaustion for member in c.party.values()] == [0] * 8
    press(page, "Undo")
    on_day(page, arrived)
