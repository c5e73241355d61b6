"""What the dashboards point out, offer and give back during a crossing."""

from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import choose, end_day, fill, on_day, panel, press, row, told, unfold
from tests.browser.servers import PHONE


def test_a_crossing_from_setting_out_to_town(serve, demo, page, snap):
    c = demo()
    c.start_route("Short way", legs=[{"miles": 40, "oasis": True}, {"miles": 40}])
    page.goto(serve("open", c.path).address)
    camp, banner = panel(page, "Camp"), panel(page, "Campaign")
    choose(camp, "Water ration", "Half")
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

    expect(camp).to_contain_text("Oasis tonight")
    snap(page, "oasis")
    unfold(camp, "By member")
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
    press(camp, "Spend days in town")
    first = c.day
    press(camp, "In town")
    told(page, f"Days {first}–{first + 6}")
    snap(page, "town")

    page.set_viewport_size(PHONE)
    expect(page.get_by_role("button", name="End day")).to_be_in_viewport()
    snap(page, "phone-first-screen")


def test_rows_out_of_view_catch_up(serve, tmp_path, closing, page):
    c = closing(aw.Campaign.create(tmp_path / "large.athas"))
    for number in range(40):
        c.add_member(f"Walker {number}", water=5, food=6)
    page.goto(serve("open", c.path).address)
    for day, gallons in ((2, 3), (3, 1)):
        end_day(page, day)
        expect(row(page, "Walker 39")).to_contain_text(f"{gallons} of 5 gal")
    # Undo is now out of view, and each press must still name the entry that is last.
    row(page, "Walker 39").scroll_into_view_if_needed()
    page.evaluate("for (const _ of [1, 2]) document.querySelector('[data-shortcut=Z]').click()")
    on_day(page, 1)


def test_the_planner_follows_typing_and_keeps_its_journey(serve, demo, page, snap):
    c = demo("saga")
    c.split("Sefa")
    for group in ("Party", "Scouts"):
        c.start_route("Tyr to Gulg", group=group)
    page.goto(serve("open", c.path).address)
    on_day(page, 4)
    snap(page, "two-groups")
    page.get_by_role("link", name="Odds from here").last.click()
    planner = panel(page, "Journey planner")
    expect(planner.get_by_label("Group").locator(":checked")).to_have_text("Scouts")

    page.get_by_role("link", name="Back to the game").click()
    page.get_by_role("link", name="Plan a journey").click()
    planner.get_by_role("combobox", name="Journey").select_option("Tyr to Urik")
    planner.get_by_label("Miles", exact=True).fill("45")
    expect(planner).to_contain_text("Likely to take 3 days")
    choose(planner, "Armor", "Off")
    page.get_by_role("link", name="Back to the game").click()
    page.get_by_role("link", name="Plan a journey").click()
    expect(planner.get_by_label("Miles", exact=True)).to_have_value("45")
    expect(planner).to_contain_text("Bare minimum")
    snap(page, "planner-advice")
    press(planner, "Set out")
    expect(planner).to_contain_text("45 miles left")
    assert not c.party["Brannoc"].armor_on


def test_an_owed_check_takes_real_cards_and_an_amendment_shows_its_line(serve, demo, page, snap):
    s = demo("saga")
    s.armor_scene("Brannoc")
    page.goto(serve("open", s.path).address)
    camp, chronicle = panel(page, "Camp"), panel(page, "Chronicle")
    expect(camp).to_contain_text("×2, armor")
    hand = s.party["Brannoc"].hand
    unfold(camp, "Real cards")
    press(camp, "1 of Helms")
    expect(camp).to_contain_text("Flip the top card")
    press(camp, "2 of Moons")
    expect(camp).to_contain_text("Which aura?")
    press(camp, "Red")
    expect(camp.get_by_role("group", name="Just now")).to_contain_text("Brannoc is overheated")
    assert s.party["Brannoc"].hand == hand
    snap(page, "check-result")

    s.act("Oum", "reason", 24, "1 of swords", own_deck=True, has_edge=False)
    press(chronicle.get_by_role("listitem").filter(has_text="Oum: Reason").first, "More")
    fill(chronicle, difficulty=1)
    press(chronicle, "Preview the change")
    change = chronicle.get_by_role("group", name="What would change")
    expect(change).to_contain_text("against 1. Success.")
    expect(change).to_be_in_viewport()
    snap(page, "amend-action")
