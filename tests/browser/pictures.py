"""Takes the docs' pictures from the real app."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import athas_widgets as aw
from tests.browser import servers
from tests.browser.pages import make_link, on_day, open_tab, panel, press, say, told
from tests.test_notebooks_and_docs import examples

IMAGES = Path(__file__).parents[2] / "docs" / "images"
NARROW, WIDE, TALLEST = {"width": 860, "height": 700}, {"width": 1280, "height": 720}, 720
expect.set_options(timeout=60_000)


def save(page, name):
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


def of_5e(page, browser):
    press(page, "Forage for all")
    expect(panel(page, "Forage")).to_contain_text("Found today")
    told(page, "Today")
    save(page, "gm-screen")
    television = browser.new_page(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    television.goto(make_link(page, "Table screen"))
    on_day(television, 4)
    save(television, "table-screen")
    press(page, "Light or dark")
    say(panel(page, "Camp"), "Rations", "half full")
    save(page, "gm-screen-dark")
    press(page, "Light or dark")
    say(panel(page, "Camp"), "Rations", "full full")
    open_tab(page, "Plan")
    expect(page.get_by_text("Carry on")).to_be_visible()
    save(page, "journey")
    open_tab(page, "Map")
    press(panel(page, "Map"), "Balic")
    expect(panel(page, "Map")).to_contain_text("that all arrive")
    save(page, "map")


def of_saga(page, browser):
    deck = panel(page, "Fate Deck")
    deck.get_by_label("Difficulty").select_option("12")
    press(deck, "Brannoc")
    expect(deck.get_by_label("Ability")).to_contain_text("Strength 8")
    deck.locator("button.card:not(.back)").first.click()
    expect(deck.locator(".sum")).to_be_visible()
    press(deck, "Sefa")
    expect(deck.get_by_label("Edge 3")).to_be_visible()
    save(page, "narrator")
    phone = browser.new_page(viewport=servers.PHONE)
    phone.goto(make_link(page, "Sefa"))
    press(deck, "Call it for the player")
    expect(phone.locator("button.card").first).to_be_visible()
    save(phone, "player")


def save_widget(widget, name):
    box = widget.bounding_box()
    widget.page.screenshot(
        path=IMAGES / "widgets" / f"{name}.webp", quality=75, animations="disabled",
        full_page=True, clip={**box, "height": min(box["height"], TALLEST)},
    )  # fmt: skip


def of_widgets(browser, scratch):
    """Serves the examples of docs/widgets.md as a dashboard, and takes each one's picture."""
    setup, *cells = examples(IMAGES.parent / "widgets.md")
    shown = {found[1]: cell for cell in cells if (found := re.match(r"aw\.([A-Z]\w+)", cell))}
    page = browser.new_page(viewport=NARROW)
    # A campaign's key does not open this one.
    del shown["StartPage"]
    with servers.athas(scratch / "widgets") as server:
        page.goto(server.address)
        save_widget(page.locator(".aw-panel:not(.aw-waiting)"), "StartPage")
    servers.write_notebook(notebook := scratch / "widgets.ipynb", setup, *shown.values())
    aw.Campaign.demo("5e", path := scratch / "widgets.athas", seed=1).close()
    with servers.athas(scratch / "widgets", "open", path, "--dashboard", notebook) as server:
        page.goto(server.address)
        expect(widgets := page.locator(".aw-panel:not(.aw-waiting)")).to_have_count(len(shown))
        expect(page.locator("[data-chart]:has(svg)")).to_have_count(3)
        expect(page.locator(".aw progress")).to_have_count(0)
        for name, widget in zip(shown, widgets.all(), strict=True):
            page.set_viewport_size(
                WIDE if name in ("JourneyPlanner", "Map", "PlayerSheet") else NARROW
            )
            # Charts follow a new width.
            page.wait_for_timeout(1500)
            save_widget(widget, name)


def of_dashboards(browser, scratch):
    for rules, take in (("5e", of_5e), ("saga", of_saga)):
        path = scratch / f"{rules}.athas"
        aw.Campaign.demo(rules, path, seed=1).close()
        with servers.athas(scratch / "home", "open", path) as server:
            page = browser.new_page(viewport=servers.LAPTOP)
            page.goto(server.address)
            on_day(page, 4)
            take(page, browser)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = servers.launch_chromium(playwright)
        of_dashboards(browser, Path(scratch))
        of_widgets(browser, Path(scratch))
