"""Who gets a kernel at the cap."""

import pytest

from athas_widgets.app.seats import FAIR_SHARE, GRACE_SECONDS, KEPT_SECONDS, Seats


@pytest.fixture
def now():
    return [100.0]


@pytest.fixture
def seats(tmp_path, now):
    return Seats(2, tmp_path, lambda: now[0])


@pytest.fixture
def sit(seats, tmp_path, now):
    def sit_down(kernel, shows="", ticket=""):
        now[0] += 2
        if (holder := seats.arrive(ticket)) is None:
            return False
        seats.arriving -= 1
        seats.take(kernel, holder)
        if shows:
            (tmp_path / kernel).write_text(shows)
        return True

    return sit_down


def test_a_seat_is_kept_for_its_holder_alone_and_not_for_long(seats, sit, now):
    assert sit("a", "Ann") and sit("b", "Bo")
    now[0] += 60
    seats.leave("a")
    assert not sit("c") and not sit("c", ticket="guessed") and not seats.ticket("Cy")
    ticket = seats.ticket("Ann")
    assert sit("a2", "Ann", ticket) and not sit("a3", "Ann", ticket)
    seats.leave("a2")
    now[0] += KEPT_SECONDS
    assert sit("c")


def test_a_refresh_below_the_cap_takes_one_seat(seats, sit, now):
    sit("a", "Ann")
    now[0] += 60
    seats.leave("a")
    assert sit("a2", "Ann") and sit("b") and not sit("c")


def test_no_seat_is_kept_for_a_stranger(seats, sit):
    sit("a")
    seats.leave("a")
    assert seats.taken == 0


def test_who_gives_way(seats, sit, now):
    assert sit("a", "Ann") and sit("b")
    assert seats.giving_way_to("Cy", lambda _: True) is None
    now[0] += GRACE_SECONDS + 1
    assert seats.giving_way_to("Cy", lambda _: False) == "b"
    assert seats.giving_way_to("Ann", lambda _: True) == "b"
    assert seats.giving_way_to("Ann", lambda _: False) == "a"


def test_one_gms_many_tabs_do_not_keep_another_out(seats, sit):
    seats.most = FAIR_SHARE + 1
    assert all(sit(f"a{tab}", "Ann") for tab in range(seats.most))
    assert seats.giving_way_to("Ann", lambda _: True) is None
    assert seats.giving_way_to("Bo", lambda _: True) == "a0"
    seats.leave("a0", for_good=True)
    assert sit("b", "Bo", seats.ticket("Bo"))
    for waiting in ("Ann", "Cy"):
        assert not seats.ticket(waiting)
        assert seats.giving_way_to(waiting, lambda _: True) is None
