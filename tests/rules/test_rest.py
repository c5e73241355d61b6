import pytest

from tests.parties import days, fact, kinds, refused, walker

HURT = {"hit_dice": "4d10", "max_hp": 40, "hp": 10, "constitution": 14}


@pytest.mark.parametrize(("shelter", "hp"), [("permanent", 40), ("temporary", 10), ("none", 10)])
def test_only_permanent_shelter_restores_hit_points(c, shelter, hp):
    walker(c, **HURT)
    assert days(c, 1, "hp", shelter=shelter) == [hp]


def test_temporary_shelter_heals_by_hit_dice_which_then_return(c):
    walker(c, **HURT)
    c.end_day(hit_dice={"A": 3}, rolls={"A": [1, 5, 10]})
    assert (c.party["A"].hp, c.party["A"].hit_dice_left) == (32, 3)


def test_no_shelter_no_hit_dice(c):
    walker(c, **HURT)
    with refused(c, "no shelter"):
        c.end_day(shelter="none", hit_dice={"A": 1})
    with refused(c, "no shelter"):
        c.short_rest({"A": 1}, shelter="none")


@pytest.mark.parametrize("shelter", ["temporary", "permanent"])
def test_a_short_rest_heals_by_hit_dice(c, shelter):
    walker(c, **HURT)
    c.short_rest({"A": 2}, shelter=shelter, rolls={"A": "3 4"}, bonus={"A": 1})
    assert (c.party["A"].hp, c.party["A"].hit_dice_left) == (22, 2)


@pytest.mark.parametrize(("dice", "back"), [("1d8", 1), ("3d8", 1), ("5d10 + 5d6", 5)])
def test_half_of_the_hit_dice_return(c, dice, back):
    walker(c, hit_dice=dice, hit_dice_spent=dice)
    assert days(c, 1, "hit_dice_left", shelter="none") == [back]


def test_a_multiclass_member_chooses_dice_and_regains_the_largest(c):
    walker(c, hit_dice="2d6 + 2d12", max_hp=50, hp=1)
    assert [r.sides for r in fact(c.short_rest({"A": "2d6"}), "hit_dice").rolls] == [6, 6]
    with refused(c, "only 2d12"):
        c.short_rest({"A": "1d6"})
    c.short_rest({"A": 2})
    c.end_day()
    assert c.party["A"].hit_dice_spent == "2d6"


def test_a_hit_die_never_hurts(c):
    walker(c, constitution=4, hp=3)
    c.short_rest({"A": 1}, rolls={"A": [1]})
    assert (c.party["A"].hp, c.party["A"].hit_dice_left) == (3, 0)


def test_whoever_is_down_comes_round_before_the_rest(c):
    walker(c, hp=0, exhaustion=2)
    c.end_day(shelter="permanent")
    assert (c.party["A"].hp, c.party["A"].exhaustion) == (8, 1)


def test_exhaustion_4_halves_the_maximum(c):
    walker(c, max_hp=31, exhaustion=2, water=0)
    c.end_day()
    assert (c.party["A"].hp, c.party["A"].max_hp) == (15, 15)
    c.edit_member("A", exhaustion=3)
    assert (c.party["A"].hp, c.party["A"].max_hp) == (15, 31)


def test_death_comes_before_the_rest(c):
    walker(c, exhaustion=5, days_without_food=3, food=1)
    assert days(c, 1) == ["dead"]
    with refused(c, "nobody alive"):
        c.end_day()


def test_dice_are_used_in_order_and_spare_ones_are_journalled(c):
    walker(c, water=0, **HURT)
    c.add_container("A", gallons=1)
    c.add_supplies("A", water=1, taint="defiled")
    night = c.end_day(hit_dice={"A": 1}, rolls={"A": [18, 5, 7, 2]})
    faces = [fact(night, kind).rolls[0].face for kind in ("thirst_save", "poisoned", "hit_dice")]
    assert faces == [18, 5, 7]
    assert fact(night, "spare_dice").data["faces"] == [2]


def test_a_members_own_conditions(c):
    walker(c, **HURT)
    walker(c, "B", **HURT)
    c.set_conditions(member="A", shelter="permanent", hot=False)
    c.end_day()
    assert (c.party["A"].hp, c.party["B"].hp, c.water) == (40, 10, 37)
    c.set_conditions(member="A", hot=None)
    assert "slept_indoors" not in kinds(c.end_day())
    assert c.water == 33
    with refused(c, "goes by group"):
        c.set_conditions(member="A", pace="fast")


def test_passing_days_spends_hit_dice_for_the_hurt_and_no_more_than_it_takes(c):
    walker(c, hit_dice="6d4", max_hp=40, hp=38, constitution=12)
    c.pass_days(1, hit_dice=False)
    assert c.party["A"].hp == 38
    assert len(fact(c.pass_days(1), "hit_dice").rolls) == 1
    assert c.party["A"].hp == 40


@pytest.mark.parametrize(("hp", "after"), [(0, 1), (3, 3)])
def test_passing_days_says_why_someone_does_not_heal(c, hp, after):
    walker(c, hp=hp)
    c.set_conditions(shelter="none", pace="halted")
    assert "A has no shelter" in str(c.pass_days(2))
    assert c.party["A"].hp == after
