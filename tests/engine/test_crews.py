"""Crews, the heroes' purse, wages and local prices."""

from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.rules.grammar import plural_of, singular_of
from athas_widgets.rules.prices import price_list


@pytest.fixture(params=["5e", "saga"])
def band(request):
    c = aw.Campaign.create(None, request.param, seed=1)
    for name in ("Sefa", "Korgan", "Ilyra"):
        c.add_member(name, water=20)
    c.add_member("Guard", count=12, hired=True, wage=0.5, water=4)
    c.add_source("Inn", daily=True)
    return c


def guards(c):
    return [member for member in c.world.members if member.crew == "Guard"]


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("Guard", "Guards"),
        ("Spearman", "Spearmen"),
        ("Elf", "Elves"),
        ("Mercenary", "Mercenaries"),
        ("Man-at-arms", "Men-at-arms"),
        ("Crodlu", "Crodlu"),
        ("Human", "Humans"),
        ("Slave", "Slaves"),
        ("Priestess", "Priestesses"),
        ("caravan guard", "caravan guards"),
    ],
)
def test_a_crew_has_a_name_for_one_and_for_many(one, many):
    assert (plural_of(one), singular_of(many), singular_of(one)) == (many, one, one)


def test_twelve_guards_are_twelve_members_and_recruits_are_like_them(band):
    assert [m.name for m in guards(band)] == [f"Guard {n}" for n in range(1, 13)]
    band.edit_member("Guards", strength=9)
    band.add_member("two guards")
    band.add_member("Guard")
    assert {(m.strength, m.hired, m.wage) for m in guards(band)} == {(9, True, Fraction(1, 2))}
    assert guards(band)[-1].name == "Guard 15"
    band.add_member("4 kanks")
    assert [(m.race, m.beast) for m in band.world.members[-4:]] == [("kank", True)] * 4
    band.add_member("3 Fingers", count=1)
    assert band.world.members[-1].name == "3 Fingers"


def test_too_many_are_refused_whole(band):
    with pytest.raises(aw.AthasError, match="limit of 200"):
        band.add_member("Slave", count=190)
    with pytest.raises(aw.AthasError, match="only 12, not 13"):
        band.dismiss("Guard", count=13)
    with pytest.raises(aw.AthasError, match="from 1 to 12"):
        band.split(["13 guards"])
    assert len(band.party) == 15


def test_so_many_of_a_crew_are_hurt_healed_killed_mounted_and_split_off(band):
    hit = band.damage if band.rules == "5e" else band.wound
    hit("Guard", 2, count=3)
    hit("Guard", 30, count=2)
    assert [m.name for m in guards(band) if not m.awake] == ["Guard 4", "Guard 5"]
    band.kill("Guard", count=1)
    band.heal("Guard", 5, count=1)
    assert [m.name for m in guards(band) if not m.awake] == ["Guard 4"]
    band.add_member("3 crodlu")
    band.ride("Guards", "Crodlu")
    assert len({m.rides for m in guards(band)} - {None}) == 3
    band.split(["4 guards"], "Scouts")
    assert sum(m.group != "#0" for m in guards(band)) == 4


def test_a_crews_new_name_goes_to_each_and_takes_their_debt_along(band):
    band.end_day()
    band.edit_member("Guard", name="Spearmen")
    assert list(band.party)[3:5] == ["Spearman 1", "Spearman 2"]
    assert band.wages_owed == {"Spearmen": 6}


def test_a_crews_entry_is_amended_and_undone_as_one(band):
    entry = band.edit_member("Guard", count=5, strength=9)
    band.amend(entry, count=7)
    assert sum(m.strength == 9 for m in guards(band)) == 7
    band.undo()
    band.undo()
    assert not any(m.strength == 9 for m in guards(band))


def test_the_hired_have_no_share_and_leave_the_partys_goods(band):
    band.add_gear("Guard 1", "Spice", 1, count=3)
    band.add_supplies("Guard 2", coins=9)
    band.sell("Guard 1", "Spice", 2, price=600)
    assert [band.party[name].purse for name in ("Sefa", "Guard 1")] == [200, 0]
    water = band.water
    band.dismiss("Guard")
    assert list(band.party) == ["Sefa", "Korgan", "Ilyra"]
    assert (band.water, [m.purse for m in band.party.values()]) == (water, [203] * 3)
    assert "Spice" in [row["name"] for row in band.records("goods")]


def test_wages_are_owed_for_the_living_until_they_are_paid(band):
    band.pass_days(2, stay=True)
    band.kill("Guard", count=2)
    band.end_day()
    band.dismiss("Guard")
    band.end_day()
    assert band.wages_owed == {"Guards": 17}
    with pytest.raises(aw.AthasError, match="17 cp short"):
        band.pay_wages()
    band.add_supplies("party", coins=20)
    band.pay_wages("Guard")
    assert (band.coins, band.wages_owed) == (3, {})


def test_loot_is_even_over_time_however_rich_each_is(band):
    band.add_supplies("Sefa", coins=100)
    for _ in range(9):
        band.add_supplies("party", coins=0.1)
        band.add_supplies("party", coins=1.1)
    purses = [band.party[name].purse for name in ("Sefa", "Korgan", "Ilyra")]
    assert purses == [100 + Fraction(36, 10), Fraction(36, 10), Fraction(36, 10)]


def test_nothing_sells_for_more_than_it_cost_in_the_same_place(band):
    band.place_group("Urik")
    band.edit_place("Urik", prices=1.5)
    band.set_price("Sledge", 3, kind="vehicle", weight=400)
    band.set_price("Lame kank", 7, kind="beast")
    band.add_supplies("Sefa", coins=500_000)
    band.add_container("Sefa", "barrel")
    wares = [w for w in price_list(band.world.wares).values() if w.kind != "lodging"]
    for ware in (w for w in wares if w.kind != "food" or band.rules == "5e"):
        before, known = band.coins, set(band.world.names)
        count = 1 if ware.kind in ("beast", "vehicle") else 10
        band.buy("Sefa", ware.name, count)
        new = set(band.world.names) - known
        band.sell(*new) if new else band.sell("Sefa", ware.name, count)
        assert before - Fraction(1, 10) <= band.coins <= before, ware.name


def test_a_ware_has_its_own_price_at_a_place(band):
    band.place_group("Tyr")
    band.add_supplies("party", coins=100)
    band.set_price("Spice", 8, weight=1)
    band.set_price("Spice", 20, at="Urik")
    band.edit_place("Urik", prices=3)
    band.buy("Sefa", "Spice", 4)
    band.place_group("Urik")
    assert (band.prices["Spice"], band.prices["Barrel"]) == (20, 6)
    band.sell("Sefa", "Spice", 4)
    assert band.coins == 148
    band.set_price("Spice", None, at="Urik")
    assert band.prices["Spice"] == 24


def test_a_crew_comes_back_from_a_roster(band, tmp_path):
    other = aw.Campaign.create(None, band.rules)
    other.import_members(band.export_roster(tmp_path / "party.csv"))
    assert [(m.name, m.hired, m.wage) for m in guards(other)] == [
        (m.name, True, Fraction(1, 2)) for m in guards(band)
    ]


def test_the_hurt_of_a_crew_spend_hit_dice_together(c):
    c.add_member("Guard", count=4, water=2, food=2)
    c.damage("Guard", 7, count=2)
    night = c.end_day(hit_dice={"Guards": 1})
    assert [fact.data["name"] for fact in night.facts if fact.kind == "hit_dice"] == [
        "Guard 1",
        "Guard 2",
    ]


def test_a_ridden_beast_is_dismissed_and_its_rider_takes_its_goods(c):
    c.add_member("A", strength=16)
    c.add_member("Dust", race="kank", food=5)
    c.ride("A", "Dust")
    c.dismiss("Dust")
    assert (c.party["A"].rides, c.party["A"].food) == (None, 5)
