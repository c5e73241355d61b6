"""Double clicks, half-typed values, reloads and a server that falls silent."""

import secrets
import signal

import pytest
from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.access.hosting import Hosting
from athas_widgets.campaign import catalog
from tests.browser import servers
from tests.browser.pages import (
    fill,
    form,
    goods,
    kernel_of,
    on_day,
    open_sheet,
    open_tab,
    panel,
    plan,
    press,
    set_up,
    settled,
    told,
    unfold,
)
from tests.browser.servers import until

# Counts what the page sends, and keeps count of what is unanswered.
WIRETAP = """(() => {
    window.sent = []; window.open = () => {};
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        const found = text.match(/"kind":"(?:command|do)","name":"(\\w+)"/);
        if (found && found[1] !== "draft") window.sent.push(found[1]);
        return send.call(this, data);
    };
})()"""
NEXT_KIND = """(seen) => {
    for (const button of document.querySelectorAll(".aw button:is([data-command], [data-do])")) {
        const kind = button.dataset.command ?? button.dataset.do;
        const idle = button.ariaDisabled === "true" || button.ariaPressed === "true";
        if (!seen.includes(kind) && !idle && button.checkVisibility()) return kind;
    }
}"""
REPEATED = {"draw", "undo", "redo", "edit_action"}


def slow_double_click(page, button):
    """The page has been redrawn before the second click, which is when it can go astray."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settled(page)


def double_click_every_kind(page, seen):
    """Of those on show, but for the buttons that open and close."""
    while kind := page.evaluate(NEXT_KIND, [*seen, "show", "fold", "open", "plan"]):
        seen.add(kind)
        # A locator, since odds that come in late can replace the button.
        button = page.locator(
            f'.aw button:is([data-command="{kind}"], [data-do="{kind}"]):visible'
            ':not([aria-disabled="true"], [aria-pressed="true"])'
        ).first
        page.evaluate("sent.length = 0")
        slow_double_click(page, button)
        sent = page.evaluate("sent")
        assert sent == [kind] or (kind in REPEATED and sent == [kind] * 2), (kind, sent)
        page.keyboard.press("Escape")
        expect(page.locator(".aw-journey-planner [aria-busy=true]")).to_have_count(
            0, timeout=120_000
        )


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_no_double_click_does_two_things(rules, dashboard, demo, new_page):
    c, page, seen = demo(rules), new_page({"width": 1366, "height": 1400}), set()
    first, second, third = list(c.party)[:3]
    c.add_gear(second, "Torch", weight=1)
    c.add_gear(second, "Rope", weight=1)
    page.add_init_script(WIRETAP)
    page.goto(dashboard(c))
    on_day(page, 4)
    for opener in ("Sources", "Caravan"):
        slow_double_click(page, button := page.get_by_role("button", name=opener, exact=True))
        expect(button).to_have_attribute("aria-expanded", "true")
    for name in ("Set up", "Play"):
        open_tab(page, name)
        double_click_every_kind(page, seen)
    for name, tab in ((second, "Goods"), (first, "Health"), (first, "Sheet"), (third, "Sheet")):
        sheet = open_sheet(page, name, tab)
        if tab == "Goods":
            goods(sheet, "Rope", "Drop")
        double_click_every_kind(page, seen)
    unfold(page, "Pass days")
    panel(page, "Chronicle").get_by_role("button", name="More").first.click()
    expect(form(page, "Amend this entry")).to_be_visible()
    double_click_every_kind(page, seen)
    page.get_by_role("button", name="Where to?").first.click()
    expect(page.get_by_role("group", name="Heading")).to_be_visible()
    double_click_every_kind(page, seen)
    c.place_group("Tyr")
    for holder in c.world.within_reach(c.world.main_group.id):  # So that there is a load to pack.
        c.set_supplies(holder.id, water=0)
    plan(page, "Legs and plan")
    expect(page.get_by_role("button", name="Pack this load")).to_be_visible(timeout=120_000)
    # Last, since a journey under way is not saved as a route.
    double_click_every_kind(page, planned := {"set_out"})
    planned.remove("set_out")
    double_click_every_kind(page, planned)
    assert {
        "end_day",
        "part_with",
        "kill",
        "revive",
        "remove_member",
        "make",
        "revoke",
        "pass_days",
        "set_out",
    } <= seen
    assert {"add_leg", "remove_leg", "save", "set_out"} <= planned


def test_the_start_page_and_a_phone_take_a_double_click_as_one(shared, page, browser):
    page.add_init_script(WIRETAP)
    page.goto(shared.address)
    slow_double_click(page, page.get_by_role("button", name="Ready party: SAGA"))
    slow_double_click(page, page.get_by_role("button", name="Ready party: D&D 5e"))
    slow_double_click(page, page.get_by_role("button", name="Delete Out of").first)
    assert page.evaluate("sent") == ["demo", "demo", "delete"]
    page.locator(".shelf a").click()
    set_up(page, "Players")
    (file,) = (listing.file for listing in catalog.listings())
    with (
        aw.Campaign.open(file) as c,
        browser.new_context(viewport=servers.PHONE, has_touch=True) as phone,
    ):
        hero = c.world.members[0]
        press(panel(page, "Players").get_by_role("group", name=hero.name), "Make link")
        for _ in range(2):
            c.call_action(hero.id, "strength", has_edge=False)
        (hand := phone.new_page()).goto(page.get_by_label(f"Link for {hero.name}").input_value())
        box = hand.locator("button.card").first.bounding_box()
        for _ in range(2):
            hand.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            hand.wait_for_timeout(120)
        settled(hand)
        assert len(c.world.actions) == 1


def test_two_clicks_on_purpose_and_ticks_that_stay_with_their_cards(dashboard, demo, page, snap):
    s = demo("saga")
    page.goto(dashboard(s))
    entries = len(s.journal)
    slow_double_click(page, page.get_by_role("button", name="Draw a card"))
    assert len(s.journal) == entries + 2
    page.get_by_role("button", name="Undo", exact=True).dblclick()
    until(lambda: len(s.journal) == entries)

    hero = s.world.members[0]
    unfold(page, "Wounds and cards")
    wounds = form(page, "Wounds")
    for card in hero.hand[:2]:
        wounds.get_by_label(str(card)).check()
    fill(wounds, damage=sum(card.value for card in hero.hand[:2]))
    press(wounds, "Take wounds")
    expect(wounds.get_by_role("checkbox")).to_have_count(len(hero.hand) - 2)
    expect(wounds.get_by_role("checkbox", checked=True)).to_have_count(0)
    wounds.get_by_label(str(hero.hand[-1])).check()
    s.heal(hero.id)
    s.wound(hero.id, 1, cards=[str(hero.hand[2])])
    expect(wounds.get_by_label(str(hero.hand[2]))).to_have_count(0)
    expect(wounds.get_by_role("checkbox", checked=True)).to_have_value(str(hero.hand[-1]))

    press(page, "Show this hand only")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    unfold(page, "Real cards")
    snap(page, "real-cards", full_page=True)


def test_the_cards_follow_what_is_typed_and_a_tap_straight_after_plays_it(dashboard, demo, page):
    s = demo("saga")
    page.goto(dashboard(s))
    deck, entries = panel(page, "Fate Deck"), len(s.journal)
    hand, opposition = deck.locator(".seat .cards"), deck.get_by_label("Opposition")
    press(deck, "Brannoc")
    expect(deck.get_by_label("Ability")).to_contain_text("Strength 8")
    expect(hand).to_contain_text("100%")
    opposition.press_sequentially("12")
    expect(hand).not_to_contain_text("100%")
    expect(opposition).to_be_focused()

    opposition.press_sequentially("x")
    opposition.fill("")
    expect(hand).to_contain_text("100%")
    expect(page.get_by_role("alert")).to_have_count(0)
    name = deck.get_by_label("Action or skill")
    name.press_sequentially("Kick the  door ", delay=20)
    expect(name).to_have_value("Kick the  door ")

    opposition.fill("twelve")
    (card := hand.locator("button.card").first).click()
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    assert len(s.journal) == entries

    opposition.fill("12")
    card.click()
    told(page, "against 8 + 12")
    name.fill("Lift the bar")
    press(deck, "Call it for the player")
    told(page, "(Lift the bar): Strength against 8 + 12")


def test_a_tab_whose_campaign_is_deleted_leads_to_the_start_page(shared, page, snap):
    page.goto(shared.address)
    press(page, "Ready party: D&D", exact=False)
    on_day(page, 4)
    (listing,) = catalog.listings()
    catalog.delete(listing.file, Hosting("local"))
    press(page, "End day")
    expect(panel(page, "Campaign")).to_contain_text("has been deleted")
    expect(page.get_by_role("alert")).to_contain_text("has been deleted")
    assert page.get_by_role("alert").bounding_box()["height"] <= 1
    snap(page, "deleted-under-a-tab")
    page.get_by_role("link", name="Campaigns").click()
    expect(page.get_by_text("Deleted campaigns")).to_be_visible()


def test_an_amendment_is_what_its_form_says(dashboard, demo, page, snap):
    c = demo()
    page.goto(dashboard(c))
    chronicle = panel(page, "Chronicle")
    chronicle.get_by_title("End day: every line").last.click()
    amend = form(page, "Amend this entry")
    expect(amend.locator("[name=hot]")).to_have_value("yes")
    amend.locator("[name=hot]").select_option("no")
    press(amend, "Preview the change")
    expect(amend).to_contain_text("Today would change like this")
    snap(page, "amend-one-day", full_page=True)
    fill(amend, hours=4)
    press(amend, "Make the change")
    expect(page.get_by_role("alert")).to_contain_text("nothing was saved")
    expect(amend).to_contain_text("Party: miles")
    previewed = amend.get_by_role("listitem").filter(has_text="Party: miles").inner_text()
    press(amend, "Make the change")
    told(page, "Amended")
    assert previewed == f"Party: miles: 64 → {c.miles}"
    assert (c.world.groups[0].conditions.hot, c.world.groups[0].conditions.hours) == (True, 8)


def test_typing_is_back_as_soon_as_its_button_is(dashboard, demo, page):
    page.goto(dashboard(demo()))
    page.get_by_label("Note", exact=True).fill("Half a thought")
    page.add_init_script("""new MutationObserver((_, watcher) => {
        const button = document.querySelector('[data-command="note"]');
        if (button) watcher.disconnect(), button.click();
    }).observe(document, {childList: true, subtree: true})""")
    page.reload()
    expect(panel(page, "Chronicle").locator(".entries")).to_contain_text("Half a thought")


def test_typing_outlives_a_reload_and_a_refused_value_starts_nothing(
    shared, dashboard, demo, page, snap
):
    c = demo()
    c.leave_route()
    page.goto(dashboard(c))
    page.get_by_label("Note", exact=True).fill("Half a thou")
    sheet = open_sheet(page, "Sefa", "Sheet")
    sheet.get_by_label("Strength").fill("17")
    page.evaluate("addEventListener('change', (event) => event.stopPropagation(), true)")
    page.evaluate("location.reload()")
    expect(sheet.locator("[data-unsaved]")).to_have_value("17")
    expect(page.get_by_label("Note", exact=True)).to_have_value("Half a thou")
    snap(page, "after-reload", full_page=True)
    sheet.get_by_label("Strength").press("Enter")
    until(lambda: c.party["Sefa"].strength == 17)
    press(page, "Add note")
    told(page, "Half a thou")
    page.reload()
    expect(page.get_by_label("Note", exact=True)).to_have_value("")

    plan(page).get_by_role("combobox", name="Journey").select_option(label="A blank route")
    settled(page)
    page.get_by_label("Miles", exact=True).fill("200 km")
    press(page, "Set out")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    assert not c.world.groups[0].journey
    page.get_by_label("Miles", exact=True).fill("200")
    expect(page.get_by_title("Take back the change to a leg")).to_be_visible()
    shared.kernel(kernel_of(page)).kill()
    press(page, "Set out")
    journey = until(lambda: page.wait_for_timeout(100) or c.world.groups[0].journey, 90)
    assert [leg.miles for leg in journey.legs] == [200]
    expect(panel(page, "Journey planner")).to_contain_text("200 miles left")


def test_a_silent_server_shows_within_ten_seconds(shared, dashboard, demo, page):
    page.goto(dashboard(demo()))
    on_day(page, 4)
    shared.process.send_signal(signal.SIGSTOP)
    try:
        expect(page.get_by_role("alert")).to_contain_text("Connection lost", timeout=10_000)
        press(page, "End day")
    finally:
        shared.process.send_signal(signal.SIGCONT)
    on_day(page, 5)
    expect(page.locator(".aw-offline")).to_have_count(0)


def test_an_idle_visitor_s_campaign_is_made_and_the_notice_is_read_once(serve, page, home):
    page.goto((server := serve("host", "--idle-seconds", 15)).address)
    fill(page, name="Slow to decide")
    kernel = kernel_of(page)
    until(lambda: servers.status(f"{server.origin}/api/kernels/{kernel}") == 404)
    press(page, "Create campaign")
    expect(page.get_by_text("Slow to decide")).to_be_visible(timeout=90_000)
    press(page, "Got it")
    page.reload()
    on_day(page, 1)
    expect(page.get_by_text("only key to your campaign")).to_have_count(0)
    assert len(list((home / "campaigns").iterdir())) == 1


def test_a_long_upload_shows_its_progress(serve, page, tmp_path, snap):
    with aw.Campaign.demo("5e", path := tmp_path / "long.athas") as c:
        c.repo.database.sql.execute("PRAGMA synchronous = OFF")
        while path.stat().st_size < 12_000_000:
            c.note(secrets.token_urlsafe(7400))
    page.goto((server := serve("host")).address)
    expect(page.get_by_text("Open a campaign file")).to_be_visible()
    # Held still, so that it takes over a second on any machine.
    server.process.send_signal(signal.SIGSTOP)
    try:
        page.locator("[type=file]").set_input_files(path)
        expect(page.locator(".aw-progress")).to_contain_text("Sending…")
        snap(page, "uploading")
    finally:
        server.process.send_signal(signal.SIGCONT)
    on_day(page, 4)
