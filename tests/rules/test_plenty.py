"""R21: nobody goes short beside what would be wasted."""

import pytest

from tests.parties import kinds, walker


def test_half_water_at_an_oasis_is_a_full_drink(c):
    walker(c, water=4)
    c.start_route("Way", legs=[{"miles": 24, "oasis": True}, {"miles": 99}], water_ration="half")
    night = c.end_day()
    assert "A drinks 2 of 2 gal" in str(night)
    assert "thirst_save" not in kinds(night)
    assert "thirst_save" in kinds(c.end_day())


def test_saga_drinks_in_full_at_a_well(s):
    s.add_member("Sefa", water=1)
    s.add_source("Well")
    assert "Sefa drinks 1 of 1 gal" in str(s.end_day(water_ration="none"))
    assert (s.water, s.world.actions) == (1, ())


@pytest.mark.parametrize(("own", "eaten"), [(None, 2), ("half", 1), ("none", 0)])
def test_goodberry_feeds_all_but_those_on_a_ration_of_their_own(c, own, eaten):
    walker(c)
    c.add_source("Goodberry")
    c.set_conditions(member="A", food_ration=own)
    assert f"eats {eaten} of 2 lb" in str(c.end_day(food_ration="none"))
    assert c.food == 30


def test_an_exact_amount_and_a_members_own_ration_still_bind(c):
    for name in "ABC":
        walker(c, name)
    c.add_source("Well")
    c.set_conditions(member="A", water_ration="half")
    told = str(c.end_day(water_ration="none", water={"B": 0.5}))
    assert all(line in told for line in ("A drinks 1 of", "B drinks ½ of", "C drinks 2 of"))


@pytest.mark.parametrize(("room", "drunk"), [(9, "1"), (8.5, "1½"), (0, "2")])
def test_what_the_containers_can_keep_is_not_plenty(c, room, drunk):
    walker(c, water=0)
    if room:
        c.add_container("A", gallons=room)
    c.add_source("Create Water")
    assert f"A drinks {drunk} of 2" in str(c.end_day(water_ration="half"))
    assert c.water == room


def test_found_water_that_fits_nowhere_is_drunk(c):
    walker(c, water=1)
    c.forage("A", "water", "abundant", rolls=[20, 4])
    night = c.end_day(water_ration="none")
    assert "A drinks 2 of 2" in str(night) and "2 gal of found water" in str(night)
    assert c.water == 1
