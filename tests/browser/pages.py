"""Finding things on a dashboard as a person would."""

import json
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect

from athas_widgets.access import keys
from athas_widgets.access.keys import Grant
from tests.browser.servers import LAPTOP, PHONE, until

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """(within) => axe.run(within, {resultTypes: ["violations"], preload: false})
    .then((found) => found.violations)"""


def panel(page, title):
    return page.get_by_role("region", name=title, exact=True)


def press(scope, name, exact=True):
    scope.get_by_role("button", name=name, exact=exact).click()


def choose(scope, switch, option):
    """One button of a row of them, such as Show: Goods."""
    button = scope.get_by_role("group", name=switch).get_by_role("button", name=option, exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


def say(scope, word, value):
    """One word of the day's conditions, such as Pace: fast."""
    scope.get_by_role("combobox", name=word, exact=True).select_option(value)
    settled(getattr(scope, "page", scope))


def open_tab(page, name):
    """Opens it, and gives its page."""
    (button := page.get_by_role("tab", name=name, exact=True)).click()
    expect(button).to_have_attribute("aria-selected", "true")
    expect(
        (opened := page.get_by_role("tabpanel", name=name)).locator(".aw-panel").first
    ).to_be_visible()
    return opened


def plan(page, *openers):
    """The planner, with these parts of it opened."""
    planner = panel(open_tab(page, "Plan"), "Journey planner")
    for name in openers:
        unfold(planner, name)
    return planner


def set_up(page, title):
    return panel(open_tab(page, "Set up"), title)


def fill(scope, **fields):
    for name, value in fields.items():
        scope.locator(f'[name="{name}"]').fill(str(value))


def form(scope, name):
    return scope.get_by_role("form", name=name, exact=True)


def on_day(page, day):
    expect(page.get_by_role("heading", name=f"Day {day}", exact=True)).to_be_visible()


def end_day(page, day):
    """`day` is the one that it leads to."""
    press(page, "End day")
    on_day(page, day)


def unfold(scope, name):
    button = scope.get_by_role("button", name=name, exact=True)
    if button.get_attribute("aria-expanded") == "false":
        button.click()
    expect(button).to_have_attribute("aria-expanded", "true")


def open_sheet(page, name, tab=None):
    sheet = panel(page, "Party")
    unfold(sheet, name)
    if tab:
        choose(sheet, "Show", tab)
    return sheet


def add_goods(sheet, text):
    box = form(sheet, "Add anything").get_by_role("combobox")
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def goods(sheet, name, button):
    """A line of Goods, opened by Give, Drop, Use or its own name."""
    unfold(line := sheet.get_by_role("group", name=name, exact=True), button)
    return line


def set_apart(camp, name):
    unfold(camp, "By member")
    camp.get_by_label("Set apart from the group").select_option(label=name)


def row(page, name):
    return (
        panel(page, "Party")
        .get_by_role("row")
        .filter(has=page.get_by_role("button", name=name, exact=True))
    )


def told(page, text):
    expect(panel(page, "Chronicle")).to_contain_text(text)


def make_link(page, seat):
    press(set_up(page, "Players").get_by_role("group", name=seat), "link", exact=False)
    link = page.get_by_label(f"Link for {seat}").input_value()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    open_tab(page, "Play")
    return link


def link_for(server, campaign, name="", role=""):
    """A player's link or, with no name, the table screen's, without the GM's page to make it."""
    member = name and campaign.party[name].id
    key = keys.issue(Grant(role or ("player" if name else "screen"), campaign.path, member))
    return f"{server.origin}/voila/render/player.ipynb#key={key}"


def sit(page, server, campaign, name="", role=""):
    page.goto(link_for(server, campaign, name, role))
    on_day(page, campaign.day)
    return page


def too_wide(page):
    """Whatever sticks out of the window or of its panel, and so would scroll sideways."""
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".aw-screen, .aw-panel")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.className || "the page")"""
    )


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]


def faults(page, within="html"):
    """Axe's serious findings in both themes, and anything that is too wide for a phone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = []
    for theme, size in (("light", LAPTOP), ("dark", PHONE)):
        page.set_viewport_size(size)
        page.evaluate("(theme) => { document.documentElement.dataset.awTheme = theme }", theme)
        page.wait_for_function("document.getAnimations().every((a) => a.playState !== 'running')")
        for violation in page.evaluate(VIOLATIONS, within):
            if violation["impact"] in ("serious", "critical"):
                found += [(theme, violation["id"], node["target"]) for node in violation["nodes"]]
    with suppress(AssertionError):  # A chart takes its new width a moment after the window.
        until(lambda: not too_wide(page), 3)
    return found + too_wide(page)


def attempt(page, name, kind="command", **arguments):
    """Sends what the page has no button for, and gives the refusal."""
    page.evaluate(
        """([name, kind, args]) => {
            document.querySelector(".aw-refusal")?.remove();
            const button = Object.assign(document.createElement("button"), {type: "button"});
            Object.assign(button.dataset, {[kind]: name, args});
            document.querySelector(".aw-panel").append(button);
            button.click();
        }""",
        [name, kind, json.dumps(arguments)],
    )
    return page.locator(".aw-refusal").inner_text()


def settled(page):
    """Waits until all that the page has sent is answered and drawn."""
    page.evaluate(
        """Promise.all([...athasLines.values()].map((line) => line.queue))
        .then(() => new Promise(requestAnimationFrame))"""
    )
