import pytest

from tests.parties import fact, kinds, refused, walker


@pytest.mark.parametrize(
    ("supply", "abundance", "dc"),
    [
        ("food", "abundant", 12),
        ("food", "limited", 16),
        ("food", "very little", 20),
        ("water", "abundant", 14),
        ("water", "limited", 18),
        ("water", "Very_Little", 22),
    ],
)
def test_the_dc_and_the_yield(c, supply, abundance, dc):
    c.add_member("A", wisdom=14, survival=3)
    c.add_container("A", gallons=9)
    c.forage("A", supply, abundance, rolls=[dc - 4, 3])
    assert getattr(c, supply) == 0
    c.undo()
    c.forage("A", supply, abundance, rolls=[dc - 3, 3])
    assert getattr(c, supply) == 5


def test_the_yield_is_never_below_nothing(c):
    walker(c, wisdom=6, food=5)
    assert fact(c.forage("A", "food", "abundant", rolls=[20, 1]), "foraged").data["success"]
    assert c.food == 5


def test_once_a_day_for_each_supply(c):
    walker(c)
    c.forage("A", "food", "limited")
    c.forage("A", "water", "limited")
    with refused(c, "already looked for food"):
        c.forage("A", "food", "limited")
    c.end_day(pace="halted")
    assert "foraged" in kinds(c.forage("A", "food", "limited"))


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("set_conditions", {"pace": "fast"}, "fast pace"),
        ("set_conditions", {"abundance": "none"}, "no food to find"),
        ("edit_member", {"member": "A", "exhaustion": 5}, "exhaustion 5"),
        ("edit_member", {"member": "A", "off_screen": True}, "off-screen"),
        ("kill", {"member": "A"}, "is dead"),
    ],
)
def test_who_cannot_forage(c, command, arguments, cause):
    walker(c)
    c.set_conditions(abundance="limited")
    c.run(command, **arguments)
    with refused(c, cause):
        c.forage("A", "food")


@pytest.mark.parametrize(
    ("sheet", "found"), [({"exhaustion": 1}, 0), ({"poisoned": True}, 0), ({"gear_lb": 150}, 2)]
)
def test_disadvantage_comes_from_exhaustion_and_poison_but_not_load(c, sheet, found):
    c.add_member("A", **sheet)
    c.forage("A", "food", "limited", rolls=[19, 2, 4])
    assert c.food == found


def test_found_water_fills_the_finder_then_the_others_and_the_excess_lasts_a_day(c):
    for name in "AB":
        walker(c, name, water=0, wisdom=20)
        c.add_container(name)
    found = c.forage("B", "water", "abundant", rolls=[20, 4])
    assert (c.water, fact(found, "foraged").data["excess"]) == (2, "7")
    assert c.party["B"].carried_lb == 40
    assert fact(c.end_day(), "excess_lost").data["amount"] == "3"
    assert (c.water, c.party["A"].exhaustion) == (2, 0)


def test_the_finders_containers_come_first(c):
    for name in "AB":
        c.add_member(name)
        c.add_container(name, gallons=3)
    c.forage("B", "water", "abundant", rolls=[20, 4])
    assert (c.party["A"].water, c.party["B"].water) == (1, 3)


def test_everyone_but_beasts_forages(c):
    c.add_member("A")
    c.add_member("K", race="kank")
    c.add_member("B", forages="water")
    tries = c.forage_all("limited", water_rolls={"B": [20, 4]}).facts
    assert [f.data["name"] + f.data["supply"] for f in tries] == ["Awater", "Afood", "Bwater"]
    assert tries[-1].data["found"] == "4"


@pytest.mark.parametrize(("land", "first_night"), [("defiled", False), ("unnoticed", True)])
def test_defiled_supplies_are_used_last_unless_unnoticed(c, land, first_night):
    walker(c, food=2)
    c.forage("A", "food", "abundant", land=land, rolls=[20, 2])
    nights = ["not_poisoned" in kinds(c.end_day(rolls={"A": [6]})) for _ in range(2)]
    assert nights == [first_night, not first_night]


def test_poison_lasts_until_the_end_of_the_next_day(c):
    walker(c, food=0)
    c.add_supplies("A", food=2, taint="defiled")
    c.consume("A", food=1)
    c.end_day(rolls={"A": [5]})
    assert c.party["A"].poisoned
    c.end_day()
    assert not c.party["A"].poisoned


def test_purified_supplies_carry_no_risk(c):
    walker(c, food=0)
    c.add_supplies("A", food=2, taint="unnoticed")
    c.purify()
    assert not {"poisoned", "not_poisoned"} & set(kinds(c.end_day()))


def test_a_group_that_has_foraged_hurries_only_from_tomorrow(c):
    walker(c)
    c.forage("A", "food", "limited")
    assert "at a normal pace" in str(c.end_day(pace="fast"))
    c.end_day()
    assert c.miles == 24 + 30


def test_nobody_can_forage_and_it_says_why(c):
    walker(c, hp=0)
    with refused(c, "A is unconscious"):
        c.forage_all("abundant")
