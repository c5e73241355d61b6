"""A damaged campaign on the start page."""

from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import end_day, faults, on_day, press, told
from tests.durability.test_recovery import NOT_A_STATE
from tests.durability.test_wrong_files import run


def test_a_copy_opens_at_the_last_good_entry_and_says_what_is_missing(shared, home, page, snap):
    with aw.Campaign.demo("5e", path := home / "campaigns" / "tyr.athas", seed=7) as c:
        lost = c.end_day()
        c.note("A templar waits.")
    run(f"UPDATE entries SET state = x'{NOT_A_STATE}' WHERE id >= {lost.id}")(path)
    damaged = path.read_bytes()
    page.goto(address := shared.address)
    expect(page.get_by_text("It is damaged")).to_be_visible()
    page.get_by_role("button", name="Open a copy of tyr").dblclick()
    on_day(page, 4)
    told(page, "Day 5, Note: A templar waits.")
    snap(page, "recovered")
    end_day(page, 5)
    assert (path.read_bytes(), len(list(path.parent.glob("*.athas")))) == (damaged, 2)

    page.goto(address)
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_text("“tyr.athas”: It is damaged")).to_be_visible()
    snap(page, "damaged")
    assert not faults(page)
    press(page, "Open a copy")
    told(page, "This is a copy of “tyr.athas”")
