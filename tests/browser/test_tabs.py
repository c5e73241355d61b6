"""One dashboard, whose tabs are Play, Map, Plan and Set up."""

import pytest
from playwright.sync_api import expect

from athas_widgets.app import notebooks
from tests.browser import servers
from tests.browser.pages import (
    end_day,
    faults,
    fill,
    form,
    on_day,
    open_tab,
    panel,
    plan,
    press,
    set_up,
)

# Those that the pointer can reach without scrolling.
CONTROLS = """[...document.querySelectorAll("button, a[href], input, select, textarea, summary")]
    .filter((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return width && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).length"""


def is_open(page, name):
    expect(page.get_by_role("tab", selected=True)).to_have_text(name)
    expect(page.get_by_role("tabpanel")).to_have_attribute("aria-label", name)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_first_screen_is_plain(rules, dashboard, demo, page, snap):
    page.goto(dashboard(demo(rules)))
    expect(page.get_by_role("button", name="End day")).to_be_in_viewport(ratio=1)
    expect(page.locator(".aw-waiting:visible")).to_have_count(0)
    snap(page, f"tabs-{rules}")
    assert 30 < page.evaluate(CONTROLS) <= 58


def test_keys_back_and_a_reload_keep_to_the_tab(shared, dashboard, demo, page):
    page.goto(dashboard(demo()))
    is_open(page, "Play")
    page.get_by_role("tab", name="Play").focus()
    for key, name in (("ArrowRight", "Map"), ("End", "Set up"), ("ArrowRight", "Play")):
        page.keyboard.press(key)
        is_open(page, name)
        expect(page.get_by_role("tab", name=name)).to_be_focused()
    page.go_back()
    is_open(page, "Set up")
    page.reload()
    is_open(page, "Set up")
    page.go_back()
    is_open(page, "Map")

    for notebook, name in (("journey", "Plan"), ("map", "Map")):
        key = page.url.partition("#")[2]
        page.goto(f"{shared.origin}/voila/render/{notebook}.ipynb#{key}")
        is_open(page, name)
        on_day(page, 4)


def test_a_hidden_tab_keeps_what_was_typed_and_is_drawn_when_opened(dashboard, demo, page):
    c = demo()
    page.goto(dashboard(c))
    page.get_by_label("Note", exact=True).fill("Half a thought")
    fill(new := form(open_tab(page, "Map"), "Prepare a note"), text="A tembo")
    stands = page.locator(".aw-map .stands")
    was = stands.text_content()

    page.get_by_role("tab", name="Play").dblclick()
    expect(page.get_by_label("Note", exact=True)).to_have_value("Half a thought")
    end_day(page, 5)
    assert stands.text_content() == was
    open_tab(page, "Map")
    expect(stands).not_to_have_text(was)
    expect(new.get_by_label("What happens")).to_have_value("A tembo")

    name = set_up(page, "House rules").get_by_label("Campaign’s name")
    name.fill("The long way")
    open_tab(page, "Play")
    expect(panel(page, "Campaign")).to_contain_text("The long way")
    assert c.world.name == "The long way"


def test_plan_leads_with_the_answer(dashboard, demo, page):
    page.goto(dashboard(demo()))
    planner = plan(page)
    expect(planner.locator(".verdict").first).to_be_in_viewport(ratio=1)
    expect(planner.get_by_role("button", name="Do this").first).to_be_in_viewport(ratio=1)
    expect(planner.locator("select, input, .chart")).to_have_count(1)


def test_the_dashboard_in_jupyterlab(run_in_lab, tmp_path, new_page, snap):
    notebooks.copy_to(tmp_path, notebooks.DASHBOARD)
    page = new_page({"width": 1600, "height": 1200}, strict=False)
    run_in_lab(page, tmp_path / notebooks.DASHBOARD)
    end_day(page, 5)
    address = page.url
    snap(page, "tabs-lab-Play")
    press(atlas := panel(open_tab(page, "Map"), "Map"), "Balic")
    expect(atlas).to_contain_text("that all arrive")
    snap(page, "tabs-lab-Map")
    press(atlas, "Open in the planner")
    expect(panel(page, "Journey planner")).to_contain_text("Balic")
    snap(page, "tabs-lab-Plan")
    set_up(page, "Almanac")
    snap(page, "tabs-lab-Set up")
    assert page.url == address


def test_forty_on_a_tablet(dashboard, demo, new_page, snap):
    c, page = demo(), new_page()
    for number in range(34):
        c.add_member(f"Slave {number} of Tyr", water=2, food=2)
    page.goto(dashboard(c))
    places = set()
    for name in ("Play", "Map", "Plan", "Set up"):
        page.set_viewport_size(servers.TABLET)
        open_tab(page, name)
        expect(page.locator(".aw-tab:visible .odds[aria-busy=true]")).to_have_count(0)
        snap(page, f"tabs-forty-{name}")
        places.add(page.get_by_role("tablist").bounding_box()["y"] + page.evaluate("scrollY"))
        assert faults(page) == []
    assert len(places) == 1
