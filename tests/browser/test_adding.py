"""Add anything, on the GM's screen and on a phone."""

from playwright.sync_api import expect

from tests.browser.pages import (
    choose,
    faults,
    form,
    on_day,
    open_sheet,
    panel,
    press,
    sit,
)
from tests.browser.servers import PHONE


def test_a_list_is_shown_asked_about_added_and_undone(demo, dashboard, page, snap):
    c = demo()
    before = c.party["Korgan"]
    page.goto(dashboard(c))
    on_day(page, c.day)
    adding = form(open_sheet(page, "Korgan", "Goods"), "Add anything")
    box, understood = adding.get_by_role("combobox"), adding.get_by_role("listitem")

    text = "two waterskins, 3 days of rations, 5 bits, longswrod, 4 ingots 20 lb, idol"
    box.press_sequentially(text)
    expect(understood).to_contain_text(
        ["Waterskin ×2, with 1 gal", "6 lb of food", "0.5 cp", "What is it?", "each", "weigh?"]
    )
    expect(box).to_be_focused()
    snap(page, "adding-asks", full_page=True)
    box.press("Enter")
    expect(page.locator(".aw-refusal")).to_contain_text("longswrod")
    expect(adding.get_by_label("Longsword")).to_be_focused()
    expect(box).to_have_value(text)
    assert c.party["Korgan"] == before
    snap(page, "adding-refused", full_page=True)

    page.reload()
    expect(box).to_have_value(text)
    adding.get_by_label("Longsword").check()
    adding.get_by_label("Empty").check()
    adding.get_by_label("All 4 together").check()
    adding.get_by_label("Pounds").press_sequentially("1/2")
    settled = ["Waterskin ×2, empty", "Longsword, 3 lb", "Ingots ×4, 20 lb", "Idol, ½ lb"]
    expect(understood).to_contain_text(settled)
    assert not faults(page)
    snap(page, "adding-answered-narrow-dark", full_page=True)

    adding.get_by_label("Pounds").press("Enter")
    expect(adding).to_contain_text("Added: Waterskin ×2, empty")
    expect(box).to_have_value("")
    after = c.party["Korgan"]
    assert (after.water, after.food) == (before.water, before.food + 6)
    assert after.purse == before.purse + 0.5
    snap(page, "adding-added", full_page=True)
    press(page, "Undo")
    expect(adding).not_to_contain_text("Added")
    assert c.party["Korgan"] == before

    # Text that is given up leaves nothing behind.
    box.fill("3 torches")
    expect(understood).to_have_text(["Torch ×3, 3 lb in all"])
    open_sheet(page, "Korgan", "Health")
    open_sheet(page, "Korgan", "Goods")
    expect(box).to_have_value("")
    expect(understood).to_have_count(0)


def test_a_player_notes_loot_on_a_phone(demo, shared, new_page, snap):
    phone = sit(new_page(PHONE), shared, c := demo(), "Korgan")
    choose(phone, "Show", "Pack")
    adding = form(panel(phone, "Player"), "Add anything")
    box = adding.get_by_role("combobox")
    box.fill("obsidian dagger, crossbow, 20 cp")
    expect(adding).to_contain_text("Only the GM can add")
    adding.get_by_label("Weighs like Dagger").check()
    adding.get_by_label("Crossbow, light").check()
    expect(adding).to_contain_text("Crossbow, light, 5 lb")
    snap(phone, "adding-phone", full_page=True)
    assert not faults(phone)
    box.fill("obsidian dagger, crossbow")
    box.press("Enter")
    expect(adding).to_contain_text("Added: Obsidian dagger, 1 lb; Crossbow, light, 5 lb.")
    assert "Obsidian dagger" in c.world.member(c.party["Korgan"].id).pack.listed()
