"""A day on each dashboard and on a phone, in real Firefox and WebKit."""

from pathlib import Path

import pytest

from tests.browser import drivers
from tests.browser.pages import link_for
from tests.browser.servers import LAPTOP, PHONE, until

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
TOO_WIDE = """
    return [document.documentElement, ...document.querySelectorAll(".aw-screen, .aw-panel")]
        .filter((box) => getComputedStyle(box).overflowX !== "hidden")
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.className || "the page")"""
MOVING = "return document.getAnimations().some((each) => each.playState === 'running')"
DARK_INK, PALE_INK = "rgb(42, 32, 24)", "rgb(240, 229, 209)"
ENTER = "\ue007"


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as page:
        yield page


@pytest.fixture
def page(other):
    other.goto("about:blank")
    other.resize(LAPTOP)
    yield other
    assert not other.thrown()


def look(page, name, at="html"):
    """Nothing may scroll sideways. The picture is kept, to be looked at."""
    page.script("document.querySelector(arguments[0]).scrollIntoView()", at)
    until(lambda: not page.script(MOVING))
    SCREENSHOTS.mkdir(exist_ok=True)
    (SCREENSHOTS / f"{type(page).__name__.lower()}-{name}.png").write_bytes(page.picture())
    assert page.script(TOO_WIDE) == []


def style(page, selector, name="color"):
    source = "return getComputedStyle(arguments[0])[arguments[1]]"
    return page.script(source, page.find(selector), name)


def on_day(page, day):
    page.find("h1, h2", f"Day {day}")


def test_a_5e_day_from_the_start_page(page, shared, demo):
    c = demo()
    page.goto(shared.address)
    page.find("button", "Ready party: D&D")
    look(page, "start")
    page.driver.find_element("css selector", "input[type=file]").send_keys(str(c.path))
    on_day(page, 4)
    page.press("Forage for all")
    page.shows("Found today")
    page.type("Hit dice for Korgan", "1" + ENTER)
    page.type("Real dice for Korgan", "9")
    page.press("End day")
    on_day(page, 5)
    page.shows("40 / 45")
    look(page, "5e")

    page.type("Note", "A tembo’s tracks")
    page.reload()
    page.press("Add note")
    page.shows("A tembo’s tracks")
    page.press("Korgan", "Party")
    page.press("Goods", "Party")
    page.shows("Greataxe")
    look(page, "goods", '[aria-label="Party"]')
    assert (style(page, ".aw-camp"), style(page, ".aw-banner")) == (DARK_INK, PALE_INK)
    page.press("Light or dark")
    assert (style(page, ".aw-camp"), style(page, ".aw-banner")) == (PALE_INK, PALE_INK)
    page.press("Charts")
    page.find('[data-chart="water"] svg')
    look(page, "5e-dark", ".chart")


def test_a_saga_day(page, dashboard, demo):
    s = demo("saga")
    page.goto(dashboard(s))
    on_day(page, 4)
    look(page, "saga")
    assert style(page, ".felt") == PALE_INK
    assert style(page, ".felt select", "height") == style(page, ".felt .field input", "height")
    entries = len(s.journal)
    page.press(str(s.party["Sefa"].hand[0]), "Fate Deck")
    until(lambda: len(s.journal) > entries)
    page.find(".sum")
    look(page, "saga-action")
    page.press("Undo")
    until(lambda: len(s.journal) == entries)
    page.press("End day")
    on_day(page, 5)
    assert s.day == 5


def test_the_map_and_the_planner(page, dashboard, demo):
    c = demo()
    c.leave_route()
    page.goto(dashboard(c))
    page.press("Map")
    page.press("Urik", "Map")
    page.find("button", "Leave out Urik")
    page.find("select", "Then", "Route").find_element("xpath", "option[.='Raam']").click()
    page.press("Add", "Route")
    page.find("button", "Leave out Raam")
    page.find("button", "Open in the planner")
    page.shows("that all arrive")
    assert page.find("select", "Then").get_property("selectedIndex") == 0
    look(page, "map")
    page.press("Open in the planner")
    page.press("Charts", "Journey planner")
    page.find('[data-chart="survival"] svg')
    until(lambda: page.script("return !document.querySelector('.chart:empty, [aria-busy=true]')"))
    look(page, "planner")
    look(page, "planner-charts", ".chart")
    page.press("Set out")
    until(lambda: c.world.main_group.journey)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_day_on_a_phone(rules, page, shared, demo):
    c = demo(rules)
    page.resize(PHONE)
    page.goto(link_for(shared, c, "Ilyra"))
    on_day(page, 4)
    if rules == "5e":
        page.type("Real dice for food", "20 4")
        page.press("Forage for food")
        page.shows("Ilyra looks for food: 20")
    else:
        c.call_action("Ilyra", "reason", 8, name="the riddle")
        page.shows("the riddle")
        page.press(str(c.party["Ilyra"].hand[0]))
        page.find(".sum")
    look(page, f"phone-{rules}")
    c.end_day()
    on_day(page, 5)
    page.press("Pack")
    page.type("Note loot", "Obsidian idol 3 lb" + ENTER)
    page.shows("Obsidian idol")
    look(page, f"phone-{rules}-pack")
    page.press("Map")
    page.find(".aw-map svg")
    look(page, f"phone-{rules}-map")
