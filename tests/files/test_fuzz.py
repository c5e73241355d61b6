"""Whatever a file holds, it is imported whole or refused in words."""

import io
import json
import zipfile
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.dnd5e.files.formulas import evaluate
from athas_widgets.files.cells import read_cell, write_cell
from athas_widgets.files.columns import Column
from athas_widgets.files.imports import dry_run, read_file
from athas_widgets.rules.amounts import MOST
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from athas_widgets.storage.checks.entries import check_entry
from athas_widgets.storage.checks.worlds import check_world
from athas_widgets.storage.repository import new_world
from tests.files import samples

pytestmark = pytest.mark.slow

WORDS = [
    "",
    "max",
    "d8",
    "1/0",
    "1e99",
    "-1",
    "+3",
    "1,250",
    "½",
    "٣",
    "²",
    "@prof",
    "\ud800",
    "#1",
]
WORDS += [
    "yes",
    "6",
    "0",
    "3/4",
    "2d8",
    "Rations",
    "Waterskin",
    "class",
    "heavy",
    "kank",
    "1000000",
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["value", "id", "units", "walk"]), inner)
    ),
    max_leaves=4,
)


def try_import(data, rules="5e"):
    """What gets in must be a state that opens again."""
    rules = ruleset(rules)
    world = new_world(rules, "Fuzz", 1)
    try:
        done = dry_run([read_file("file", data, world, rules)], world, rules)
    except aw.AthasError as error:
        assert str(error).startswith("“file”")
        assert len(str(error).encode()) < 2000
        return False
    assert done.world.members
    check_world(done.world, None, rules)
    check_entry(done.entry, rules)
    assert rules.codec.validate_json(rules.codec.dump_json(done.world)) == done.world
    return True


def slots(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from slots(value)


def with_effects():
    change = samples.effect("system.abilities.con.value", 1, "1.5")
    return samples.foundry(samples.item("Belt", effects=[change], weight={"value": 1}))


@pytest.mark.parametrize("sample", [with_effects, samples.beyond])
@settings(max_examples=300)
@given(data=st.data())
def test_a_character_with_any_values_in_any_places(accepted, sample, data):
    character = sample()
    places = list(slots(character))
    for n in data.draw(st.lists(st.integers(0, len(places) - 1), min_size=1, max_size=3)):
        holder, key = places[n]
        holder[key] = data.draw(JSON)
    accepted.append(try_import(json.dumps(character).encode()))


@pytest.mark.parametrize("rules", RULESET_NAMES)
@settings(max_examples=300)
@given(data=st.data())
def test_a_roster_with_any_cells_under_any_headings(accepted, rules, data):
    columns = data.draw(
        st.lists(
            st.sampled_from(ruleset(rules).formats().roster.columns[1:]), max_size=3, unique=True
        )
    )
    cell = st.sampled_from(WORDS) | st.integers(0, 12).map(str) | st.text(max_size=6)
    rows = [["Name", *(column.heading for column in columns)]]
    rows += [[name, *(data.draw(cell) for _ in columns)] for name in ("Ava", "Bo")]
    accepted.append(try_import("\n".join(map(";".join, rows)).encode(errors="replace"), rules))


def spliced(original):
    at = st.integers(0, len(original))
    return st.builds(
        lambda n, new, cut: original[:n] + new + original[n + cut :],
        at,
        st.binary(max_size=4),
        st.integers(0, 9),
    )


@given(spliced(samples.ROSTER.encode()) | st.binary())
def test_any_bytes(accepted, data):
    accepted.append(try_import(data))


BOOK = samples.workbook([["Name", "Gear"], ["Ava", 1.5]])
with zipfile.ZipFile(io.BytesIO(BOOK)) as book:
    PARTS = {name: book.read(name) for name in book.namelist()}


@given(sheet=spliced(PARTS["xl/worksheets/sheet1.xml"]), whole=spliced(BOOK))
def test_a_damaged_workbook(accepted, sheet, whole):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as book:
        for name, xml in (PARTS | {"xl/worksheets/sheet1.xml": sheet}).items():
            book.writestr(name, xml)
    accepted.append(try_import(packed.getvalue()))
    accepted.append(try_import(whole))


TYPED = (
    st.text("0123456789 dx+-−/,.()@½٣lbmft\r", max_size=12)
    | st.sampled_from(WORDS[:12])
    | st.text()
)


@pytest.mark.parametrize(
    "form", [samples.BEYOND_PDF, samples.FILLABLE_PDF], ids=["beyond", "fillable"]
)
@settings(max_examples=300)
@given(data=st.data())
def test_a_pdf_with_anything_in_its_fields(accepted, form, data):
    typed = data.draw(st.dictionaries(st.sampled_from(list(form)), TYPED, min_size=1, max_size=4))
    accepted.append(try_import(samples.pdf(form | typed)))


@settings(max_examples=200)
@given(spliced(samples.pdf(samples.FILLABLE_PDF)))
def test_a_damaged_pdf(accepted, data):
    accepted.append(try_import(data))


PIECES = [*"0159+-*/(),. ", "**", "max(", "floor(", "@prof", "@x.y", "1d4", "[a]", "e", "_"]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_formula(accepted, formula):
    value = evaluate(formula, {"prof": Fraction(2)}.get)
    accepted.append(bool(value))
    assert value is None or abs(value) <= MOST


NAMES = [
    "water",
    "skin",
    "rations",
    "days",
    "gallon",
    "of",
    "x",
    "(",
    ")",
    " ",
    "0",
    "9999",
    "1/",
    "٣",
    ".",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(NAMES), max_size=8).map("".join))
def test_any_name_of_a_thing(accepted, name):
    accepted.append(
        try_import(json.dumps(samples.foundry(samples.item(name, quantity=1))).encode())
    )


@given(st.fractions(0, 10_000, max_denominator=10_000), st.booleans())
def test_any_amount_reads_back_as_written(amount, decimal_commas):
    column = Column("water", "Water", unit="gal")
    assert read_cell(write_cell(amount, column), column, decimal_commas=decimal_commas) == amount


@given(st.text("=+-@'; a", min_size=1).map(lambda name: " ".join(name.split())).filter(bool))
def test_any_name_reads_back_as_written(name):
    column = ruleset("5e").formats().roster.columns[0]
    assert read_cell(write_cell(name, column), column, decimal_commas=False) == name
