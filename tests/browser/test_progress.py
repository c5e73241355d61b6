"""A slow press says that it is at work, and not that the kernel is lost."""

from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import press

SLOW = """
import pathlib, time
import athas_widgets as aw

class Slow(aw.Widget):
    template = '<button {{ do("dig") }}>Dig</button> {{ ui.get("found") or "" }}'

    def do_dig(self):
        while not pathlib.Path("go").exists():
            time.sleep(0.05)
        self.do_show(found="Struck water")

Slow(aw.Table())
"""


def digs_until_it_is_let_go(page, snap, folder, host):
    press(page, "Dig")
    working = page.get_by_role("status").filter(has_text="Working…")
    expect(working).to_be_visible()
    # Past the time at which a silent kernel is reported.
    page.wait_for_timeout(4500)
    snap(page, f"working-{host}")
    assert (working.is_visible(), page.locator(".aw-offline").count()) == (True, 0)
    (folder / "go").touch()
    expect(page.locator(".aw")).to_contain_text("Struck water")
    expect(working).to_have_count(0)


def test_a_slow_press_shows_progress_on_a_dashboard(demo, serve, tmp_path, page, snap):
    servers.write_notebook(notebook := tmp_path / "slow.ipynb", SLOW)
    page.goto(serve("open", demo().path, "--dashboard", notebook).address)
    digs_until_it_is_let_go(page, snap, tmp_path, "dashboard")


def test_a_slow_press_shows_progress_in_jupyterlab(run_in_lab, tmp_path, new_page, snap):
    servers.write_notebook(notebook := tmp_path / "slow.ipynb", SLOW)
    run_in_lab(page := new_page(strict=False), notebook)
    digs_until_it_is_let_go(page, snap, tmp_path, "jupyterlab")
