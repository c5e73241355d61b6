"""R19: a group shares out its load by itself."""

import pytest

from athas_widgets.rules.dnd5e.holdup import holdup
from tests.parties import kinds


@pytest.fixture
def uneven(c):
    c.add_member("Weak", strength=8, water=2, food=50)
    c.add_member("Strong", strength=18, water=2)
    return c


def held(c):
    found = holdup(c.world, "#0")
    return found and (found.holder.name, found.cause, [mount.name for mount in found.mounts])


@pytest.mark.parametrize("forage", [False, True])
def test_it_does_so_before_the_march(uneven, forage):
    assert held(uneven) is None
    first = uneven.forage_all("limited") if forage else uneven.end_day()
    assert "can make 24 miles a day in place of 16" in str(first)
    if forage:
        assert "shared_out" not in kinds(uneven.end_day())
    assert uneven.miles == 24


def test_not_when_it_is_turned_off_or_the_food_is_private(uneven):
    uneven.end_day(share_loads=False)
    assert (uneven.miles, uneven.party["Weak"].food) == (16, 46)
    assert holdup(uneven.world, "#0").sharing_helps
    uneven.mark_supplies("Weak", "food", private=True)
    assert "shared_out" not in kinds(uneven.end_day(share_loads=True))
    assert uneven.miles == 32


def test_not_when_it_would_gain_nothing(c):
    c.add_member("Elf", speed=40, water=4, food=30)
    c.add_member("Idle")
    assert c.party["Elf"].burden == "encumbered"
    assert "shared_out" not in kinds(c.end_day())


def test_it_relieves_the_heavily_encumbered_even_with_no_gain_in_pace(c):
    c.add_member("Laden", speed=50, water=4, food=70)
    c.add_member("Idle")
    c.consume("Idle", food=1)
    assert [member.burden for member in c.party.values()] == ["encumbered", "unencumbered"]


def test_a_beast_that_joins_after_the_forage_takes_its_share(c):
    c.add_member("Weak", strength=8, water=2, food=50)
    c.forage_all("limited")
    c.add_member("Dust", race="kank")
    c.end_day()
    assert c.miles == 24


@pytest.mark.parametrize("sheet", [{"hp": 0}, {"exhaustion": 5}])
def test_someone_who_cannot_walk_is_offered_a_mount_that_can(c, sheet):
    c.add_member("Pell", race="halfling", gear_lb=60, **sheet)
    c.add_member("Dust", race="kank")
    c.add_member("Drowsy", race="kank", hp=0)
    c.add_member("Inix", race="inix")
    c.move_member("Drowsy", 4)
    assert held(c) == ("Pell", "cannot walk", ["Inix", "Dust"])
