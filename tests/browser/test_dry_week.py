"""The SAGA rules, in real Voilà."""

from playwright.sync_api import expect

from tests.browser.pages import (
    end_day,
    fill,
    form,
    on_day,
    open_sheet,
    panel,
    press,
    row,
    say,
    set_apart,
    told,
    unfold,
)
from tests.browser.test_screens import covered_by_refusal
from tests.parties import stacked


def tap(page, name, aura):
    """The table's own card, for tonight's draw."""
    page.get_by_role("radiogroup", name=f"Aura of {name}").get_by_label(aura).check()


def test_a_dry_week(dashboard, page, new_page, s, tmp_path, closing, snap):
    s.add_member("Sefa", endurance=9, spirit=4, edge=3, water=2)
    s.add_member("Brannoc", endurance=6, armor="heavy", water=2)
    s.add_member("Tchak", race="thri-kreen")
    top = "9 moons, 9 orbs, 8 moons, 4 swords, 3 crowns, 7 moons, 8 orbs, 7 orbs, 6 moons, 8 crowns"
    hands = {
        "Sefa": "2 swords, 3 arrows, 1 dragons, 5 moons",
        "Brannoc": "2 orbs, 1 arrows, 9 hearts, 6 crowns",
    }
    s = closing(stacked(s, top, tmp_path / "week.athas", **hands))
    page.goto(dashboard(s))
    on_day(page, 1)
    camp, deck = panel(page, "Camp"), panel(page, "Fate Deck")

    # Day 1: the armor is too much for Brannoc.
    press(camp, "Armor scene")
    expect(deck).to_contain_text("Endurance 6 against 16")
    snap(page, "saga-armor")
    press(deck, "2 of Orbs", exact=False)
    expect(row(page, "Brannoc")).to_contain_text("Overheated")
    expect(row(page, "Brannoc")).to_contain_text("−2 to actions")

    # Sefa trumps twice and adds the Edge, with a refresh in the middle.
    deck.get_by_label("Difficulty").select_option("16")
    expect(deck).to_contain_text("trump")
    snap(page, "saga-odds")
    press(deck, "2 of Swords", exact=False)
    expect(deck).to_contain_text("5 + 2 + 4 + 3 = 14")
    page.reload()
    expect(deck).to_contain_text("Add the Edge?")
    snap(page, "saga-edge")
    press(deck, "3 of Arrows", exact=False)
    expect(deck).to_contain_text("= 17")
    expect(deck).to_contain_text("Success")
    end_day(page, 2)

    # Day 2: nothing to drink. Sefa's Dragon is a mishap, and Brannoc fails.
    say(camp, "Rations", "none")
    set_apart(camp, "Sefa")
    set_apart(camp, "Brannoc")
    tap(page, "Sefa", "White")
    tap(page, "Brannoc", "White")
    snap(page, "saga-preview")
    end_day(page, 3)
    press(page, "End day")
    expect(page.get_by_role("alert")).to_contain_text("Sefa still owes the desperation check")
    deck.get_by_label("Edge", exact=True).uncheck()
    expect(deck).to_contain_text("100% mishap")
    expect(page.locator('.cards > [data-key="1 of Dragons"]:visible')).to_have_count(1)
    press(deck, "1 of Dragons", exact=False)
    expect(row(page, "Sefa")).to_contain_text("Mad for water")
    dark = new_page(scheme="dark")
    dark.goto(dashboard(s))
    on_day(dark, 3)
    snap(dark, "saga-dark")
    press(deck, "1 of Arrows", exact=False)
    expect(row(page, "Brannoc")).to_contain_text("Desperate for water")

    # Day 3: Brannoc dies.
    tap(page, "Sefa", "Black")
    tap(page, "Brannoc", "Black")
    end_day(page, 4)
    unfold(panel(page, "Party"), "The dead")
    expect(row(page, "Brannoc")).to_contain_text("Dead of dehydration")
    expect(camp).to_contain_text("desperation is Challenging")

    # Days 4 to 7: a well, and Sefa comes back to herself.
    unfold(camp, "Sources")
    press(camp, "Well every day")
    say(camp, "Rations", "full")
    for day in (5, 6, 7, 8):
        tap(page, "Sefa", "Black")
        end_day(page, day)
    told(page, "Sefa is no longer mad")
    assert (s.party["Sefa"].penalty, s.party["Sefa"].mad, s.party["Tchak"].penalty) == (0, False, 0)


def test_the_card_table(dashboard, demo, page, snap):
    s = demo("saga")
    page.goto(dashboard(s))
    on_day(page, 4)
    snap(page, "saga-light")
    deck, camp = panel(page, "Fate Deck"), panel(page, "Camp")
    top = s.world.pile[0]
    press(deck, "Draw a card", exact=False)
    expect(deck).to_contain_text(f"{top} {s.world.aura(top).title()} aura")

    press(deck, "Oum")
    unfold(deck, "Wounds and cards")
    fill(form(deck, "Wounds"), damage=1)
    press(deck, "Take wounds")
    expect(row(page, "Oum")).to_contain_text("1 wound")
    press(deck, "Heal a card")
    unfold(deck, "Real cards")
    press(deck, "9 of Orbs")
    expect(deck.locator(".sum")).to_contain_text("+ 9")

    press(deck, "Show this hand only")
    hand = page.get_by_role("dialog", name="Oum’s hand")
    expect(hand.locator(".card")).to_have_count(4)
    assert "%" not in deck.inner_text() and "against" not in deck.inner_text()
    snap(page, "saga-one-hand")
    hand.locator(".card").first.click()
    expect(hand.locator(".sum")).to_be_visible()
    press(hand, "Back to the table")

    deck.get_by_label("We have our own deck").check()
    press(camp, "Armor scene")
    snap(page, "saga-own-deck")
    press(deck, "1 of Helms")
    expect(deck).to_contain_text("Flip the top card")
    press(deck, "2 of Moons")
    press(deck, "Red")
    told(page, "Brannoc draws red")
    assert s.party["Brannoc"].penalty == 1
    open_sheet(page, "Brannoc", "Sheet")
    snap(page, "saga-sheet")


def test_an_owed_check_takes_real_cards_and_an_amendment_shows_its_line(
    dashboard, demo, page, snap
):
    s = demo("saga")
    s.armor_scene("Brannoc")
    page.goto(dashboard(s))
    camp, deck, chronicle = (panel(page, name) for name in ("Camp", "Fate Deck", "Chronicle"))
    expect(camp).to_contain_text("×2, armor")
    hand = s.party["Brannoc"].hand
    unfold(deck, "Real cards")
    press(deck, "1 of Helms")
    expect(deck).to_contain_text("Flip the top card")
    press(deck, "2 of Moons")
    expect(deck).to_contain_text("Which aura?")
    press(deck, "Red")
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
    fill(chronicle, difficulty=2)
    press(chronicle, "Make the change")
    expect(change).to_contain_text("against 2. Success.")
    expect(page.locator(".aw-refusal")).to_be_in_viewport()
    assert covered_by_refusal(change.locator("p, li")) == []
