"""Past a limit, the refusal comes before the work. Memory stands in for time: neither is spent."""

import io
import struct
import time
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

from athas_widgets.engine import limits
from tests.files.samples import ROSTER, foundry, item, workbook

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def cheap_refusal(refusal, imported):
    imported(workbook([["Name"], ["Loads the readers"]]))

    def refused(contents):
        tracemalloc.start()
        try:
            message = refusal(contents)
            assert tracemalloc.get_traced_memory()[1] < 40 * limits.MB
        finally:
            tracemalloc.stop()
        return message

    return refused


def with_sheet(*pieces):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["Name"]]))) as old,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in set(old.namelist()) - {SHEET}:
            new.writestr(name, old.read(name))
        with new.open(SHEET, "w") as sheet:
            sheet.writelines(pieces)
    return packed.getvalue()


@pytest.fixture(scope="module")
def bomb():
    return with_sheet(*[b" " * limits.MB] * 200)


def test_a_workbook_that_unpacks_to_too_much(cheap_refusal, bomb):
    assert "unpacks to far more than a roster" in cheap_refusal(bomb)


def test_a_workbook_that_lies_about_its_size(cheap_refusal, bomb):
    lying = bomb.replace(struct.pack("<I", 200 * limits.MB), struct.pack("<I", 1000))
    assert "not a workbook that can be read" in cheap_refusal(lying)


@pytest.mark.parametrize("xml", [b"<c/>" * 400_000, b'<!DOCTYPE a [<!ENTITY b "c">]>'], ids=len)
def test_a_workbook_of_endless_tags_or_entities(cheap_refusal, xml):
    assert "unpacks to far more than a roster" in cheap_refusal(with_sheet(xml))


def test_a_cell_in_the_far_corner(cheap_refusal):
    book = Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "Name", "Pell", "x"
    book.save(saved := io.BytesIO())
    assert "more than 5,000 rows" in cheap_refusal(saved.getvalue())


TOO_MUCH = {
    "nested too deeply": '{"a":' * 100_000,
    "more than 300,000 values": '{"a":[' + "[]," * 2_000_000,
    "too long to read": '{"a":' + "9" * 100_000 + "}",
    "the most for a character or a roster is 10 MB": b" " * (limits.IMPORT_BYTES + 1),
    "more than 5,000 rows": ROSTER + "\n" * 1_000_000,
    "field larger than": "Name\n" + "x" * 1_000_000,
    "limit of 200 members": "Name\n" + "\n".join(f"Slave {n}" for n in range(201)),
    "more than 500 kinds": foundry(*(item(f"Stone {n}", weight=1) for n in range(500))),
    "more than 2,000 things": foundry(*[item("Stone")] * 2000),
    "more than 60 levels": foundry(item("Monk", "class", levels=999_999, hitDice="d8")),
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_each_limit_is_named(cheap_refusal, cause):
    assert cause in cheap_refusal(TOO_MUCH[cause])


def test_a_purse_is_not_added_up_again_for_every_item(imported):
    actor = foundry(*[item("Stone", weight=0)] * 1900)
    actor["system"]["currency"] |= {f"shell {n}": 1 for n in range(50_000)}
    began = time.process_time()
    assert imported(actor).party["Rikka"].coins == 41
    assert time.process_time() - began < 10


def test_200_members_fit_and_one_more_does_not(c, saved, refusal):
    c.import_members(saved("Name\n" + "\n".join(f"Slave {n}" for n in range(200))))
    assert len(c.party) == 200
    assert "row 2: That would pass the limit of 200 members" in refusal("Name\nOne more")
