"""What an editor or mypy knows of the package, from outside it."""

import json
import os
import subprocess
import sys

import jedi
import pytest

import athas_widgets as aw
from athas_widgets.campaign.calls import arguments_of
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from tests.test_notebooks_and_docs import PAGES, ROOT, examples
from tools.stubs import STUB, stub

MISTAKES = {
    "c.end_dya()": "attr-defined",
    "c.end_day(hott=True)": "call-arg",
    'c.end_day(hot="banana")': "arg-type",
    'c.end_day(pace="gallop")': "arg-type",
    'c.end_day(rolls={"Korgan": [1.5]})': "list-item",
    "c.draw()": "attr-defined",
    "s.forage_all()": "attr-defined",
    "c.forecast(mile=3)": "call-arg",
    'c.party["Korgan"].exhaustoin': "attr-defined",
    's.party["Sefa"].exhaustion': "attr-defined",
    'c.party["Korgan"].hp + "1"': "operator",
    'aw.Camp(c, paec="slow")': "call-arg",
    'aw.Camp(c, hot="very")': "arg-type",
    "aw.PartySheet(c, fold=True)": "call-arg",
    "aw.JourneyPlanner(c, mile=3)": "call-arg",
    'aw.DeckDrawer(s, heor="Sefa")': "call-arg",
    'aw.Campaign.create(None, "saga").damage': "attr-defined",
}


def test_the_stub_is_that_of_the_commands():
    assert STUB.read_text("utf-8") == stub(), "Run scripts/docs."


@pytest.mark.slow
def test_mypy_accepts_the_docs_and_refuses_mistakes(tmp_path):
    for number, page in enumerate(PAGES):
        (tmp_path / f"page{number}.py").write_text("\n".join(examples(page)), "utf-8")
    start = ["import athas_widgets as aw", 'c, s = aw.Campaign.demo(), aw.Campaign.demo("saga")']
    (tmp_path / "wrong.py").write_text("\n".join([*start, *MISTAKES]))
    mypy = [sys.executable, "-m", "mypy", "--strict", "--ignore-missing-imports"]
    found = subprocess.run(
        [*mypy, "--follow-imports=silent", "--output=json", "."],
        cwd=tmp_path, env={**os.environ, "MYPYPATH": str(ROOT)}, capture_output=True, text=True,
    )  # fmt: skip
    errors = [e for e in map(json.loads, found.stdout.splitlines()) if e["severity"] == "error"]
    assert [error for error in errors if error["file"] != "wrong.py"] == []
    assert [(e["line"], e["code"]) for e in errors] == list(enumerate(MISTAKES.values(), 3))


@pytest.mark.parametrize(("typed", "offered"), [("c.end_", "end_day"), ("c.end_day(ho", "hours=")])
def test_a_notebook_completes_commands_and_arguments(c, typed, offered):
    assert offered in [each.name for each in jedi.Interpreter(typed, [{"c": c}]).complete()]


def test_each_rule_set_has_its_own_class_and_help(c, s, tmp_path):
    assert (type(c), type(s)) == (aw.Dnd5eCampaign, aw.SagaCampaign)
    assert "water: Exact gallons, by member." in c.end_day.__doc__
    aw.Campaign.create(tmp_path / "c.athas").close()
    with pytest.raises(aw.AthasError, match="played by the D&D 5e rules"):
        aw.Campaign.open(tmp_path / "c.athas", "saga")


@pytest.mark.parametrize("name", RULESET_NAMES)
def test_every_argument_has_a_docstring_under_its_field(name):
    rules = ruleset(name)
    kinds = [*rules.commands.values(), rules.plan()]
    meanings = ((kind, *each) for kind in kinds for each in arguments_of(kind).items())
    assert [f"{kind.__name__}.{field}" for kind, field, text in meanings if not text] == []
