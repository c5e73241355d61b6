"""Players' pages, and what never reaches them."""

import re
import uuid

from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.rules.saga.cards import DECK
from tests.browser.pages import attempt, end_day, make_link, on_day, panel, press, told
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
    serve, tmp_path, closing, page, new_page, snap
):
    c = closing(aw.Campaign.demo("5e", tmp_path / "c.athas", seed=SEED))
    secret = uuid.uuid4().hex
    c.note(secret)
    c.set_conditions(land="unnoticed")
    c.add_supplies("Sefa", food=2, taint="unnoticed")
    page.goto(serve("open", c.path).address)
    phones, heard = {}, []
    for name in ("Sefa", "Pell", "Table screen"):
        link = make_link(page, name)
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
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

    press(panel(page, "Players").get_by_role("group", name="Pell"), "Revoke")
    expect(pell.get_by_text("has been revoked")).to_be_visible()
    pell.reload()
    expect(pell.get_by_text("has been revoked")).to_be_visible()
    on_day(screen, 5)


def test_a_player_sees_and_plays_only_their_own_hand(serve, demo, page, new_page, snap):
    s = demo("saga")
    page.goto(serve("open", s.path).address)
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


def test_a_dropped_socket_recovers_what_it_missed(serve, demo, page):
    c, deaf, lost = demo(), [], []

    def relay(socket):
        kernel = socket.connect_to_server()
        kernel.on_message(
            lambda frame: (
                lost.append(frame) if deaf and b"aw-panel" in frame else socket.send(frame)
            )
        )

    page.route_web_socket("**/channels*", relay)
    page.goto(serve("open", c.path).address)
    on_day(page, 4)
    deaf.append(True)
    c.end_day()
    until(lambda: page.wait_for_timeout(10) or any(b"Day 5" in frame for frame in lost))
    deaf.clear()
    on_day(page, 5)
