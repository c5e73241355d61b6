"""A notebook exported to HTML, with its widgets' state and no kernel."""

import re
import subprocess
from pathlib import Path

import anywidget
import pytest
from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import on_day, panel, press, told

MODULES = Path(__file__).parents[2] / "node_modules"
# What nbconvert's page asks other hosts for, and the copy that it gets.
COPIES = {
    r"/require\.min\.js$": MODULES / "requirejs/require.js",
    r"/html-manager@.*/embed-amd\.js$": MODULES / "@jupyter-widgets/html-manager/dist/embed-amd.js",
    r"/anywidget@.*/index\.js$": Path(anywidget.__file__).parent / "nbextension/index.js",
}
CAPTION = "This is a picture"


@pytest.fixture
def exported(browser, closing):
    """Opens what nbconvert makes of a notebook."""

    def open_page(notebook, *options):
        nbconvert = servers.BIN / "jupyter-nbconvert"
        subprocess.run([nbconvert, "--to=html", *options, notebook], check=True)
        page = closing(browser.new_context(viewport=servers.LAPTOP)).new_page()
        page.route(re.compile("^http"), lambda route: route.abort())
        for address, copy in COPIES.items():
            page.route(re.compile(address), lambda route, _, copy=copy: route.fulfill(path=copy))
        page.clock.install()
        page.goto(notebook.with_suffix(".html").as_uri())
        return page

    return open_page


def is_still(page):
    """Nothing can be pressed, and nothing waits for a kernel, however long the page is open."""
    expect(page.get_by_role("button", name="End day")).to_be_disabled()
    expect(page.locator(".aw :is(button, input, select, textarea):enabled")).to_have_count(0)
    expect(page.locator(".aw a[href]")).to_have_count(0)
    page.clock.run_for(20_000)
    expect(page.locator(".aw-offline, .aw-working")).to_have_count(0)


def test_a_notebook_that_nbconvert_runs_shows_how_it_ended(tmp_path, exported, snap):
    servers.write_notebook(
        notebook := tmp_path / "game.ipynb",
        "import athas_widgets as aw\nc = aw.Campaign.demo(seed=7)",
        "aw.screen(aw.Banner(c), [aw.PartySheet(c), [aw.Camp(c), aw.Chronicle(c)]], aw.Trends(c))",
        "aw.JourneyPlanner(c, miles=40, charts=True)",
        "aw.Map(c)",
        "aw.DeckDrawer(aw.Campaign.demo('saga'))",
        "aw.Banner(aw.Table('5e'))",
        "c.note('</script><img src=x>')\nc.end_day();",
    )
    page = exported(notebook, "--execute")
    on_day(page, 5)
    told(page, "</script><img src=x>")
    expect(page.locator(".aw-trends [data-chart] svg")).to_have_count(3)
    expect(page.locator(".aw-journey-planner [data-chart] svg")).to_have_count(5)
    expect(page.locator('.aw-journey-planner [aria-busy="true"]')).to_have_count(0)
    expect(page.get_by_text("No campaign was open")).to_be_visible()
    # The screen says it once for its five widgets.
    expect(page.get_by_text(CAPTION).filter(visible=True)).to_have_count(5)
    is_still(page)
    snap(page, "exported", full_page=True)


def test_what_jupyterlab_saves_is_as_the_clicks_left_it(
    home, tmp_path, run_in_lab, new_page, exported
):
    servers.write_notebook(
        notebook := tmp_path / "game.ipynb",
        "import athas_widgets as aw\nc = aw.Campaign.demo(seed=7)",
        "aw.screen(aw.Banner(c), [aw.Camp(c), aw.Chronicle(c)])",
    )
    settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyter-widgets/jupyterlab-manager"
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"saveState": true}')
    lab = new_page({"width": 1366, "height": 1800}, strict=False)
    run_in_lab(lab, notebook)
    press(lab, "Charts")
    expect(lab.locator("[data-chart] svg")).to_have_count(3)
    for day in (5, 6):
        press(lab, "End day")
        on_day(lab, day)
    expect(lab.get_by_text(CAPTION)).to_have_count(0)
    lab.evaluate("window.jupyterapp.commands.execute('docmanager:save').then(() => {})")
    servers.until(lambda: "widget-state" in notebook.read_text("utf-8"))

    page = exported(notebook)
    on_day(page, 6)
    water = panel(page, "Chronicle").locator('[data-chart="water"]')
    expect(water.get_by_label(re.compile("^Day: 5;")).first).to_be_attached()
    is_still(page)

    # In JupyterLab too, once the kernel that it was saved from is gone.
    lab.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.reload()
    expect(lab.get_by_text(CAPTION).first).to_be_visible()
    on_day(lab, 6)
    expect(lab.locator("[data-chart] svg")).to_have_count(3)
