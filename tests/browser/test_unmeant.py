"""A press does what was meant, a cover stays up, and a fault leaves the page working."""

import json
import shutil

from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import (
    choose,
    end_day,
    fill,
    form,
    kernel_of,
    make_link,
    open_sheet,
    panel,
    press,
    settled,
    told,
    unfold,
)

# Notes any frame that is painted with a secret on the page and no cover over it.
LOOKOUT = """(function look() {
    const secret = document.querySelector(".aw-chronicle, .hands");
    if (secret && !document.querySelector("dialog:modal")) window.exposed = true;
    requestAnimationFrame(look);
})()"""


def test_one_hand_stays_alone_through_keys_a_reload_and_a_restart(serve, demo, page, snap):
    s = demo("saga")
    s.note("The guide is a spy.")
    page.goto((server := serve("open", s.path)).address)
    deck, entries = panel(page, "Fate Deck"), len(s.journal)
    press(deck, "Brannoc")
    deck.get_by_label("Ability").select_option("spirit")
    deck.get_by_label("Difficulty").select_option("12")
    deck.get_by_label("Action or skill").fill("Stare him down")
    press(deck, "Show this hand only")
    hand = page.get_by_role("dialog", name="Brannoc’s hand")
    expect(hand).to_be_visible()
    for key in ("Enter", "Alt+e", "Alt+z", "Alt+d", "Alt+n", *["Tab"] * 12, *["Shift+Tab"] * 12):
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.matches('body, dialog, dialog *')"), key
    settled(page)
    assert len(s.journal) == entries

    page.add_init_script(LOOKOUT)
    page.reload()
    expect(hand).to_contain_text("Stare him down. Spirit")
    assert not page.evaluate("window.exposed")
    with page.expect_event("load", timeout=120_000):
        server.close()
        expect(hand.get_by_role("alert")).to_contain_text("Connection lost")
        snap(page, "covered-and-offline")
        serve("open", s.path, port=int(server.origin.rpartition(":")[2]))
    hand.locator("button.card").first.click()
    expect(hand.locator(".sum")).to_be_visible()
    assert not page.evaluate("window.exposed")
    action = s.world.last_action or s.world.actions[0]
    assert (action.ability, action.difficulty, action.name) == ("spirit", 12, "Stare him down")

    press(hand, "Back to the table")
    expect(deck.locator(".hands")).to_be_visible()
    page.reload()
    press(page, "Draw a card", exact=False)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_lists_keep_their_choice_and_enter_guesses_nothing(dashboard, demo, page, snap):
    c = demo()
    for name in ("Ambushes", "Omens"):
        c.define("table", name, die=4, rows=[{"roll": "1-4", "text": f"Of the {name}"}])
    page.goto(dashboard(c))
    camp, entries = panel(page, "Camp"), len(c.journal)

    def done():
        settled(page)
        return list(c.journal)[entries:]

    unfold(camp, "Pass days")
    camp.get_by_label("Days", exact=True).press("Enter")
    expect(page.get_by_role("alert")).to_have_text(
        "Press “On the road”, “Stay here”, or “As if in town”."
    )
    snap(page, "which-button")
    amount = open_sheet(page, "Sefa", "Health").get_by_label("Amount")
    amount.fill("5")
    amount.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Press “Damage” or “Heal”.")
    (most := open_sheet(page, "Sefa", "Sheet").get_by_label("Most hit points")).fill("")
    most.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Type a value, or press Escape.")
    most.press("Escape")
    assert not done()

    unfold(camp, "Road")
    rolling = form(camp, "Roll on a table")
    rolling.get_by_label("Table").select_option("Omens")
    for die in (2, 3):
        fill(rolling, roll=die)
        rolling.get_by_label("Real die").press("Enter")
        expect(rolling.get_by_label("Real die")).to_have_value("")
    assert [str(entry).count("Of the Omens") for entry in done()] == [1, 1]

    choose(camp, "Show", "Hazard")
    camp.get_by_role("combobox", name="Hazard").select_option("Rock slide")
    hazard, entries = form(camp, "Hazard"), len(c.journal)
    expect(hazard.get_by_label("Damage", exact=True)).to_have_value("2d6")
    fill(hazard, damage="")
    hazard.get_by_label("Real dice for Sefa").fill("1")
    hazard.get_by_label("Real dice for Sefa").press("Enter")
    press(hazard, "Make the saves")
    expect(page.get_by_role("alert")).to_contain_text("say what failure costs")
    assert not done()

    before = {name: member.hp for name, member in c.party.items()}
    fill(hazard, exhaustion=1)
    hazard.get_by_role("checkbox", name="Korgan").uncheck()
    press(hazard, "Make the saves")
    expect(hazard.get_by_label("Real dice for Sefa")).to_have_value("")
    snap(page, "hazard-again", full_page=True)
    press(hazard, "Make the saves")
    assert ["Korgan" in str(entry) for entry in done()] == [False, False]
    assert {name: member.hp for name, member in c.party.items()} == before


def test_pages_work_with_the_browsers_storage_blocked(serve, browser, tmp_path, closing):
    (profile := tmp_path / "profile" / "Default").mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (profile / "Preferences").write_text(json.dumps(blocked))
    strict = closing(
        browser.browser_type.launch_persistent_context(
            profile.parent, executable_path=shutil.which("chromium"), channel="chromium"
        )
    )
    faults = []
    strict.on("weberror", lambda error: faults.append(error.error.stack))
    (page := strict.new_page()).goto(serve("host").address)
    assert page.evaluate("() => { try { localStorage } catch { return true } }")
    press(page, "Ready party: D&D", exact=False)
    press(page, "Got it")
    end_day(page, 5)
    expect(page.get_by_text("only key to your campaign")).to_have_count(0)
    page.locator("[data-theme]").click()
    (phone := strict.new_page()).goto(make_link(page, "Sefa"))
    choose(phone, "Your water", "Half")
    told(page, "By Sefa’s player")
    assert not faults


FAULTY = """
import os, time, athas_widgets as aw

class Faulty(aw.Widget):
    template = '''{% for name in ("fail", "stop") %}<button {{ do(name) }}>{{ name }}</button>
        {% endfor %}'''

    def do_fail(self):
        self.send({"news": "A message of its own, which is no reply."})
        raise ValueError("It <b>broke</b>.")

    def do_stop(self):
        time.sleep(0.5)  # So that the server has heard that it is busy.
        os._exit(1)

table = aw.Table()
aw.screen(aw.Banner(table), Faulty(table), aw.Camp(table))
"""


def test_a_fault_in_a_served_notebook_leaves_its_page_working(serve, demo, page, tmp_path, snap):
    c = demo()
    chart = "aw.Campaign.demo('5e').chart('water')"
    servers.write_notebook(tmp_path / "mine.ipynb", FAULTY, chart)
    page.goto(serve("open", c.path, "--dashboard", tmp_path / "mine.ipynb").address)
    press(page, "fail")
    fault = page.get_by_role("alert")
    expect(fault).to_contain_text("It <b>broke</b>.")
    expect(fault.locator("pre")).to_be_hidden()
    fault.get_by_text("Traceback", exact=True).click()
    assert 'do_fail\n    raise ValueError("It <b>broke</b>.")' in fault.locator("pre").inner_text()
    expect(page.locator(".jp-RenderedVegaCommon5 svg.marks")).to_be_visible()
    snap(page, "traceback", full_page=True)
    end_day(page, 5)
    expect(page.get_by_text("setData")).to_have_count(0)

    first = kernel_of(page)
    press(page, "stop")
    expect(page.get_by_text("No answer came")).to_be_visible(timeout=120_000)
    assert kernel_of(page) != first
    end_day(page, 6)
