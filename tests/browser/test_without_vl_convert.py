"""Where vl-convert-python has no wheel, as on Windows on ARM, only the charts are missing."""

import os
import sys

from playwright.sync_api import expect

import athas_widgets as aw
from tests.browser.pages import end_day, on_day, panel, plan, press

WHY = "There is no chart, because the package vl-convert-python is not installed."


def test_the_dashboards_work_and_each_chart_says_why_it_is_missing(
    demo, serve, page, tmp_path, monkeypatch, snap
):
    (hiding := tmp_path / "hiding").mkdir()
    (hiding / "sitecustomize.py").write_text("import sys; sys.modules['vl_convert'] = None")
    monkeypatch.setenv("PYTHONPATH", str(hiding), prepend=os.pathsep)
    page.goto((server := serve("open", demo().path)).address)
    on_day(page, 4)
    press(page, "Charts")
    expect(panel(page, "Chronicle").get_by_text(WHY)).to_have_count(3)
    end_day(page, 5)
    planner = plan(page, "Charts")
    expect(planner.get_by_text("that all arrive", exact=False).first).to_be_visible()
    expect(planner.get_by_text(WHY)).to_have_count(5)
    snap(page, "no-vl-convert")
    assert "Traceback" not in server.log


def test_a_cells_chart_is_left_to_jupyterlab_and_elsewhere_says_why(closing, monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    shown, _ = closing(aw.Campaign.demo()).chart("water")._repr_mimebundle_()
    assert set(shown) == {"application/vnd.vegalite.v5+json", "text/plain"}
    assert shown["text/plain"].startswith(WHY)
