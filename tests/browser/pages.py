"""Finding things on a dashboard as a person would."""

import json

from playwright.sync_api import expect


def panel(page, title):
    return page.get_by_role("region", name=title, exact=True)


def press(scope, name, exact=True):
    scope.get_by_role("button", name=name, exact=exact).click()


def choose(scope, switch, option):
    """One button of a row of them, such as Pace: Fast."""
    button = scope.get_by_role("group", name=switch).get_by_role("button", name=option, exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")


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


def row(page, name):
    return (
        panel(page, "Party")
        .get_by_role("row")
        .filter(has=page.get_by_role("button", name=name, exact=True))
    )


def told(page, text):
    expect(panel(page, "Chronicle")).to_contain_text(text)


def make_link(page, seat):
    unfold(page, "Players")
    press(panel(page, "Players").get_by_role("group", name=seat), "link", exact=False)
    return page.get_by_label(f"Link for {seat}").input_value()


def too_wide(page):
    """Whatever sticks out of the window or of its panel, and so would scroll sideways."""
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".aw-screen, .aw-panel")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.className || "the page")"""
    )


def kernel_of(page):
    return json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
