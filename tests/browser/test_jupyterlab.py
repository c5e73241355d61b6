"""The widgets in real JupyterLab."""

from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.access.home import campaign_files, new_campaign_file
from athas_widgets.app import notebooks
from tests.browser import servers
from tests.browser.pages import end_day, fill, form, on_day, panel, press, row, settled, told


def test_days_in_a_notebook_with_a_refresh_and_a_second_tab(
    demo, run_in_lab, tmp_path, new_page, snap
):
    c = demo()
    servers.write_notebook(
        tmp_path / "game.ipynb",
        f"import athas_widgets as aw, ipywidgets as w\nc = aw.Campaign.open({c.path.name!r})",
        "camp = aw.Camp(c)\nbox = w.Checkbox(description='Scorching')\n"
        "w.link((camp, 'hot'), (box, 'value'))\nw.VBox([box, aw.Banner(c), camp])",
        "w.HBox([aw.ForageRoller(c), aw.Chronicle(c, undo_buttons=False)])",
        "aw.PartySheet(c)",
    )
    (tmp_path / "other.ipynb").write_bytes((tmp_path / "game.ipynb").read_bytes())
    page = new_page({"width": 1366, "height": 1800}, strict=False)
    run_in_lab(page, tmp_path / "game.ipynb")
    on_day(page, 4)
    press(page, "Forage for all")
    expect(panel(page, "Forage")).to_contain_text("Found today")
    press(page, "End day")
    on_day(page, 5)
    page.get_by_role("checkbox", name="Scorching").uncheck()
    expect(weather := page.get_by_role("combobox", name="Weather")).to_have_value("Mild")
    weather.select_option("Hot")
    expect(page.get_by_role("checkbox", name="Scorching")).to_be_checked()

    # Single letters are JupyterLab's shortcuts: "dd" would delete the cell.
    page.get_by_label("Note", exact=True).press_sequentially("add a bad deed")
    press(page, "Add note")
    told(page, "add a bad deed")
    c.damage("Sefa", 30)
    expect(row(page, "Sefa")).to_contain_text("2 / 32")
    snap(page, "lab-light")

    page.evaluate("window.jupyterapp.commands.execute('docmanager:save')")
    page.reload()
    press(page, "End day")
    on_day(page, 6)

    tab = new_page({"width": 1366, "height": 1800}, strict=False)
    run_in_lab(tab, tmp_path / "other.ipynb")
    press(tab, "End day")
    on_day(page, 7)
    press(page, "Undo")
    on_day(tab, 6)
    tab.evaluate(
        "window.jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
    )
    expect(panel(tab, "Camp")).to_have_css("color-scheme", "dark")
    expect(tab.locator("#jupyterlab-splash")).to_have_count(0)
    snap(tab, "lab-dark")


def test_keys_moves_and_restarts(demo, run_in_lab, tmp_path, new_page, snap):
    c, s = demo(), demo("saga")
    servers.write_notebook(
        tmp_path / "game.ipynb",
        f"import athas_widgets as aw\nc = aw.Campaign.open({c.path.name!r})",
        "aw.Chronicle(c)",
        "aw.screen(aw.Banner(c), aw.Camp(c))",
        f"aw.DeckDrawer(aw.Campaign.open({s.path.name!r}))",
    )
    page = new_page({"width": 1366, "height": 2000}, strict=False)
    run_in_lab(page, tmp_path / "game.ipynb")
    notebook, note = "jupyterapp.shell.currentWidget", page.get_by_label("Note", exact=True)
    expect(panel(page, "Fate Deck")).to_be_visible()

    def command(name):
        page.evaluate("(name) => void jupyterapp.commands.execute(name)", name)

    def drawn_anew(title, act):
        old = panel(page, title).element_handle()
        act()
        page.wait_for_function("(old) => !old.isConnected", arg=old)

    note.press_sequentially("Two\nlines")
    expect(note).to_have_value("Two\nlines")
    note.press("Control+s")
    page.wait_for_function(f"!{notebook}.context.model.dirty")
    drawn_anew("Chronicle", lambda: command("notebook:move-cell-down"))
    expect(note).to_have_value("Two\nlines")
    press(page, "Find")
    page.get_by_role("textbox", name="Words").press_sequentially("thirst\n")
    expect(page.get_by_role("list", name="Found")).to_be_visible()

    # On a button "dd" would delete the cell, and Shift+Enter would press it again.
    end_day(page, 5)
    page.keyboard.type("dd")
    drawn_anew("Camp", lambda: page.keyboard.press("Shift+Enter"))
    on_day(page, 5)
    settled(page)
    assert (c.day, page.evaluate(f"{notebook}.content.widgets.length")) == (5, 4)

    press(page, "Show this hand only")
    hand = page.get_by_role("dialog", name="Sefa’s hand")
    expect(hand).to_be_focused()
    page.evaluate(f"{notebook}.sessionContext.restartKernel()")
    expect(hand.locator("button.card").first).to_be_disabled()
    assert page.evaluate("document.elementFromPoint(9, 9).matches('dialog')")
    press(hand, "Back to the table")
    expect(page.get_by_role("button", name="End day")).to_be_disabled()
    expect(page.get_by_text("The kernel has stopped").first).to_be_visible()
    icon = "box => getComputedStyle(box, '::before').display"
    assert page.locator(".aw-screen.jupyter-widgets-disconnected").evaluate(icon) == "none"
    snap(page, "lab-restarted")
    drawn_anew("Camp", lambda: command("notebook:run-all-cells"))
    end_day(page, 6)
    expect(page.locator(".aw-offline, .aw-working, .aw-picture")).to_have_count(0)


def test_a_cell_that_is_run_again_leaves_no_work_behind(run_in_lab, tmp_path, new_page):
    servers.write_notebook(
        tmp_path / "game.ipynb",
        "import athas_widgets as aw, ipywidgets as w\nc = aw.Campaign.demo('5e')\n"
        "class Counted(aw.Widget):\n    template, drawn = 'Counted', []\n"
        "    def view_model(self, world):\n        return self.drawn.append(self) or {}",
        "box = w.VBox([aw.Banner(c), Counted(c)])\naw.screen(Counted(c))",
        "box",
        "Counted.drawn.clear()\nc.end_day()\nprint(len(Counted.drawn), 'were drawn')",
    )
    page = new_page({"width": 1366, "height": 1200}, strict=False)
    run_in_lab(page, tmp_path / "game.ipynb")
    on_day(page, 5)
    expect(page.get_by_text("2 were drawn")).to_be_visible()

    def run(cell):
        page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {cell}")
        page.evaluate("jupyterapp.commands.execute('notebook:run-cell')")

    # The first box is still on show in another cell, so its widgets sleep and wake.
    first = panel(page, "Counted").last.element_handle()
    for _ in range(3):
        run(1)
    page.wait_for_function("(old) => !old.isConnected", arg=first)
    on_day(page, 5)
    expect(panel(page, "Counted")).to_have_count(2)
    run(3)
    on_day(page, 6)
    expect(page.get_by_text("3 were drawn")).to_be_visible()
    press(page, "Undo")
    on_day(page, 5)


def test_widgets_that_come_as_jupyterlab_gives_up_on_them_are_drawn(run_in_lab, tmp_path, new_page):
    servers.write_notebook(
        tmp_path / "game.ipynb",
        "import athas_widgets as aw\nc = aw.Campaign.demo('5e')",
        "aw.screen(aw.Banner(c), aw.Camp(c))",
    )
    page = new_page({"width": 1366, "height": 1200}, strict=False)
    run_in_lab(page, tmp_path / "game.ipynb")
    on_day(page, 4)
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.evaluate("window.path = jupyterapp.shell.currentWidget.context.path")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    expect(panel(page, "Camp")).to_have_count(0)
    # The widgets come once an output is waiting, and keep the page busy past its two seconds.
    page.evaluate("""() => {
        const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
        Object.defineProperty(WebSocket.prototype, "onmessage", { set(receive) {
            set.call(this, async (event) => {
                if (event.data.byteLength > 50_000 && !window.delayed) {
                    window.delayed = true;
                    const waits = () => document.body.textContent.includes("Loading widget");
                    for (let n = 0; n < 50 && !waits(); n++) {
                        await new Promise((resolve) => setTimeout(resolve, 20));
                    }
                    for (const until = Date.now() + 2100; Date.now() < until; );
                }
                receive(event);
            });
        } });
        jupyterapp.commands.execute("docmanager:open", { path });
    }""")
    end_day(page, 5)
    expect(panel(page, "Camp")).to_have_count(1)


def test_a_widget_of_ones_own_is_restyled_when_it_is_defined_again(run_in_lab, tmp_path, new_page):
    mine = "class Mine(aw.Widget):\n    template, css = '<b>Sand</b>', 'b { %s }'\nMine(c)"
    servers.write_notebook(
        tmp_path / "mine.ipynb",
        "import athas_widgets as aw\nc = aw.Campaign.demo('5e')",
        mine % "font-style: italic",
        mine % "color: rgb(1, 2, 3)",
    )
    page = new_page(strict=False)
    run_in_lab(page, tmp_path / "mine.ipynb")
    sand = page.locator(".aw b").nth(1)
    expect(sand).to_have_css("color", "rgb(1, 2, 3)")
    expect(sand).to_have_css("font-style", "normal")


def test_a_dashboard_notebook_and_the_lone_widgets(run_in_lab, tmp_path, new_page, snap):
    servers.write_notebook(
        tmp_path / "alone.ipynb",
        "import athas_widgets as aw\naw.Banner(aw.Table('saga'))",
        "aw.DeckDrawer()",
        "aw.ForageRoller(abundance='abundant')",
    )
    page = new_page({"width": 1366, "height": 1200}, strict=False)
    run_in_lab(page, tmp_path / "alone.ipynb")
    on_day(page, 4)
    press(page, "Draw a card", exact=False)
    expect(panel(page, "Fate Deck")).to_contain_text("Pile 81")
    fill(form(page, "Deal a hand"), name="Sefa")
    press(page, "Deal")
    colour = "(box) => getComputedStyle(box, '::placeholder').color"
    assert page.get_by_label("Opposition").evaluate(colour) == "rgb(185, 203, 185)"
    for _ in range(2):
        press(page, "Roll Forager for food: 45%")
        expect(panel(page, "Forage")).to_contain_text("Found today")
        snap(page, "lab-alone")
        press(page, "Next day")


def test_the_start_page_and_voilas_preview_open_the_gms_own_campaigns(
    home, tmp_path, closing, new_page
):
    (folder := tmp_path / "my notebooks").mkdir()
    notebooks.copy_to(folder)
    for name, days in (("Older", 1), ("Newer", 2)):
        with aw.Campaign.create(new_campaign_file(name), name=name) as c:
            c.add_member("A")
            c.pass_days(days, town=True)
    lab, page = closing(servers.jupyterlab(home, tmp_path, "/user/gm/")), new_page(strict=False)
    page.goto(f"{lab.address}voila/render/my notebooks/gm_screen.ipynb")
    on_day(page, 3)
    expect(page.get_by_text("Binder")).to_have_count(0)
    servers.run_in_lab(page, lab, "my notebooks/start.ipynb")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Older").click()
    on_day(opened.value, 2)
    assert len(campaign_files()) == 2


def test_a_visitor_to_plain_voila_is_not_the_owner(home, tmp_path, closing, browser):
    notebooks.copy_to(tmp_path, notebooks.DASHBOARD)
    aw.Campaign.create(path := new_campaign_file("Secret"), name="Secret").close()
    voila = closing(servers.plain_voila(home, tmp_path / "gm_screen.ipynb"))
    # Not `new_page`, since Voilà's own template asks another host, which this browser cannot find.
    page = closing(browser.new_context()).new_page()
    page.goto(f"{voila.origin}/#campaign={path.stem}")
    on_day(page, 4)
    expect(page.get_by_text("Secret")).to_have_count(0)


def test_a_day_in_notebook_7(demo, home, tmp_path, closing, new_page, snap):
    c = demo()
    servers.write_notebook(
        tmp_path / "game.ipynb",
        f"import athas_widgets as aw\nc = aw.Campaign.open({c.path.name!r})",
        "aw.screen(aw.Banner(c), aw.Camp(c), aw.Trends(c))",
        "c",
    )
    exposed = ["--JupyterNotebookApp.expose_app_in_browser=True"]
    server = closing(servers.jupyterlab(home, tmp_path, more=exposed, program="jupyter-notebook"))
    page = new_page({"width": 1366, "height": 1800}, strict=False)
    servers.run_in_lab(page, server, "game.ipynb", at="notebooks")
    press(page, "End day")
    on_day(page, 5)
    expect(page.locator('[data-chart="water"] svg')).to_be_visible()
    expect(page.get_by_role("cell", name="Korgan")).to_be_visible()
    snap(page, "notebook-7")
