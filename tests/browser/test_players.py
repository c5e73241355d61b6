"""Players' pages, and what never reaches them."""

import re
import uuid

from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.rules.saga.cards import DECK
from tests.browser.pages import (
    attempt,
    choose,
    end_day,
    faults,
    fill,
    form,
    goods,
    make_link,
    on_day,
    panel,
    press,
    set_up,
    sit,
    told,
)
from tests.browser.servers import PHONE, until

SEED = 918273645546372819


def overhear(page):
    """Everything that the page receives, as text."""
    heard = []
    page.on("response", lambda r: r.url.endswith(".ipynb") and heard.append(r.text()))
    page.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: heard.append(_text(frame))),
    )
    return heard


def _text(frame):
    return frame.decode(errors="replace") if isinstance(frame, bytes) else frame


def test_players_forage_for_themselves_and_see_no_secrets(
    dashboard, tmp_path, closing, page, new_page, snap
):
    c = closing(aw.Campaign.demo("5e", tmp_path / "c.athas", seed=SEED))
    secret = uuid.uuid4().hex
    c.note(secret)
    c.set_conditions(land="unnoticed")
    c.add_supplies("Sefa", food=2, taint="unnoticed")
    page.goto(dashboard(c))
    phones, heard = {}, []
    for name in ("Sefa", "Pell", "Table screen"):
        link = make_link(page, name)
        phones[name] = new_page(PHONE) if name != "Table screen" else new_page(scheme="dark")
        heard.append(overhear(phones[name]))
        phones[name].goto(link)
        on_day(phones[name], 4)
    snap(page, "players-links", full_page=True)
    sefa, pell, screen = phones.values()
    snap(pell, "player-5e")

    sefa.get_by_label("Real dice for food").fill("20 4")
    at = sefa.evaluate("Date.now() + 1000")
    for phone in (sefa, pell):
        phone.get_by_role("button", name="Forage for food").evaluate(
            "(button, at) => setTimeout(() => button.click(), at - Date.now())", at
        )
    told(
        page,
        "Sefa looks for food: 20 + 5 = 25 against DC 16. Finds 7 lb (4 + 3), defiled unnoticed",
    )
    told(page, "Pell looks for food")
    expect(panel(sefa, "Player")).to_contain_text("Finds 7 lb")
    end_day(page, 5)
    for phone in phones.values():
        on_day(phone, 5)
    snap(screen, "player-screen")

    before = c.world
    for phone, name, arguments in [
        (sefa, "end_day", {}),
        (sefa, "undo", {}),
        (sefa, "forage", {"member": "Pell", "supply": "food"}),
        (sefa, "forage", {"member": "Sefa", "supply": "food", "bonus": 20}),
        (screen, "forage", {"member": "Sefa", "supply": "food"}),
    ]:
        assert attempt(phone, name, **arguments) == "Only the GM can do that."
    assert c.world == before

    sefa.goto(sefa.url.replace("player.ipynb", "gm_screen.ipynb"))
    expect(sefa.get_by_text("This page is the GM’s").first).to_be_visible()
    assert "GM’s" in attempt(sefa, "download", "do")
    for frames in heard:
        everything = "".join(frames)
        assert "Day 5" in everything
        assert not re.search(f"{secret}|{SEED}|nnoticed|against DC|tembo", everything)

    press(set_up(page, "Players").get_by_role("group", name="Pell"), "Revoke")
    expect(pell.get_by_text("has been revoked")).to_be_visible()
    pell.reload()
    expect(pell.get_by_text("has been revoked")).to_be_visible()
    on_day(screen, 5)


def test_a_player_sees_and_plays_only_their_own_hand(dashboard, demo, page, new_page, snap):
    s = demo("saga")
    page.goto(dashboard(s))
    phone = new_page(PHONE)
    heard = overhear(phone)
    phone.goto(make_link(page, "Ilyra"))
    expect(phone.get_by_role("group", name="Your hand").locator(".card")).to_have_count(4)
    hand = s.party["Ilyra"].hand
    assert "no action waiting" in attempt(phone, "play", member="Ilyra", card=str(hand[0]))

    s.call_action("Oum", "strength", 8)
    s.call_action("Ilyra", "reason", 73, name="the riddle", opposition=29)
    expect(phone.get_by_text("the riddle", exact=True)).to_be_visible()
    snap(phone, "player-saga")
    assert attempt(phone, "play", member="Oum", card="1 of orbs") == "Only the GM can do that."
    assert (
        attempt(phone, "play", member="Ilyra", card="9 of moons", own_deck=True)
        == "Only the GM can do that."
    )
    press(phone, str(hand[0]), exact=False)
    told(page, "against 73 + 29")
    expect(phone.locator(".sum")).to_be_visible()

    pages = [frame for frame in heard if "aw-player-sheet" in frame]
    named = {card for card in DECK for frame in pages if f'"{card}' in frame}
    assert set(hand) <= named <= {*hand, *s.party["Ilyra"].hand, *s.world.last_action.cards}
    # Cards that the whole table saw, in the chronicle of earlier days, are no secret.
    public = {card for entry in s.journal for fact in entry.facts for card in fact.cards}
    secret = [
        *s.world.pile,
        *(card for h in s.world.members if h.name != "Ilyra" for card in h.hand),
    ]
    assert not [card for card in secret if str(card) not in public and str(card) in "".join(heard)]
    assert not any(re.search(r"against|% success", frame) for frame in pages)


def test_a_dropped_socket_recovers_what_it_missed(dashboard, demo, page):
    c, deaf, lost = demo(), [], []

    def relay(socket):
        kernel = socket.connect_to_server()
        kernel.on_message(
            lambda frame: (
                lost.append(frame) if deaf and b"aw-panel" in frame else socket.send(frame)
            )
        )

    page.route_web_socket("**/channels*", relay)
    page.goto(dashboard(c))
    on_day(page, 4)
    deaf.append(True)
    c.end_day()
    until(lambda: page.wait_for_timeout(10) or any(b"Day 5" in frame for frame in lost))
    deaf.clear()
    on_day(page, 5)


def test_a_bad_roll_stands_whatever_the_phones_do(shared, dashboard, demo, page, new_page, snap):
    c = demo()
    c.leave_route()  # Or they would reach a well today.
    c.set_conditions(water_ration="half")
    sefa, korgan = (sit(new_page(PHONE), shared, c, name) for name in ("Sefa", "Korgan"))
    page.goto(dashboard(c))
    expect(sefa.get_by_text("The GM will call for your roll")).to_be_visible()
    expect(sefa.get_by_role("button", name="Roll for tonight")).to_have_count(0)
    snap(sefa, "phone-uncalled", full_page=True)
    choose(korgan, "Show", "Pack")
    fill(goods(korgan, "Water", "Give"), water=1)

    press(page, "Call for the players’ rolls")
    fill(form(sefa, "Tonight’s saves"), rolls=1)
    sefa.get_by_role("button", name="Roll for tonight").dblclick()
    for phone in (sefa, korgan):
        expect(phone.get_by_text("Tonight’s first dice are rolled")).to_be_visible()
        expect(phone.get_by_role("button", name=re.compile("Forage|Hand over"))).to_have_count(0)
    snap(sefa, "phone-rolled", full_page=True)
    snap(korgan, "phone-locked", full_page=True)
    assert "are rolled" in attempt(sefa, "forage", member="Sefa", supply="water", rolls=[20, 4])
    assert "are rolled" in attempt(korgan, "hand_over", giver="Korgan", taker="Sefa", water=1)
    press(korgan, "Roll for tonight")
    expect(panel(page, "Camp")).not_to_contain_text("No roll yet from Korgan")
    end_day(page, 5)
    expect(panel(sefa, "Player")).to_contain_text("saves against thirst: 1 + 1 = 2")
    expect(sefa.get_by_role("button", name="Forage for water")).to_be_visible()


def test_on_no_water_a_player_drinks_only_their_hoard(
    shared, dashboard, demo, page, new_page, snap
):
    c = demo()
    c.leave_route()  # Or they would reach a well today.
    sefa, pell = (sit(new_page(PHONE), shared, c, name) for name in ("Sefa", "Pell"))
    page.goto(dashboard(c))
    for phone in (sefa, pell):
        choose(phone, "Show", "Pack")
    goods(sefa, "Water", "Water").get_by_label("Private hoard").check()
    told(page, "Sefa’s water is now private")
    c.set_conditions(water_ration="none")
    goods(pell, "Water", "Water").get_by_label("Private hoard").click()
    expect(pell.locator(".aw-refusal")).to_contain_text("The water is rationed")
    expect(pell.get_by_label("Private hoard")).not_to_be_checked()
    snap(pell, "phone-no-hoard", full_page=True)
    press(goods(pell, "Water", "Use"), "Drink")
    expect(pell.locator(".aw-refusal")).to_contain_text("allows Pell no more water today")

    for phone, had in ((sefa, "2 of 2 gal"), (pell, "0 of 2 gal")):
        choose(phone, "Show", "Today")
        choose(phone, "Your water", "Full")
        expect(phone.get_by_role("group", name="Tonight")).to_contain_text(had)
    snap(sefa, "phone-hoard", full_page=True)
    assert faults(sefa) == []
    before = c.water, c.party["Sefa"].water
    end_day(page, 5)
    assert (c.water, c.party["Sefa"].water) == (before[0] - 2, before[1] - 2)


def test_a_caster_with_an_empty_pack_drinks_what_they_cast(
    shared, dashboard, demo, page, new_page, snap
):
    c = demo()
    c.lose("Ilyra", everything=True)
    c.add_feature("Ilyra", "Create Food and Water")
    phone = sit(new_page(PHONE), shared, c, "Ilyra")
    page.goto(dashboard(c))
    press(phone, "Cast Create Food and Water now")
    expect(drink := phone.get_by_role("button", name="Drink 2 gal now")).to_be_visible()
    snap(phone, "phone-cast", full_page=True)
    drink.dblclick()
    told(page, "Ilyra drinks 2 gal now")
    expect(drink).to_have_count(0)
    assert (c.party["Ilyra"].drunk, c.party["Ilyra"].eaten, c.party["Ilyra"].water) == (2, 0, 0)


def test_a_save_that_a_phone_asks_for_is_taken_beside_an_unknown_oasis(
    shared, dashboard, demo, page, new_page
):
    c = demo()
    c.start_route("Way", legs=[{"miles": 9, "oasis": True}, {"miles": 99}], water_ration="half")
    c.call_rolls()
    phone = sit(new_page(PHONE), shared, c, "Sefa")
    page.goto(dashboard(c))
    fill(form(phone, "Tonight’s saves"), rolls=1)
    press(phone, "Roll for tonight")
    expect(phone.get_by_text("You have rolled 1.")).to_be_visible()
    end_day(page, 5)
    assert c.party["Sefa"].exhaustion == 0
