"""A notebook of the GM's own, served by `athas`."""

import re
import subprocess
from fractions import Fraction

from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.access.keys import Grant
from athas_widgets.app import notebooks
from athas_widgets.rules.amounts import show
from tests.browser.pages import choose, end_day, panel, press, sit, told
from tests.browser.servers import BIN, PHONE, until, write_notebook


def test_it_is_played_with_the_key_and_shows_nothing_without(serve, demo, page, new_page, snap):
    c = demo()
    server = serve("open", c.path, "--dashboard", notebooks.FOLDER / "own_dashboard.ipynb")
    page.goto(server.address)
    press(page, "Draw water today")
    end_day(page, 5)
    expect(panel(page, "Well")).to_contain_text(f"has {show(c.water)} gallons")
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


def test_the_key_guards_every_output(serve, demo, page, new_page, tmp_path):
    (c := demo()).note("The guide is a templar.")
    opened = f"import athas_widgets as aw\nc = aw.Campaign.open({c.path.name!r})"
    cells = (opened, "aw.Chronicle(c.fork())", "print('Printed:', c.journal[-1])")
    write_notebook(tmp_path / "mine.ipynb", *cells)
    server = serve("open", c.path, "--dashboard", tmp_path / "mine.ipynb")
    for _ in range(2):
        page.goto("about:blank")
        page.goto(server.address)
        told(page, "The guide is a templar.")
        expect(page.get_by_text("Printed: The guide")).to_be_visible()
    bare = server.address.partition("#")[0]
    others = (Grant("player", c.path, c.party["Korgan"].id), Grant("gm", demo("saga").path))
    for stranger, key in ((page, ""), *((new_page(), keys.issue(each)) for each in others)):
        stranger.goto("about:blank")
        stranger.goto(f"{bare}#key={key}")
        expect(stranger.get_by_text("needs its key")).to_be_visible()
        assert "templar" not in stranger.content()


def test_the_tours_dashboard_is_served_on_a_table(serve, demo, page, tmp_path):
    *_, last = notebooks.code_of(notebooks.FOLDER / "tour.ipynb")
    write_notebook(tmp_path / "mine.ipynb", "import athas_widgets as aw\nc = aw.Table()", last)
    (c := demo()).set_conditions(hot=True)
    page.goto(serve("open", c.path, "--dashboard", tmp_path / "mine.ipynb").address)
    expect(scorching := page.get_by_role("checkbox", name="Scorching")).to_be_checked()
    scorching.uncheck()
    until(lambda: not c.world.groups[0].conditions.hot)


OWN_WIDGETS = """
import athas_widgets as aw

class Sip(aw.Widget):
    for_players = True
    template = '''<p>{{ toast }}: {{ sips }} sips</p>
      <button {{ do("sip") }}>Sip twice</button> <button {{ do("fail") }}>Fail</button>'''
    css = "p { color: rgb(1, 2, 3) }"
    sips = 0

    def __init__(self, table, toast):
        self.toast = toast
        super().__init__(table)

    def view_model(self, world):
        return {"sips": self.sips, "toast": self.toast}

    def do_sip(self):
        self.sips += 2
        sip = {"member": self.actor.member or "Korgan", "water": "1/4", "own": True}
        self.submit("consume", sip)
        return self.submit("consume", sip)

    def do_fail(self):
        return 1 / 0

class Plans(aw.Widget):
    template = "<p>Ambush at dawn</p>"

table = aw.Table()
aw.screen(aw.Banner(table), [Sip(table, "To Tyr"), Plans(table)])
"""


def test_a_widget_for_players_reaches_their_phones(serve, demo, page, new_page, tmp_path, snap):
    write_notebook(tmp_path / "mine.ipynb", OWN_WIDGETS)
    c = demo()
    water, server = c.water, serve("open", c.path, "--dashboard", tmp_path / "mine.ipynb")
    phone = sit(new_page(PHONE), server, c, "Korgan")
    press(phone, "Sip twice")
    expect(phone.get_by_text("To Tyr: 2 sips")).to_have_css("color", "rgb(1, 2, 3)")
    assert (c.water, "Ambush" in phone.content()) == (water - Fraction(1, 2), False)
    press(phone, "Fail")
    expect(phone.get_by_role("alert")).to_have_text(re.compile("has a fault.*Tell your GM.$"))

    page.goto(server.address)
    press(page, "Undo")
    expect(page.get_by_text("Taken back: Consume and 1 more step, by Korgan’s")).to_be_visible()
    expect(phone.get_by_text("The GM has taken this back")).to_be_visible()
    assert c.water == water
    snap(phone, "own-widget-phone", full_page=True)
    press(page, "Fail")
    expect(page.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    snap(page, "own-widget-fault")
    press(page, "Sip twice")
    expect(page.get_by_text("To Tyr: 2 sips")).to_be_visible()
    phone.evaluate("dispatchEvent(new Event('online'))")
    choose(phone, "Show", "Pack")
    expect(panel(phone, "Sip")).to_have_count(1)


def test_the_version_and_a_file_that_is_no_notebook(demo):
    def athas(*arguments):
        ran = subprocess.run(
            [BIN / "athas", *arguments], capture_output=True, text=True, timeout=60
        )
        return ran.returncode, (ran.stdout + ran.stderr).strip()

    assert athas("--version") == (0, f"Athas Widgets {aw.__version__}")
    path = demo().path
    assert athas("open", path, "--dashboard", path) == (1, f"{path} is not a notebook.")


def test_a_page_loads_again_once_if_ipywidgets_gives_up_on_a_widget(dashboard, demo, page):
    give_up = """document.body.append(Object.assign(document.createElement("div"), {
        className: "jupyter-widgets", textContent: "Error displaying widget: model not found"}))"""
    page.goto(dashboard(demo()))
    end_day(page, 5)
    with page.expect_event("load"):
        page.evaluate(give_up)
    end_day(page, 6)
    page.evaluate(give_up)
    page.wait_for_timeout(2500)
    expect(page.get_by_text("model not found")).to_be_visible()
