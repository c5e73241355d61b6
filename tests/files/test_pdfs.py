import io
from fractions import Fraction

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, NameObject

from athas_widgets.engine import limits
from tests.files.samples import BEYOND_PDF, FILLABLE_PDF, foundry, pdf


def test_d_and_d_beyond_s_pdf(imported):
    m = imported(pdf(BEYOND_PDF, listed=False)).party["Sadiq"]
    assert (m.strength, m.constitution, m.wisdom, m.survival, m.con_save) == (19, 15, 8, -1, 5)
    assert (m.hit_dice, m.hp, m.max_hp, m.base_speed) == ("3d10 + 2d8", 42, 42, 35)
    assert (m.size, m.body_lb, m.capacity) == ("medium", 1450, 380)
    assert (m.food, m.water, m.gear_lb, m.coins) == (20, 1, 8, 1200)


def test_the_fillable_sheet(c, saved):
    told = str(c.import_members(saved(pdf(FILLABLE_PDF))))
    m = c.party["Nessa"]
    assert (m.strength, m.constitution, m.wisdom, m.survival, m.con_save) == (12, 14, 16, 6, 2)
    assert (m.hit_dice, m.hp, m.max_hp, m.base_speed, m.body_lb) == ("5d10", 30, 44, 35, 150)
    assert (m.food, m.water, m.pack.purse) == (10, 1, 1.5)
    assert {item.name: item.weight * item.count for item in m.pack.gear} == {
        "Longbow": 2, "arrows": 1, "Rope, silk (50 ft)": 5, "light crossbow": 5, "Erdlu egg": 2,
        "Lucky bone": 0,
    }  # fmt: skip
    assert "No weight is given for “Lucky bone”" in told and "on the elf preset" in told


@pytest.mark.parametrize(
    ("typed", "figure", "value", "said"),
    [
        ({"STR": "", "STRmod": "+2"}, "strength", 14, "only a modifier"),
        ({"STR": "-1", "STRmod": "8"}, "strength", 8, ""),
        ({"STR": "18", "STRmod": "+1"}, "strength", 18, "does not match"),
        ({"STR": "high", "STRmod": ""}, "strength", 10, "“high” is not understood"),
        ({"Speed": "9 m"}, "base_speed", 30, ""),
        ({"Speed": "7,5m"}, "base_speed", 25, ""),
        ({"Speed": "30'/fly 60"}, "base_speed", 30, ""),
        ({"Speed": "9"}, "base_speed", 9, "Check Nessa: a speed of 9 ft"),
        ({"Speed": "fast"}, "base_speed", 35, "“fast” is not understood"),
        ({"HPMax": "", "HPCurrent": ""}, "max_hp", 8, "Check Nessa: no hit points in the file"),
        ({"HPMax": ""}, "max_hp", 30, "they are the current ones"),
        ({"STRmod": "120", "STR": ""}, "strength", 10, "from 1 to 30, not 120. It is left out"),
        ({"Speed": "3000"}, "base_speed", 35, "It is left out"),
        ({"ClassLevel": "Psion 3", "HDTotal": "3d7"}, "hit_dice", "3d8", "taken as a d8"),
        ({"ClassLevel": "Fighter (5)", "HDTotal": ""}, "hit_dice", "5d10", ""),
        ({"ClassLevel": "", "Class": "Druid", "Level": "3", "HDTotal": ""}, "hit_dice", "3d8", ""),
        ({"HPCurrent": "12/44"}, "hp", 12, ""),
        ({"HPCurrent": "0"}, "hp", 0, "no hit points left"),
        ({"ClassLevel": "Gladiator 4", "HDTotal": "d12"}, "hit_dice", "4d12", ""),
        ({"ClassLevel": "Gladiator 4", "HDTotal": "1d12"}, "hit_dice", "4d12", ""),
        ({"ClassLevel": "Psion", "HDTotal": "3", "HD": "d6"}, "hit_dice", "3d6", ""),
        ({"ClassLevel": "Druid", "HDTotal": "2d8"}, "hit_dice", "2d8", ""),
        ({"ClassLevel": "Wizard 2, Cleric 1", "HDTotal": ""}, "hit_dice", "1d8 + 2d6", ""),
        ({"ClassLevel": "", "HDTotal": ""}, "hit_dice", "1d8", "No class or hit dice"),
        ({"ClassLevel": "Fighter 3 Rogue 2", "HDTotal": "3d10 2d8"}, "hit_dice", "3d10 + 2d8", ""),
        ({"ClassLevel": "Ranger (2024) 5"}, "hit_dice", "5d10", ""),
        ({"ClassLevel": "Gladiator 5"}, "hit_dice", "5d8", "not clear"),
        ({"Speed": "30+10"}, "base_speed", 40, ""),
        ({"Equipment": "Rations x10 (2 lb each)"}, "food", 20, ""),
        ({"Equipment": "10 Rations (2 lb)"}, "food", 20, ""),
        ({"Equipment": "10 Rations (15 lb)"}, "food", 15, ""),
        ({"Equipment": "Rations: 3\rRations - 2\rfive rations"}, "food", 20, ""),
        ({"Equipment": "1 week of rations"}, "food", 14, ""),
        ({"Equipment": "4 Javelins (2 lb each), 3 darts 1 lb"}, "gear_lb", 9, ""),
        ({"Equipment": "Tent (.5 lb), Idol (1 1/2 lb)"}, "gear_lb", 2, ""),
        ({"Equipment": "two waterskins; Waterskin: 3; Waterskins (3, full)"}, "water", 4, ""),
        ({"Equipment": "Waterskin (half full)"}, "water", Fraction(1, 4), ""),
        ({"Equipment": "Waterskin 2/3"}, "water", Fraction(1, 2), "A number in “Waterskin 2/3”"),
        ({"Eq Name0": "Waterskin", "Eq Qty0": "0", "Equipment": "Club"}, "water", 0, ""),
        ({"Survival": "+7"}, "survival", 7, ""),
        ({"Check Box 19": True}, "con_save", 5, ""),
        ({"Equipment": "Explorer's pack"}, "food", 20, "all that it does when new"),
        ({"Equipment": "10 days of rations, 2 gallons of water"}, "water", 2, ""),
        ({"Equipment": "Water, fresh (Pint) x4"}, "water", Fraction(1, 2), ""),
    ],
    ids=str,
)
def test_as_players_type_it(c, saved, typed, figure, value, said):
    assert said in str(c.import_members(saved(pdf(FILLABLE_PDF | typed))))
    assert getattr(c.party["Nessa"], figure) == value


@pytest.mark.parametrize(
    "names",
    [
        "character-name str con-save hp-max hd-total survival",
        "Name STRscore CONsave MaximumHitPoints HitDiceTotal SurvivalMod",
        "PC_Name Strength save_constitution MAX_HP total_hd Surv",
        "name.character score.strength Con.ST.Mod HitPointMaximum HD.max Skill-Survival",
    ],
)
def test_fields_are_known_by_their_words(imported, names):
    fields = dict(zip(names.split(), ["Ulo", "14", "+5", "44", "5d10", "3"], strict=True))
    m = imported(pdf(fields)).party["Ulo"]
    assert (m.strength, m.con_save, m.max_hp, m.hit_dice, m.survival) == (14, 5, 44, "5d10", 3)


def test_a_field_that_is_not_read_is_not_called_blank(c, saved):
    told = str(c.preview_import(saved(pdf(FILLABLE_PDF | {"Fortitude": "+5"}))))
    assert "No Constitution save was found" in told and "blank" not in told


def test_a_sheet_with_no_name_is_named_after_its_file(c, saved):
    file = saved(pdf(FILLABLE_PDF | {"CharacterName": ""}), "Old_Nessa.pdf")
    assert "Old Nessa: No name was found" in str(c.preview_import(file))
    told = str(c.import_members(file, corrections={"Old Nessa": {"name": "Nessa"}}))
    assert list(c.party) == ["Nessa"] and "No name" not in told


@pytest.mark.parametrize(
    ("typed", "pounds", "food", "water"),
    [
        ("Explorer’s Pack\rAdamantine Chain Mail", 34 + 55, 20, 0.5),
        ("2 dungeoneers packs", 73, 40, 1),
        ("an explorer's pack (59 lb)", 34, 20, 0.5),
        ("Scholar's pack", 10, 0, 0),
        ("Explorer's pack, 3 rations", 34, 6, 0.5),
        ("Explorer's pack (bedroll, mess kit, 4 torches, 50 ft of rope)", 27, 0, 0),
        ("Explorer's pack:\rbedroll\rtinderbox\r2 rations\rwaterskin", 13, 4, 0.5),
        ("Wolf pack", 0, 0, 0),
        ("+1 longsword, Mace of Terror, Flame Tongue Greatsword", 3 + 4 + 6, 0, 0),
        ("Dwarven plate, 2 bone spears", 65 + 6, 0, 0),
        ("Leather, half plate armor, Glamoured Studded Leather", 10 + 40 + 13, 0, 0),
        ("Clay plate, chest key, Ring of the Ram", 0, 0, 0),
        ("Club, Crossbow, light, Case, crossbow bolt, block and tackle", 2 + 5 + 1 + 5, 0, 0),
        ("Spikes, iron (10)", 5, 0, 0),
        ("Club, Spikes, iron (10) x2", 12, 0, 0),
        ("iron spikes; 4 iron spikes", 7, 0, 0),
        ("10 iron spikes (5 lb)", 5, 0, 0),
        ("Caltrops (20); 2 bags of caltrops; Caltrops (bag of 20)", 8, 0, 0),
        ("1000 ball bearings; Ball bearings (1,000); 1,000 ball bearings", 6, 0, 0),
        ("Torches, 10; water, 2 gallons; water, club", 12, 0, 2),
    ],
)
def test_the_equipment_box(imported, typed, pounds, food, water):
    m = imported(pdf(FILLABLE_PDF | {"Equipment": typed})).party["Nessa"]
    assert (m.gear_lb, m.food, m.water) == (pounds, food, water)


@pytest.mark.parametrize(
    ("stated", "pounds", "said"),
    [
        ("38 lb.", 8, "The total is taken"),
        ("238.5 lb.", 208, ""),
        ("262 lb.", 208, ""),
        ("300 lb.", 208 + 38, "its list comes to 238"),
        ("0 lb.", 208, "The list is taken"),
    ],
    ids=["a magic bag", "rounded", "with coins", "rows past the page", "never worked out"],
)
def test_a_stated_total_that_differs_from_the_list(c, saved, stated, pounds, said):
    more = {"Eq Name4": "Idol", "Eq Qty4": "1", "Eq Weight4": "200 lb.", "Weight Carried": stated}
    told = str(c.import_members(saved(pdf(BEYOND_PDF | more))))
    assert (c.party["Sadiq"].gear_lb, c.party["Sadiq"].food) == (pounds, 20)
    assert said in told and ("sheet’s total" in told) == bool(said)


def test_a_sheet_that_lists_no_equipment_takes_none_away(c, saved):
    c.import_members(saved(foundry()))
    c.import_members(saved(pdf(FILLABLE_PDF | {"CharacterName": "Rikka", "Equipment": ""})))
    assert (c.party["Rikka"].gear_lb, c.party["Rikka"].wisdom) == (7, 16)


def locked(password):
    writer = PdfWriter(clone_from=io.BytesIO(pdf(FILLABLE_PDF)))
    writer.encrypt(password, "owner")
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


def test_one_that_is_locked_only_against_editing_is_read(imported):
    assert "Nessa" in imported(locked("")).party


def bomb():
    writer, value = PdfWriter(clone_from=io.BytesIO(pdf(FILLABLE_PDF))), DecodedStreamObject()
    value.set_data(bytes(50 * limits.MB))
    field = writer.pages[0]["/Annots"][0].get_object()
    field[NameObject("/V")] = writer._add_object(value.flate_encode())
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf({}), "a scan or a picture. Bring the PDF that D&D Beyond exports"),
        (lambda: pdf({}, text=True), "a flattened PDF"),
        (lambda: pdf({"CharacterName": ""}), "nothing filled in"),
        (lambda: pdf({"Text1": "Nessa"}), "no ability scores"),
        (lambda: pdf({"Name": "A tax return"}), "no ability scores"),
        (lambda: pdf(FILLABLE_PDF | {"Equipment": "," * 2001}), "more than 2,000 things"),
        (lambda: pdf({f"F{n}": "a" * 9000 for n in range(40)}), "more than 300,000 letters"),
        (lambda: pdf(FILLABLE_PDF)[:900], "a damaged PDF"),
        (lambda: locked("secret"), "encrypted"),
        (lambda: pdf({}, pages=limits.PDF_PAGES + 1), "more than 50 pages"),
        (
            lambda: pdf({f"F{n}": "" for n in range(limits.PDF_FIELDS + 1)}),
            "more than 5,000 fields",
        ),
        (bomb, "unpacks to more"),
        (lambda: b"%PDF-" + bytes(limits.IMPORT_BYTES), "too large"),
        (lambda: '<?xml version="1.0"?><root><character/></root>'.encode("utf-16"), "is XML"),
        (lambda: "<pc version='5'>\n<character><name>A, B</name></character></pc>", "is XML"),
        (lambda: "<!DOCTYPE html><html></html>", "a web page"),
        (lambda: b"\x89PNG\r\n", "a picture"),
    ],
)
def test_what_cannot_be_read_is_named(refusal, make, cause):
    assert cause in refusal(make(), "hero")


def test_one_that_takes_too_long_is_given_up(refusal, monkeypatch):
    monkeypatch.setattr(limits, "PDF_SECONDS", -1)
    assert "seconds to read" in refusal(pdf(FILLABLE_PDF))


def test_a_saga_campaign_takes_none(s, refusal):
    assert "imports only rosters" in refusal(pdf(FILLABLE_PDF), campaign=s)


def test_features_are_read_from_the_words_that_lead_a_line(imported):
    typed = "* Natural Explorer • PHB 91\rYou are tireless.\r| Desert\rFey Ancestry, Durable (2014)"
    fields = {**FILLABLE_PDF, "Features and Traits": typed, "Background": "Outlander"}
    found = imported(pdf(fields)).party["Nessa"].features
    assert found == ("Elf run", "Natural Explorer", "Wanderer", "Durable")
