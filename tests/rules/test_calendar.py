"""The Athasian date, against the figures that our sources give."""

from itertools import groupby

import pytest

from tests.parties import refused, walker


def test_play_starts_on_the_first_of_scorch_in_priests_defiance(c):
    assert str(c.date) == "1 Scorch, Year of Priest's Defiance"
    assert (c.date.age, c.date.year) == (190, 26)


@pytest.mark.parametrize(
    ("day", "ours", "merchants"),
    [
        (30, "30 Scorch", "30 Dominary"),
        (121, "1 Cooling Sun", "1 Dessalia"),
        (125, "5 Cooling Sun", "5 Dessalia"),
        (126, "1 Breeze", "1 Fifthover"),
        (200, "15 Bloom", "15 Morrow"),
        (375, "5 Highest Sun", "5 Zenalia"),
        (376, "1 Scorch", "1 Dominary"),
    ],
)
def test_months_and_festivals(c, day, ours, merchants):
    assert c.world.calendar.on(day).short == ours
    c.set_calendar(merchants=True)
    assert c.world.calendar.on(day).short == merchants


def test_years_are_named_from_two_cycles_and_an_age_is_77(c):
    c.set_calendar(year=32)
    assert c.date.year_name == "Enemy's Slumber"
    walker(c)
    c.set_calendar("5 Highest Sun", year=77)
    assert c.date.year_name == "Guthay's Agitation"
    c.end_day()
    assert (str(c.date), c.date.age, c.day) == ("1 Scorch, Year of Ral's Fury", 191, 2)


def test_the_moons_were_full_on_the_first_day_and_take_33_and_125(c):
    c.set_calendar("1 Scorch", year=1, age=1)
    on = c.world.calendar.on
    assert [moon.phase for moon in on(1).moons] == ["full", "full"]
    assert [moon.phase for moon in on(34).moons] == ["full", "waning crescent"]
    assert [moon.phase for moon in on(63).moons] == ["waxing gibbous", "new"]


@pytest.mark.parametrize(
    ("moon", "lengths"), [(0, [1, 7, 1, 7, 1, 8, 1, 7]), (1, [1, 30, 1, 30, 1, 31, 1, 30])]
)
def test_a_moon_is_full_or_new_or_at_a_quarter_for_one_day(c, moon, lengths):
    c.set_calendar("1 Scorch", year=1, age=1)
    month = [c.world.calendar.on(n + 1).moons[moon].phase for n in range(sum(lengths))]
    assert [len(list(days)) for _, days in groupby(month)] == lengths
    assert list(dict.fromkeys(month))[::2] == ["full", "last quarter", "new", "first quarter"]


@pytest.mark.parametrize("typed", ["15 Bloom", "bloom 15", "the 15th of Bloom", " 15  BLOOM."])
def test_a_start_is_read_as_people_write_it(c, typed):
    c.set_calendar(typed)
    assert c.date.short == "15 Bloom"


def test_a_month_in_both_lists_goes_by_the_one_in_use(c):
    c.set_calendar("1 Morrow")
    assert c.date.days % 375 == 30
    c.set_calendar("1 Morrow", merchants=True)
    assert c.date.days % 375 == 185


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("31 Bloom", "from 1 to 30"), ("6 Highest Sun", "from 1 to 5"), ("3 May", "like 15 Bloom")],
)
def test_a_date_that_does_not_exist_is_refused(c, typed, cause):
    with refused(c, cause):
        c.set_calendar(typed)
