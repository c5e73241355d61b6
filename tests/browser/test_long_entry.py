"""A year of Pass days, opened in the chronicle."""

from playwright.sync_api import expect

from tests.browser.pages import faults, panel, press, told


def test_its_parts_are_turned_and_chosen(demo, dashboard, page, snap):
    c = demo()
    c.pass_days(365, town=True)
    page.goto(dashboard(c))
    chronicle = panel(page, "Chronicle")
    more = chronicle.get_by_role("button", name="More").first
    more.click()
    told(page, "Day 4 ends")
    expect(chronicle.get_by_role("button", name="Previous")).to_be_disabled()
    press(chronicle, "Next")
    expect(part := chronicle.get_by_role("combobox", name="Part")).to_have_value("2")
    expect(chronicle).not_to_contain_text("Day 4 ends")
    snap(page, "long-entry")
    part.select_option(index=part.locator("option").count() - 1)
    told(page, "Day 368 ends")
    expect(chronicle.get_by_role("button", name="Next")).to_be_disabled()
    press(chronicle, "Close")
    expect(part).to_be_hidden()
    more.click()
    expect(part).to_have_value("1")
    assert faults(page) == []
