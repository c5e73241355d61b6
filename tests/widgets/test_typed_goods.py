"""The one box that adds anything to a pack."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from tests.parties import refused, walker


@pytest.fixture
def add(c, closing):
    walker(c, water=0, food=0)
    c.add_container("A", "jug", count=20, full=False)
    sheet = closing(aw.PartySheet(c))
    return lambda text: sheet.answer(
        {"kind": "do", "name": "add", "id": text, "args": {"holder": "A", "text": text}}
    )


@pytest.mark.parametrize(
    ("typed", "figure", "amount"),
    [
        ("5 gal water", "water", 5),
        ("water 1 1/2", "water", 1.5),
        ("2½ Gallons of water", "water", 2.5),
        ("3gal", "water", 3),
        ("10 lb food", "food", 10),
        ("3 rations", "food", 6),
        ("20 cp", "purse", 20),
        ("0.5cp", "purse", 0.5),
        ("barrel", "water", 40),
        ("2 empty barrels", "gallons", 100),
        ("gourd 2 gal", "water", 2),
    ],
)
def test_supplies_coins_and_containers(c, add, typed, figure, amount):
    add(typed)
    assert getattr(c.world.members[0].pack, figure) == Fraction(str(amount))


@pytest.mark.parametrize(
    ("typed", "name", "count", "weight"),
    [
        ("3 torches", "Torch", 3, 1),
        ("torch x4", "Torch", 4, 1),
        ("Gythka 8 lb", "Gythka", 1, 8),
        ("2 × Water clock (3 lb each)", "Water clock", 2, 3),
        ("Rope, hempen (50 ft)", "Rope, hempen (50 ft)", 1, 10),
        ("Full moon mask 1 lb", "Full moon mask", 1, 1),
        ("Private letter 0 lb", "Private letter", 1, 0),
    ],
)
def test_gear(c, add, typed, name, count, weight):
    add(typed)
    (gear,) = c.world.members[0].pack.gear
    assert (gear.name, gear.count, gear.weight) == (name, count, weight)


def test_marks_on_supplies(c, add):
    add("2 gal private defiled water")
    (lot,) = c.world.members[0].pack.lots
    assert (lot.amount, lot.private, lot.taint) == (2, True, "defiled")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Say what"), ("water", "how much"), ("Gythka", "Gythka 2 lb"), ("5 lb water", "gal")],
)
def test_what_is_unclear_is_refused_with_an_example(c, add, typed, cause):
    with refused(c, cause):
        add(typed)
