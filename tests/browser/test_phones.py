"""The light pages: a player's own pack, tonight's rolls, and a phone that sleeps."""

import sqlite3
from contextlib import closing as closed

from playwright.sync_api import expect

from tests.browser.pages import (
    add_goods,
    attempt,
    choose,
    end_day,
    fill,
    form,
    goods,
    make_link,
    on_day,
    open_tab,
    panel,
    press,
    set_up,
    sit,
    told,
    unfold,
)
from tests.browser.servers import PHONE, until


def let_players(page, may):
    set_up(page, "Players").get_by_label("Players may").select_option(may)
    open_tab(page, "Play")


def test_an_evening_from_a_phone(dashboard, demo, page, new_page, snap):
    c = demo()
    c.leave_route()  # Or they would reach a well today.
    c.add_feature("Korgan", "Goodberry")
    page.goto(dashboard(c))
    phone, asked = new_page(PHONE), []
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(make_link(page, "Korgan"))
    choose(phone, "Show", "Pack")
    assert len(asked) == 1

    sheet = panel(phone, "Player")
    fill(water := goods(sheet, "Water", "Give"), water="1½")
    water.get_by_label("To").select_option(label="Dust")
    water.get_by_role("button", name="Hand over").dblclick()
    told(page, "Korgan hands 1½ gal of water to Dust")
    told(page, "By Korgan’s player")
    press(goods(sheet, "Food", "Use"), "Eat")
    press(goods(sheet, "Greataxe", "Drop"), "Part with it")
    add_goods(sheet, "Obsidian idol 3 lb")
    goods(sheet, "Water", "Water").get_by_label("Private hoard").check()
    told(page, "Korgan’s water is now private")
    sheet.get_by_label("Note loot").fill("500 cp")
    press(sheet, "Add")
    expect(phone.locator(".aw-refusal")).to_contain_text("Only the GM can add")
    let_players(page, "gain")
    expect(sheet.get_by_role("combobox", name="Add anything")).to_have_value("500 cp")
    press(sheet, "Add")
    until(lambda: c.party["Korgan"].purse == 540)
    press(page, "Undo")
    expect(sheet).to_contain_text("40 cp")

    choose(phone, "Show", "Today")
    press(phone, "Cast Goodberry now")
    fill(form(phone, "Short rest"), **{f"rolls.{c.party['Korgan'].id}": 7})
    press(phone, "Spend hit dice")
    told(page, "Heals 10")
    choose(phone, "Your water", "Half")
    expect(phone.get_by_role("group", name="Tonight")).to_contain_text("45% exhaustion 0 → 1")
    press(page, "Call for the players’ rolls")
    expect(panel(page, "Camp")).to_contain_text("No roll yet from Korgan")
    expect(phone.get_by_role("alert")).to_contain_text("calls for your rolls")
    snap(phone, "phone-called", full_page=True)
    fill(form(phone, "Tonight’s saves"), rolls=2)
    press(phone, "Roll for tonight")
    expect(panel(page, "Camp")).to_contain_text("Everyone has rolled")
    snap(page, "camp-answered")
    end_day(page, 5)
    expect(sheet).to_contain_text("saves against thirst: 2 + 5 = 7")

    let_players(page, "roll")
    expect(phone.get_by_role("group", name="Your water")).to_have_count(0)

    chronicle = panel(page, "Chronicle")
    unfold(chronicle, "Find")
    fill(chronicle, words="IDOL")
    press(chronicle, "Search")
    press(chronicle.get_by_role("list", name="Found"), "Day 4")
    expect(chronicle.get_by_role("button", name="Back to today")).to_be_visible()
    unfold(chronicle, "Game night")
    fill(chronicle, first_day=4)
    with page.expect_download() as saved:
        press(chronicle, "Download a recap")
    recap = saved.value.path().read_text("utf-8")
    assert "Korgan" in recap and "Obsidian idol" not in recap


def test_a_hero_takes_off_armor_and_chooses_the_cards_for_a_wound(shared, demo, new_page):
    s = demo("saga")
    phone, hand = sit(new_page(PHONE), shared, s, "Brannoc"), s.party["Brannoc"].hand
    phone.get_by_label("Wearing heavy armor").uncheck()
    unfold(phone, "Take wounds")
    fill(form(phone, "Wounds"), damage=1)
    phone.get_by_role("checkbox", name=str(hand[-1])).check()
    press(phone, "Give up these cards")
    until(lambda: s.party["Brannoc"].hand == hand[:-1])
    assert not s.party["Brannoc"].armor_on


def test_a_phone_wakes_and_outlives_the_server_with_no_reload(serve, demo, new_page):
    c, server, deaf = demo(), serve(), set()

    def relay(socket):
        """A sleeping phone's socket looks open, and carries nothing."""
        far = socket.connect_to_server()
        lines.append(socket)
        far.on_message(lambda frame: socket in deaf or socket.send(frame))

    lines = []
    (phone := new_page(PHONE)).route_web_socket("**/socket", relay)
    sit(phone, server, c, "Sefa")
    phone.evaluate("window.sameLoad = true")
    choose(phone, "Show", "Pack")
    fill(goods(phone, "Water", "Drop"), water="0.5")
    deaf.update(lines)
    c.end_day()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    on_day(phone, 5)

    # A press whose answer is lost is sent again, and done once.
    before = c.party["Sefa"].water
    deaf.update(lines)
    press(phone, "Part with it")
    expect(phone.get_by_role("alert")).to_contain_text("Connection lost")
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert before - c.party["Sefa"].water == 0.5

    server.close()
    c.end_day()
    serve(port=int(server.origin.rpartition(":")[2]))
    on_day(phone, 6)
    expect(phone.get_by_label("Note loot")).to_be_visible()
    assert phone.evaluate("sameLoad")


def test_a_campaign_that_is_held_keeps_no_other_table_waiting(shared, demo, new_page):
    held, free = demo(), demo("saga")
    stuck, other = (
        sit(new_page(PHONE), shared, held, "Sefa"),
        sit(new_page(PHONE), shared, free, "Sefa"),
    )
    with closed(sqlite3.connect(held.path, isolation_level=None)) as sql:
        sql.execute("BEGIN EXCLUSIVE")
        press(stuck, "Forage for food")
        choose(other, "Your water", "Half")
        on_day(sit(new_page(PHONE), shared, free), 4)
        sql.execute("ROLLBACK")
    expect(stuck.get_by_role("group", name="Forage for food")).to_contain_text("looks for food")
    assert [entry.command for entry in held.journal if entry.by != "gm"] == ["forage"]


def test_a_gms_key_only_watches_on_a_light_page(shared, demo, new_page):
    c = demo()
    assert (
        attempt(sit(new_page(PHONE), shared, c, role="gm"), "end_day") == "Only the GM can do that."
    )


def test_too_long_a_message_and_too_many_pages_each_say_so(shared, demo, new_page, snap):
    c = demo()
    phone = sit(new_page(PHONE), shared, c, "Sefa")
    choose(phone, "Show", "Pack")
    phone.get_by_label("Note loot").fill("🦂" * 20_000)
    press(phone, "Add")
    expect(phone.get_by_role("alert")).to_contain_text("too long to send")
    phone.reload()
    expect(phone.get_by_label("Note loot")).to_have_value("🦂" * 20_000)
    choose(phone, "Show", "Today")

    others = [phone.context.new_page() for _ in range(8)]
    for other in others:
        other.goto(phone.url)
        on_day(other, 4)
    expect(phone.get_by_role("alert")).to_contain_text("this one has paused")
    snap(phone, "phone-paused")
    choose(phone, "Your water", "Half")
    expect(phone.get_by_role("alert")).to_have_count(0)
    expect(others[0].get_by_role("alert")).to_contain_text("this one has paused")
    c.end_day()
    on_day(phone, 5)
    others[0].get_by_role("alert").click()
    on_day(others[0], 5)
