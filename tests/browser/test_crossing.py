"""The main job, from the start page, in real Voilà."""

import psutil
from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import (
    end_day,
    fill,
    form,
    kernel_of,
    on_day,
    open_sheet,
    panel,
    press,
    row,
    say,
    told,
    unfold,
)
from tests.browser.servers import status, until

ODD_NAME = "<img src=x onerror=alert(1)> 'قرقان' {{7*7}}"


def test_several_days_with_a_refresh_and_a_second_tab(shared, page, new_page, snap):
    page.goto(shared.address)
    expect(page.get_by_text("three days out of Tyr")).to_be_visible()
    snap(page, "start")
    press(page, "Ready party: D&D", exact=False)
    on_day(page, 4)
    expect(page.get_by_role("button", name="End day")).to_be_in_viewport()
    expect(row(page, "Dust")).to_be_in_viewport()
    snap(page, "gm-light")

    forage, camp = panel(page, "Forage"), panel(page, "Camp")
    say(forage, "Water to find", "abundant")
    unfold(forage, "Real dice")
    forage.get_by_role("group", name="Sefa").get_by_label("Adv.", exact=True).check()
    expect(forage.get_by_role("button", name="Roll Sefa for water: 84%")).to_be_visible()
    forage.get_by_label("Sefa’s dice for water").fill("3 19 4")
    snap(page, "gm-real-dice")
    press(forage, "Forage for all")
    told(page, "19 + 5 = 24 against DC 14, with advantage. Finds 7 gal")
    camp.get_by_label("Hit dice for Korgan").fill("1")
    camp.get_by_label("Real dice for Korgan").fill("9")
    end_day(page, 5)
    expect(row(page, "Korgan")).to_contain_text("40 / 45")

    say(camp, "Rations", "half full")
    expect(camp).to_contain_text("45% exhaustion 0 → 1")
    camp.get_by_label("Real dice for Korgan").fill("2")
    snap(page, "gm-half-water")
    end_day(page, 6)
    expect(row(page, "Korgan").get_by_role("img", name="Exhaustion 1")).to_be_visible()

    page.reload()
    on_day(page, 6)
    tab = new_page(scheme="dark")
    tab.goto(page.url)
    on_day(tab, 6)
    snap(tab, "gm-dark")
    end_day(tab, 7)
    on_day(page, 7)
    press(page, "Undo")
    on_day(tab, 6)
    press(tab, "Redo")
    on_day(page, 7)

    page.get_by_role("link", name="Campaigns").click()
    press(page, "Delete Out of Tyr")
    press(page, "Undo")
    page.get_by_role("link", name="Out of Tyr").click()
    on_day(page, 7)


def test_a_new_campaign_with_bad_input_and_odd_names(shared, page, snap):
    page.goto(shared.address)
    fill(page, name=ODD_NAME)
    press(page, "Create campaign")
    on_day(page, 1)
    snap(page, "gm-empty")
    press(page, "End day")
    expect(page.get_by_role("alert")).to_contain_text("Add a member first")

    adding = form(page, "Add a member")
    fill(adding, name=ODD_NAME, water=-3)
    press(adding, "Add")
    expect(page.get_by_role("alert")).to_have_text("Water cannot be negative (-3).")
    expect(adding.locator("[name=water]")).to_have_attribute("aria-invalid", "true")
    snap(page, "gm-refusal")
    fill(adding, water=3)
    page.keyboard.press("Enter")
    told(page, f"{ODD_NAME} joins the party")
    expect(adding.locator("[name=name]")).to_have_value("")

    sheet = open_sheet(page, ODD_NAME, "Sheet")
    sheet.get_by_label("Base speed").fill("NaN")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("must be a number")
    sheet.get_by_label("Base speed").fill("35")
    page.keyboard.press("Enter")
    expect(row(page, ODD_NAME)).to_contain_text("35 ft")
    page.get_by_label("Note", exact=True).fill(ODD_NAME)
    press(page, "Add note")
    expect(page.locator(".line.note")).to_have_text(ODD_NAME)
    assert page.locator(".aw img").count() == 0


def test_a_click_delivered_twice_or_late_ends_one_day(dashboard, demo, page):
    campaign, held = demo(), []

    def relay(socket):
        kernel = socket.connect_to_server()

        def forward(message):
            if held and b'"end_day"' in message:
                campaign.end_day()
            kernel.send(message)
            if b'"end_day"' in message:
                # As a client would send it again: the same click, in a new envelope.
                at = message.index(b'"msg_id":"') + 10
                kernel.send(message[:at] + b"again" + message[at + 5 :])

        socket.on_message(forward)

    page.route_web_socket("**/channels*", relay)
    page.goto(dashboard(campaign))
    page.get_by_role("button", name="End day").dblclick(delay=150)
    on_day(page, 5)
    page.get_by_label("Note", exact=True).fill("Both have arrived by now")
    press(page, "Add note")
    told(page, "Both have arrived")
    assert campaign.day == 5

    held.append("another tab ends the day first")
    press(page, "End day")
    expect(page.get_by_role("alert")).to_contain_text("Day 5 has already ended")
    assert campaign.day == 6


def test_focus_and_half_typed_text_survive_a_redraw_and_keys_work(dashboard, demo, page):
    campaign = demo()
    page.goto(dashboard(campaign))
    on_day(page, 4)
    # Each widget loads by itself, so the banner can be there before the chronicle.
    note = page.get_by_label("Note", exact=True)
    expect(note).to_be_attached()
    page.keyboard.press("Alt+n")
    expect(note).to_be_focused()
    page.keyboard.type("Half a thou")
    campaign.add_member("Stranger")
    campaign.end_day()
    on_day(page, 5)
    page.keyboard.type("ght")
    page.keyboard.press("Control+Enter")
    told(page, "Half a thought")

    sheet = open_sheet(page, "Sefa", "Sheet")
    sheet.get_by_label("Race").fill("half-el")
    campaign.move_member("Sefa", 5)
    campaign.edit_member("Sefa", race="mul")
    told(page, "race goes from elf to mul")
    expect(sheet.get_by_label("Race")).to_be_focused()
    page.keyboard.type("f")
    page.keyboard.press("Enter")
    until(lambda: campaign.party["Sefa"].race == "half-elf")

    page.keyboard.press("Alt+f")
    expect(panel(page, "Forage")).to_contain_text("Found today")
    page.keyboard.press("Alt+e")
    on_day(page, 6)
    expect(page.get_by_role("status").filter(has_text="Day 5 ends with")).to_be_attached()
    page.keyboard.press("Alt+z")
    on_day(page, 5)


def test_refreshes_leave_no_kernels_and_a_killed_kernel_loses_nothing(
    shared, dashboard, demo, page
):
    campaign = demo()
    page.goto(dashboard(campaign))
    seen = []
    for _ in range(4):
        on_day(page, 4)
        seen.append(kernel_of(page))
        page.reload()
    on_day(page, 4)
    assert len(set(seen)) == 4
    # Sooner than the server would end them for being disconnected.
    until(lambda: all(status(f"{shared.origin}/api/kernels/{id}") == 404 for id in seen), 20)

    shared.kernel(kernel_of(page)).kill()
    press(page, "End day")
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    on_day(page, 5)
    assert campaign.day == 5


def test_a_restarted_server_neither_loses_nor_repeats_a_click(serve, demo, page, snap):
    campaign = demo()
    server = serve("open", campaign.path)
    page.goto(server.address)
    on_day(page, 4)
    server.close()
    press(page, "End day")
    expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    snap(page, "gm-offline")
    serve("open", campaign.path, port=server.origin.rpartition(":")[2])
    on_day(page, 5)
    page.reload()
    end_day(page, 6)
    assert [entry.command for entry in campaign.journal[-3:]] == ["end_day"] * 3
    assert campaign.day == 6


def test_nothing_opens_without_the_key(shared, page, home):
    aw.Campaign.demo("5e", home / "secret.athas").close()
    for fragment, message in [("", "needs its key"), ("#key=guess", "not valid")]:
        page.goto(f"{shared.origin}/voila/render/start.ipynb{fragment}")
        expect(page.get_by_text(message)).to_be_visible()
    key = shared.address.partition("#")[2]
    page.goto(f"{shared.origin}/voila/render/gm_screen.ipynb#{key}&campaign=../secret")
    expect(page.get_by_text("not here").first).to_be_visible()
    assert status(shared.origin, headers={"Host": "elsewhere.example"}) == 403
    sockets = psutil.Process(shared.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_rows_out_of_view_catch_up(dashboard, tmp_path, closing, page):
    c = closing(aw.Campaign.create(tmp_path / "large.athas"))
    for number in range(40):
        c.add_member(f"Walker {number}", water=5, food=6)
    page.goto(dashboard(c))
    for day, gallons in ((2, 3), (3, 1)):
        end_day(page, day)
        expect(row(page, "Walker 39")).to_contain_text(f"{gallons} of 5 gal")
    # Undo is now out of view, and each press must still name the entry that is last.
    row(page, "Walker 39").scroll_into_view_if_needed()
    page.evaluate("for (const _ of [1, 2]) document.querySelector('[data-shortcut=Z]').click()")
    on_day(page, 1)
