"""A notebook of the GM's own, served by `athas`."""

import subprocess

from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.app import notebooks
from tests.browser.pages import end_day, panel, press
from tests.browser.servers import BIN, write_notebook


def test_it_is_played_with_the_key_and_shows_nothing_without(serve, demo, page, new_page, snap):
    c = demo()
    server = serve("open", c.path, "--dashboard", notebooks.FOLDER / "own_dashboard.ipynb")
    page.goto(server.address)
    press(page, "Draw water today")
    end_day(page, 5)
    expect(panel(page, "Well")).to_contain_text(f"has {c.water} gallons")
    expect(panel(page, "Well").locator("b")).to_have_css("color", "rgb(25, 104, 138)")
    snap(page, "own-dashboard")
    (stranger := new_page()).goto(server.address.partition("#")[0])
    expect(stranger.get_by_text("needs its key").first).to_be_visible()
    assert "Out of Tyr" not in stranger.content()


def test_each_cell_may_have_a_table_of_its_own(serve, demo, page, tmp_path):
    cells = ("import athas_widgets as aw", "aw.Banner(aw.Table())", "aw.Camp(aw.Table())")
    write_notebook(tmp_path / "mine.ipynb", *cells)
    page.goto(serve("open", demo().path, "--dashboard", tmp_path / "mine.ipynb").address)
    end_day(page, 5)


def test_one_that_opens_the_file_itself_is_told_why_not(serve, demo, page, tmp_path):
    c = demo()
    code = f"import athas_widgets as aw\naw.PartySheet(aw.Campaign.open({c.path.name!r}))"
    write_notebook(tmp_path / "mine.ipynb", code)
    page.goto(serve("open", c.path, "--dashboard", tmp_path / "mine.ipynb").address)
    expect(page.get_by_text("so that it needs its key").first).to_be_visible()
    assert "Korgan" not in page.content()


def test_the_version_and_a_file_that_is_no_notebook(demo):
    def athas(*arguments):
        ran = subprocess.run(
            [BIN / "athas", *arguments], capture_output=True, text=True, timeout=60
        )
        return ran.returncode, (ran.stdout + ran.stderr).strip()

    assert athas("--version") == (0, f"Athas Widgets {aw.__version__}")
    path = demo().path
    assert athas("open", path, "--dashboard", path) == (1, f"{path} is not a notebook.")


def test_a_page_loads_again_once_if_ipywidgets_gives_up_on_a_widget(serve, demo, page):
    give_up = """document.body.append(Object.assign(document.createElement("div"), {
        className: "jupyter-widgets", textContent: "Error displaying widget: model not found"}))"""
    page.goto(serve("open", demo().path).address)
    end_day(page, 5)
    with page.expect_event("load"):
        page.evaluate(give_up)
    end_day(page, 6)
    page.evaluate(give_up)
    page.wait_for_timeout(2500)
    expect(page.get_by_text("model not found")).to_be_visible()
