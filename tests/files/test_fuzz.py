"""Whatever a file holds, it is imported whole or refused in words."""

import io
import json
import tomllib
import zipfile
from fractions import Fraction

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.dnd5e.files.formulas import evaluate
from athas_widgets.engine.perform import perform
from athas_widgets.files.almanac import almanac_toml, read_almanac
from athas_widgets.files.cells import read_cell, write_cell
from athas_widgets.files.columns import Column
from athas_widgets.files.imports import dry_run, read_file, with_corrections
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


def try_import(data, rules="5e", corrections=None):
    """What gets in must be a state that opens again."""
    rules = ruleset(rules)
    world = new_world(rules, "Fuzz", 1)
    try:
        readings = with_corrections([read_file("file", data, world, rules)], corrections or {})
        done = dry_run(readings, world, rules)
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
    return samples.foundry(
        samples.item("Belt", effects=[change], weight={"value": 1}),
        samples.item("Durable", "feat", source={"rules": "2014"}, description={"value": ""}),
        samples.item("Priest's Pack", "container", weight=20, quantity=1, currency={"bits": 5}),
        samples.item("Caltrops", weight=2, quantity=20, container="Belt"),
    )


def with_choices():
    character = samples.beyond()
    explorer = {"id": 5, "name": "Natural Explorer", "description": ""}
    character["classes"][0]["classFeatures"] = [{"definition": explorer}]
    return character | {
        "options": {"class": [{"componentId": 5, "definition": {"name": "Desert"}}]}
    }


@pytest.mark.parametrize("sample", [with_effects, with_choices])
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


@pytest.mark.parametrize("rules", RULESET_NAMES)
@given(data=st.data())
def test_a_workbook_with_any_kind_of_cell(accepted, rules, data):
    headings = st.sampled_from(
        [column.heading for column in ruleset(rules).formats().roster.columns]
    )
    top = ["Hero’s name", *data.draw(st.lists(headings, max_size=2, unique=True))]
    kinds = st.none() | st.booleans() | st.integers(0, 9) | st.integers() | st.floats() | st.dates()
    cell = kinds | st.times() | st.sampled_from(["=A1", "#N/A", "2d8", " ", "½"])
    rows = data.draw(st.lists(st.lists(cell, max_size=3), min_size=1, max_size=2))
    accepted.append(try_import(samples.workbook([top, *rows]), rules))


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


GEAR = [
    *("Explorer's pack", "priests pack", "rations", "waterskin", "water", "gallons", "days"),
    *(
        "Spikes, iron (10)",
        "caltrops",
        "chain mail",
        "rope",
        "silk",
        "Durable",
        "of",
        "and",
        "each",
    ),
    *("0", "2", "20", "9999", "1,000", "1/0", "½", ".5", "٣", "lb", "x", "a" * 70),
    *",;:()*|-•\r",
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(GEAR), max_size=12).map(" ".join), TYPED | st.integers(0, 300).map(str)
)
def test_any_equipment_box(accepted, box, total):
    fields = {"Equipment": box, "Features and Traits": box, "Weight Carried": total}
    accepted.append(try_import(samples.pdf(samples.FILLABLE_PDF | fields)))


@settings(max_examples=200)
@given(data=st.data())
def test_any_corrections(accepted, data):
    lines = st.sampled_from(["name", "preset", *ruleset("5e").commands["import_sheets"].previewed])
    words = st.sampled_from([word for word in WORDS if word.isprintable()])
    value = words | st.fractions(0, 30, max_denominator=9).map(str) | st.none()
    typed = data.draw(st.dictionaries(lines, value, max_size=3))
    accepted.append(try_import(json.dumps(samples.foundry()).encode(), "5e", {"Rikka": typed}))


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


ALMANAC = b"""\
[feature.Hardy]
effects = [{ effect = "bonus", of = "hazard", amount = 2, not_on = ["Glass"] }]
[ground.Glass]
text = "Sharp."
way_dc = 12
[hazard.Shards]
effects = [{ effect = "hazard", damage = "2d6", water = "25%" }]
[table.Sky]
die = "d4"
rows = [
  { roll = "1-3", weather = "Mild" },
  { roll = 4, effects = [{ effect = "miles", times = 0.5 }] },
]
"""
TOML = st.recursive(
    st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.dates()
    | st.sampled_from(WORDS[:12]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def try_almanac(data, rules):
    """What gets in opens again, and goes out and comes in as the same."""
    rules = ruleset(rules)
    world = new_world(rules, "Fuzz", 1)

    def imported(data):
        return perform(world, rules, "define_all", read_almanac("file", data, world))

    try:
        after, entry = imported(data)
    except aw.AthasError as error:
        assert len(str(error).encode()) < 2000
        return False
    check_world(after, None, rules)
    check_entry(entry, rules)
    assert set(imported(almanac_toml(after))[0].articles) == set(after.articles)
    return True


@pytest.mark.parametrize("rules", RULESET_NAMES)
@settings(max_examples=200)
@given(data=st.data())
def test_an_almanac_with_any_values_and_names(accepted, rules, data):
    almanac = tomllib.loads(ALMANAC.decode())
    holder, key = data.draw(st.sampled_from(list(slots(almanac))))
    if isinstance(holder, dict) and data.draw(st.booleans()):
        holder[data.draw(st.text())] = holder.pop(key)
    else:
        holder[key] = data.draw(TOML)
    accepted.append(try_almanac(tomli_w.dumps(almanac).encode(), rules))


@settings(max_examples=200)
@given(spliced(ALMANAC))
def test_a_damaged_almanac(accepted, data):
    accepted.append(try_almanac(data, "5e"))
