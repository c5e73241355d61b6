"""Small characters of our own, in the shapes that Foundry and D&D Beyond export."""

import io

from openpyxl import Workbook
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

ROSTER = """\
Name,Race,Strength,Constitution,Survival,Hit dice,Max HP,Gear (lb),Food (lb),Water (gal)
Korgan,mul,18,16,3,4d12,45,12,10,0.5
Zoë,elf,12,12,-1,4d10,32,14.25,3.5,3
"""
SAGA_ROSTER = """\
Name,Race,Endurance,Spirit,Nature,Hand size,Armor,Water (gal)
Sefa,elf,7,5,3,4,very light,1.5
Oum,half-giant,9,4,2,3,none,8
"""


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def item(name, kind="loot", id=None, effects=(), **system):
    return {"_id": id or name, "name": name, "type": kind, "system": system, "effects": [*effects]}


def effect(key, mode, value, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def foundry(*items):
    """Rikka: a level 3 ranger of 10 + 6 + 7 + 3 × 2 = 29 hit points, with 7 lb of gear."""
    gained = [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 7}}]
    return {
        "name": "Rikka",
        "type": "character",
        "system": {
            "abilities": {
                "str": {"value": 13},
                "con": {"value": 14, "proficient": 1},
                "wis": {"value": 16},
            },
            "attributes": {
                "hp": {"value": 20, "max": None, "bonuses": {"level": "", "overall": ""}},
                "movement": {"walk": None},
                "exhaustion": 1,
            },
            "traits": {"size": "sm"},
            "skills": {"sur": {"value": 2, "ability": "wis"}},
            "currency": {"gp": 40, "sp": 10},
        },
        "items": [
            item("Ranger", "class", levels=3, hitDice="d10", hitDiceUsed=1, advancement=gained),
            item("Jungle Halfling", "race", movement={"walk": 25}),
            item("Bone spear", "weapon", weight=3, quantity=2),
            item("Sling stones", weight=0.05, quantity=20),
            item("Rations (1 day)", "consumable", weight=2, quantity=3),
            item("Waterskin", "consumable", weight=5, quantity=1, uses={"value": 2, "max": "4"}),
            *items,
        ],
    }


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "isGranted": False, **more}


def carried(name, weight, quantity=1, id=0, definition=None, **more):
    kind = {"id": id, "name": name, "weight": weight, "bundleSize": 1, **(definition or {})}
    return {"id": 9000 + id, "definition": kind, "quantity": quantity, **more}


def taken(name, level, sides, first=False, **more):
    kind = {"name": name, "hitDice": sides}
    return {"level": level, "isStartingClass": first, "hitDiceUsed": 0, "definition": kind, **more}


def beyond():
    """Dhojak: a level 5 fighter of 30 + 5 × 3 = 45 hit points, with 9 lb of gear."""

    def stats(*values):
        return [{"id": id, "value": value} for id, value in enumerate(values, 1)]

    return {
        "name": "Dhojak",
        "weight": 190,
        "baseHitPoints": 30,
        "removedHitPoints": 4,
        "stats": stats(15, 10, 14, 10, 12, 10),
        "bonusStats": stats(1, *[None] * 5),
        "overrideStats": stats(*[None] * 6),
        "race": {"fullName": "Dwarf", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 25}}},
        "preferences": {"hitPointType": 2},
        "classes": [taken("Fighter", 5, 10, first=True, hitDiceUsed=2)],
        "conditions": [{"id": 11, "level": None}, {"id": 4, "level": 2}],
        "currencies": {"gp": 25},
        "modifiers": {
            "race": [modifier("bonus", "constitution-score", 2)],
            "class": [
                modifier("proficiency", "constitution-saving-throws", availableToMulticlass=False)
            ],
            "background": [modifier("proficiency", "survival")],
            "item": [],
            "feat": [],
        },
        "inventory": [
            carried("Obsidian axe", 4, id=1),
            carried("Arrows", 1, 40, id=2, definition={"bundleSize": 20}),
            carried("Rations", 2, 4, id=3),
            carried("Waterskin", 5, 2, id=4),
        ],
        "customItems": [
            {"id": 70, "name": "Kank honey", "weight": 1.5, "quantity": 2},
            {"id": 71, "name": "Templar’s letter", "weight": None, "quantity": 1},
        ],
    }


def pdf(fields, *, listed=True, text=False, pages=1):
    """A form whose fields hold these values. D&D Beyond's is not `listed` in the catalogue."""
    writer, widgets = PdfWriter(), ArrayObject()
    for _ in range(pages):
        page = writer.add_blank_page(612, 792)
    for name, value in fields.items():
        held = (
            NameObject("/Yes" if value else "/Off")
            if isinstance(value, bool)
            else TextStringObject(value)
        )
        widget = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject(name), "/V": held}
        widgets.append(
            writer._add_object(DictionaryObject({NameObject(k): v for k, v in widget.items()}))
        )
    page[NameObject("/Annots")] = widgets
    if text:
        fonts = DictionaryObject({NameObject("/F1"): DictionaryObject()})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    if listed:
        writer.root_object[NameObject("/AcroForm")] = DictionaryObject(
            {NameObject("/Fields"): widgets}
        )
    writer.write(saved := io.BytesIO())
    return saved.getvalue()


BEYOND_PDF = {
    "CharacterName": "Sadiq", "RACE": "Athasian Half-Giant", "CLASS  LEVEL": "Fighter 3 / Rogue 2",
    "STR": "19", "STRmod": "+4", "CON": "+2", "CONmod": "15", "WIS": "8", "WISmod": "−1",
    "ST Constitution": "+5", "Survival": "-1", "MaxHP": "42", "CurrentHP": "",
    "Total": "3d10 + 2d8",
    "Speed": "40 ft. (Flying), 35 ft. (Walking)", "SIZE": "Medium", "WEIGHT": "1,450",
    "FeaturesTraits1": "* Powerful Build\r* Second Wind", "CP": "0", "GP": "1,200",
    "Eq Name0": "Rations (1 day)", "Eq Qty0": "10", "Eq Weight0": "20 lb.",
    "Eq Name1": "Waterskin", "Eq Qty1": "2", "Eq Weight1": "10 lb.",
    "Eq Name2": "Javelin", "Eq Qty2": "4", "Eq Weight2": "8 lb.",
    "Eq Name3": "Letter", "Eq Qty3": "1", "Eq Weight3": "--",
}  # fmt: skip
FILLABLE_PDF = {
    "CharacterName": "Nessa", "Race ": "Wood Elf", "ClassLevel": "Level 5 Ranger",
    "STR": "1", "STRmod": "12", "CON": "14", "CONmod": "", "WIS": "+3", "WISmod": "16",
    "ST Constitution": "", "Check Box 19": False, "Survival": "", "Check Box 40": True,
    "HPMax": "44", "HPCurrent": "30", "HDTotal": "5", "Speed": "35ft", "SP": "15",
    "Equipment": "Longbow, 20 arrows\rRope, silk (50 ft)\r- Rations x5\r2 waterskins\r"
    "a light crossbow; Erdlu egg (2 lb) and Lucky bone",
}  # fmt: skip
