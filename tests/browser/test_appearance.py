"""Every dashboard, in both themes and at phone width, with everything opened."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    choose,
    faults,
    make_link,
    on_day,
    open_sheet,
    open_tab,
    panel,
    plan,
    press,
    unfold,
)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_dashboards(rules, dashboard, demo, page, new_page, snap):
    campaign = demo(rules)
    campaign.add_member("Unbroken" * 10, race="halfling")
    campaign.add_vehicle()
    campaign.split("Sefa")
    campaign.add_source("Well")
    if rules == "saga":
        campaign.act("Oum", "strength", 8, campaign.party["Oum"].hand[0])
        campaign.armor_scene()
    page.goto(dashboard(campaign))
    on_day(page, 4)
    assert faults(page) == []
    snap(page, f"phone-{rules}", full_page=True)

    screen, link = make_link(page, "Table screen"), make_link(page, "Sefa")
    own = ["Real dice"] if rules == "5e" else ["Wounds and cards"]
    for name in (
        "By member",
        "Sources",
        "Caravan",
        "Charts",
        "Game night",
        *own,
    ):
        unfold(page, name)
    press(page, "Show earlier")
    press(
        panel(page, "Chronicle").get_by_role("listitem").filter(has_text="Day 3 ends").first, "More"
    )
    open_sheet(page, "Ilyra", "Health")
    assert faults(page) == []
    for tab in ("Goods", "Sheet"):
        open_sheet(page, "Ilyra", tab)
        assert faults(page, within=".aw-party-sheet") == []
    snap(page, f"phone-{rules}-open", full_page=True)

    for name in ("Set up", "Map", "Plan"):
        open_tab(page, name)
        assert faults(page) == []
        snap(page, f"phone-{rules}-{name}", full_page=True)
    expect(plan(page, "Legs and plan", "Charts").locator("svg.marks").first).to_be_visible()
    assert faults(page) == []
    sheets = page.locator("style").all_text_contents()
    assert sum(".aw-offline, .aw-late {" in sheet for sheet in sheets) == 1, "one copy of each"

    phone = new_page()
    phone.goto(link)
    on_day(phone, 4)
    for tab in ("Today", "Pack", "Map"):
        choose(phone, "Show", tab)
        assert faults(phone) == []
    phone.goto(screen)
    expect(phone.get_by_role("list", name="Who is in trouble")).to_be_visible()
    assert faults(phone) == []


def test_the_start_page(shared, page):
    page.goto(shared.address)
    press(page, "Create campaign")
    on_day(page, 1)
    assert faults(page) == []
    page.get_by_role("link", name="Campaigns").click()
    expect(page.get_by_role("heading", name="Your campaigns")).to_be_visible()
    assert faults(page) == []


def test_the_theme_follows_the_system_until_it_is_switched(dashboard, demo, new_page):
    page = new_page(scheme="dark")
    page.goto(dashboard(demo()))
    expect(panel(page, "Camp")).to_have_css("color-scheme", "dark")
    press(page, "Light or dark")
    page.reload()
    expect(panel(page, "Camp")).to_have_css("color-scheme", "light")


def test_undo_stays_in_its_place_as_the_banner_fills(dashboard, demo, page, snap):
    page.goto(dashboard(c := demo()))
    on_day(page, 4)
    undo, banner = page.get_by_role("button", name="Undo", exact=True), panel(page, "Campaign")

    def places(name):
        for width in (700, 1024, 1366):
            page.set_viewport_size({"width": width, "height": 768})
            snap(page, f"banner-{name}-{width}")
            yield undo.bounding_box()

    plain = list(places("plain"))
    c.set_conditions(weather="Sandstorm")
    expect(banner).to_contain_text("Sandstorm")
    c.split("Sefa")
    expect(banner.locator(".stocks")).to_have_count(2)
    assert list(places("split")) == plain
    for width in (390, 700):
        page.set_viewport_size({"width": width, "height": 768})
        theme, figures = (banner.locator(part).bounding_box() for part in (".theme", ".groups"))
        assert theme["y"] < figures["y"], "the switch has no row of its own, below the figures"


def test_vs_codes_dark_themes_are_followed(demo, dashboard, page, snap):
    """VS Code tells its theme by a class on the body."""
    page.goto(dashboard(demo()))
    press(page, "Charts")
    label = page.locator('[data-chart="water"] text').first
    for classes, scheme, ink in (
        ("vscode-high-contrast vscode-high-contrast-light", "light", "rgb(42, 32, 24)"),
        ("vscode-high-contrast", "dark", "rgb(240, 229, 209)"),
        ("vscode-light", "light", "rgb(42, 32, 24)"),
        ("vscode-dark", "dark", "rgb(240, 229, 209)"),
    ):
        page.evaluate(
            """(classes) => {
                delete document.documentElement.dataset.awTheme;
                document.body.className = classes;
            }""",
            classes,
        )
        expect(panel(page, "Camp")).to_have_css("color-scheme", scheme)
        expect(label).to_have_css("fill", ink)
    snap(page, "vscode-dark")
