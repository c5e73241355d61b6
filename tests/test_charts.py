"""The charts' specs are written by hand, so that a page's kernel need not load Altair."""

import re
import subprocess
import sys

import altair as alt
import pytest

import athas_widgets as aw


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_every_spec_that_a_page_gets_is_valid_vega_lite(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=1))
    planner = closing(aw.JourneyPlanner(c, miles=30, plan={"runs": 20}, charts=True)).wait()
    specs = [*planner._specs.values(), *closing(aw.Trends(c))._specs.values()]
    assert {spec["mark"]["type"] for spec in specs} == {"line", "bar", "circle"}
    for spec in specs:
        alt.Chart.validate(spec)


@pytest.mark.slow
def test_a_widget_draws_charts_without_altair():
    code = "import sys, athas_widgets as aw; assert aw.Trends(aw.Campaign.demo())._specs"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'altair' not in sys.modules"], check=True
    )


def test_a_comparison_with_long_names_fits_a_narrow_notebook(closing):
    odds = closing(aw.Campaign.demo(seed=1)).forecast(runs=20)
    bundle, _ = aw.compare({"A long name " * 6: odds}).chart()._repr_mimebundle_()
    assert int(re.search(r'width="(\d+)"', bundle["image/svg+xml"])[1]) <= 400


@pytest.mark.parametrize(
    ("rules", "field", "worst"), [("5e", "exhaustion", 1), ("saga", "endurance", 2)]
)
def test_a_chart_of_a_crowd_shows_the_worst_and_the_typical(rules, field, worst, closing):
    c = closing(aw.Campaign.create(None, rules, seed=7))
    for number in range(9):
        c.add_member(f"M{number}", **({field: worst} if number == 4 else {}))
    c.add_source("Inn", daily=True)
    c.end_day(**({"long_rest": False} if rules == "5e" else {}))
    typical = getattr(c.party["M0"], field)
    for chart in (c.chart("health"), c.forecast(days=1, runs=10).chart("health")):
        (drawn,) = chart.to_dict()["datasets"].values()
        rows = {row["member"]: row[field] for row in drawn}
        assert rows == {"Worst": worst, "Typical": typical}
    assert len(c.history("health")) == 9
