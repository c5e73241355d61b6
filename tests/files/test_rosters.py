import csv
import datetime
from fractions import Fraction

import pytest

from athas_widgets.ruleset import RULESET_NAMES, ruleset
from tests.files.samples import ROSTER, SAGA_ROSTER, workbook

ROWS = list(csv.reader(ROSTER.splitlines()))
TYPED = """\
The Tyr party;;;;;;;;;;
;;;;;;;;;;
water; STR ;Player;CHARACTER NAME;con;Gear weight;survival;HP;hd;Food;Species
1/2;18 (+4);Ana;Korgan;16;12 lb;+3;45/45;4D12;10 lbs.;mul

3 gallons;12;Ben;  Zoë ;12;14,25;−1;32;4d10;3½;elf;
3,5;;;Total;;26,25;;;;13,5;
"""


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_no_heading_could_mean_two_columns(rules):
    spellings = [
        name for column in ruleset(rules).formats().roster.columns for name in column.spellings
    ]
    assert len(spellings) == len(set(spellings))


def test_a_clean_roster(imported):
    korgan, zoe = imported(ROSTER).party.values()
    assert (korgan.strength, korgan.survival, korgan.level, korgan.hp) == (18, 3, 4, 45)
    assert (korgan.powerful_build, korgan.carried_lb) == (True, 12 + 10 + 5)
    assert (zoe.name, zoe.survival, zoe.gear_lb, zoe.base_speed) == ("Zoë", -1, 14.25, 35)


SAVED_AS = {
    "as typed": TYPED,
    "byte-order mark": ROSTER.encode("utf-8-sig"),
    "Windows": ROSTER.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": ROSTER.replace("\n", "\r"),
    "Unicode text": ROSTER.replace(",", "\t").encode("utf-16"),
    "decimal commas": "sep=;\n" + ROSTER.replace(",", ";").replace(".", ","),
    "quoted commas": ROSTER.replace("14.25", '"14,25"').replace("0.5", "5E-01"),
    "second page": ROSTER.replace("Zoë", ROSTER.splitlines()[0] + "\nZoë"),
    "pasted table": "```\n" + "\n".join(f"| {' | '.join(row)} |" for row in ROWS) + "\n```",
    "columns reversed": "\n".join(",".join(row[::-1]) for row in ROWS),
    "workbook of text": workbook(ROWS),
    "workbook": workbook(
        [["Loot"], ["Obsidian", 3]],
        [["Party"], [], ROWS[0], ["Korgan", "mul", 18.0, 16, 3, "4d12", 45, 12, 10, 0.5], ROWS[2]],
    ),
}


@pytest.mark.parametrize("contents", SAVED_AS.values(), ids=SAVED_AS)
def test_a_roster_as_people_save_it_gives_the_same_party(imported, contents):
    assert imported(contents).party == imported(ROSTER).party


def test_a_saga_roster_may_use_the_sheet_s_codes_and_quests(imported):
    typed = "Hero;Race;En;SP;nature;Quests;Armour;Water\n"
    typed += "Sefa;elf;7A;5 X;3;4;Very Light;1 1/2\nOum;half-giant;9;4;2;2;None;8 gal"
    clean = imported(SAGA_ROSTER, "saga").party
    assert imported(typed, "saga").party == clean
    assert (clean["Sefa"].endurance, len(clean["Oum"].hand)) == (7, 3)


def test_rations_and_waterskins_may_be_counted(imported):
    m = imported("Name,Rations,Waterskins,Coins\nPell,3,4,1.200").party["Pell"]
    assert (m.food, m.water, m.pack.containers[0].count, m.coins) == (6, 2, 4, 1200)


def test_a_seventh_in_a_workbook_is_exact(imported):
    party = imported(workbook([["Name", "Water need"], ["Tchak", 1 / 7]])).party
    assert party["Tchak"].water_need == Fraction(1, 7)


@pytest.mark.parametrize(
    "contents",
    [
        "Adventurer Full Name,STR\nUlo,14",
        "Party name,Dune Runners\nPlayer name,heroFullName,STR\nAna,Ulo,14",
        "Name of the hero;Strength\nUlo;14",
        "Family name,Name,STR\nOf Tyr,Ulo,14",
    ],
)
def test_a_lone_heading_with_the_word_name_holds_the_names(imported, contents):
    assert {name: m.strength for name, m in imported(contents).party.items()} == {"Ulo": 14}


def test_what_was_assumed_is_named(c, saved):
    told = str(c.preview_import(saved(TYPED + ";;;Exported today\n")))
    assert "Columns not read: “Player”." in told
    assert "Row 7, “Total”, is not taken for a member." in told
    assert "Wisdom 10 (3 rows)" in told
    assert "Exported today: The row holds nothing but a name" in told
    assert "put in canteens" in told
    assert not c.party


@pytest.mark.parametrize(
    ("contents", "place", "cause"),
    [
        ('Name,Gear\nA,1\nB,"1,250"', "row 3, column “Gear”", "could be 1250 or 1.250"),
        ("Name;Gear\nA;1.250", "row 2, column “Gear”", "could be 1250 or 1,2500"),
        ("Name,STR\n\nA,+3", "row 3, column “STR”", "looks like a modifier"),
        ("Name,STR\nA,31", "row 2, column “STR”", "from 1 to 30"),
        ("Name,Gear\nA,5 kg", "row 2, column “Gear”", "must be in lb"),
        ("Name,Gear (kg)\nA,5", "row 1, column “Gear (kg)”", "must be in lb"),
        ("Name,Weight\nA,150", "row 1, column “Weight”", "the body’s or the gear’s"),
        ("Name,Strenght\nA,15", "row 1, column “Strenght”", "is this “Strength”?"),
        ("Name,STR,Strength\nA,9,9", "row 1, column “Strength”", "“STR” is the same column"),
        ("Name,HD\nA,8", "row 2, column “HD”", "the number of dice or their size"),
        ("Name,Size\nA,big", "row 2, column “Size”", "must be one of tiny"),
        ("Name,Starving\nA,maybe", "row 2, column “Starving”", "yes or no"),
        ("Name,Max HP,HP\nA,8,9", "row 2, column “HP”", "at most 8 hit points"),
        ("Name,Water,Room\nA,3,2", "row 2, column “Water”", "hold only 2 gal"),
        ("Name,Waterskins\nA,1.5", "row 2, column “Waterskins”", "a whole number"),
        ("Name,STR\nA,9\n,12", "row 3, column “Name”", "the name is missing"),
        ("Name,STR\nAva,9\nAVA,12", "row 3, column “Name”", "listed twice"),
        ("Name,Water\nA,1,5", "row 2", "more cells than there are headings"),
        ('Name,STR\n"A,9\nB,12', "row 2, column “Name”", "quotation mark is opened"),
        (workbook([["Name", "Water"], ["A", datetime.date(2026, 1, 2)]]), "row 2, col", "a date"),
        (workbook([["Name", "Gear"], ["A", "=2*3"]]), "row 2, column “Gear”", "no saved result"),
        (workbook([["Name"], ["#REF!"]]), "row 2, column “Name”", "the error #REF!"),
    ],
    ids=lambda value: "workbook" if isinstance(value, bytes) else None,
)
def test_what_is_ambiguous_is_refused_by_row_column_and_cause(refusal, contents, place, cause):
    message = refusal(contents)
    assert message.startswith(f"“party.csv”, {place}")
    assert cause in message


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "is empty"),
        ("Korgan,18\nSefa,12", "no row of headings"),
        ("First name,Last name,STR\nUlo,Tar,14", "no row of headings"),
        ("My name is Ulo\nand I am a mul", "no row of headings"),
        ("Name,STR\n", "no members"),
        (SAGA_ROSTER, "a roster for the SAGA rules"),
        (b"%PDF-1.7", "a damaged PDF"),
        (b"\xd0\xcf\x11\xe0", "an old XLS workbook"),
        (b"PK\x03\x04 and no more", "not a workbook that can be read"),
        ('{"name": "Rik', "not whole JSON"),
    ],
)
def test_a_file_that_is_no_roster_is_explained(refusal, contents, cause):
    assert cause in refusal(contents)
