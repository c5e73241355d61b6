from fractions import Fraction as F

import icepool
import pytest

from athas_widgets.rules.saga.cards import AURAS, DECK, aura
from athas_widgets.rules.saga.dehydration import penalty_after
from athas_widgets.rules.world import Ration
from tests.parties import days, fact, kinds, refused


def night(s, gallons, card=(), name="A"):
    """Current Endurance afterwards, with any desperation waived."""
    s.end_day(water={name: gallons}, cards={name: card})
    if s.party[name].owes_desperation:
        s.waive_desperation(name)
    return s.party[name].current_endurance


@pytest.mark.parametrize(
    ("sheet", "travel", "gallons"),
    [
        ({}, "day", 1),
        ({}, "night", 0.5),
        ({"armor": "light"}, "day", 2),
        ({"armor": "light"}, "inactive", 1),
        ({"armor": "light"}, "night", 0.5),
        ({"armor": "light", "armor_on": False}, "day", 1),
        ({"race": "half-giant", "armor": "heavy"}, "day", 8),
        ({"race": "half-giant"}, "night", 2),
        ({"race": "halfling"}, "day", 0.5),
        ({"race": "thri-kreen"}, "day", F(1, 7)),
        ({"race": "kank"}, "day", 2),
        ({"race": "inix"}, "day", 8),
        ({"race": "mekillot"}, "day", 16),
        ({"water_need": 3}, "night", 1.5),
    ],
)
def test_a_days_need(s, sheet, travel, gallons):
    s.add_member("A", water=20, **sheet)
    s.end_day(travel=travel)
    assert 20 - s.water == gallons


def test_no_water(s):
    s.add_member("A", endurance=6)
    assert [night(s, 0, card) for card in ("2 of Orbs", "5 of Moons", "1 of Dragons")] == [5, 3, 0]
    assert (s.party["A"].alive, s.party["A"].hand) == (False, ())


def test_half_water_and_recovery(s):
    s.add_member("A", endurance=6, water=9)
    pile = s.world.pile
    assert [night(s, 0.5, card) for card in ("3 of Hearts", "4 of Helms", "9 of Swords")] == [
        6,
        5,
        3,
    ]
    assert s.party["A"].penalty == 3
    assert [night(s, 1, card) for card in ("8 of Orbs", "1 of Shields")] == [4, 6]
    assert s.world.pile == pile


def test_an_aura_is_enough_for_the_draw(s):
    s.add_member("A")
    assert night(s, 0, "Red") == 3


def test_a_thri_kreen_drinks_a_gallon_a_week(s):
    s.add_member("A", race="thri-kreen", water=5)
    told = kinds(s.end_day(water={"A": 1}))
    for _ in range(6):
        told += kinds(s.end_day())
    assert not {"dehydrated", "desperation_owed"} & set(told)
    assert s.water == 4


def test_a_dry_thri_kreen_is_reckoned_weekly_and_then_daily(s):
    s.add_member("A", race="thri-kreen", water=5)
    assert [night(s, 0, "white") for _ in range(8)] == [5] * 6 + [4, 3]
    assert night(s, F(1, 7), "white") == 5
    assert [night(s, 0, "white") for _ in range(7)] == [5] * 6 + [4]


def test_two_and_three_dry_days_from_a_full_deck():
    deck = icepool.Deck([aura(card) for card in DECK])
    assert [deck[name] for name in AURAS] == [24, 24, 34]

    def alive(draws):
        def penalty(*auras):
            lost = 0
            for drawn in auras:
                lost = penalty_after(lost, 5, Ration.NONE, drawn)
            return lost

        return float(deck.deal(draws).expand().map(penalty, star=True).probability("<", 5))

    assert (alive(2), alive(3)) == pytest.approx((0.5854, 0.0977), abs=5e-5)


def test_desperation_is_owed_after_a_dry_day_and_blocks_the_next(s):
    s.add_member("A", endurance=9)
    s.add_member("K", race="kank")
    s.add_member("Out", wounds=4)
    s.add_member("Dry", water_need=0)
    s.end_day()
    assert [name for name, hero in s.party.items() if hero.owes_desperation] == ["A"]
    with refused(s, "A still owes the desperation check"):
        s.end_day()
    s.waive_desperation("A")
    with refused(s, "owes no desperation"):
        s.waive_desperation("A")


def test_a_death_makes_the_check_challenging_the_same_night(s):
    s.add_member("A", endurance=9)
    s.add_member("K", race="kank", endurance=1)
    s.end_day()
    assert s.party["A"].actions[0].difficulty == 8
    s.waive_desperation()
    s.add_member("B", endurance=1)
    s.end_day()
    assert s.party["A"].actions[0].difficulty == 12
    s.reset_desperation()
    assert s.party["A"].actions[0].difficulty == 8


@pytest.mark.parametrize(("drawn", "nature"), [("2 of Dragons", 5), ("8 of Crowns", 8)])
def test_failure_draws_for_nature_until_any_water(s, drawn, nature):
    s.add_member("A", endurance=9, water=1)
    s.end_day(water={"A": 0})
    s.play("A", "1 of Orbs", own_deck=True, drawn=drawn)
    assert s.party["A"].current_nature == nature
    s.consume("A", water=0.1)
    assert s.party["A"].desperations == ()


def test_a_later_success_ends_desperation(s):
    s.add_member("A", endurance=9)
    s.end_day()
    s.play("A", "1 of Orbs", own_deck=True, drawn="9 of Orbs")
    s.end_day()
    assert s.party["A"].current_nature == 9
    s.play("A", "3 of Orbs", own_deck=True)
    assert s.party["A"].current_nature == 5


def test_madness_lasts_until_fully_rehydrated(s):
    s.add_member("A", endurance=9, water=9)
    s.end_day(water={"A": 0}, cards={"A": "black"})
    s.play("A", "1 of Dragons", own_deck=True)
    assert "desperation_owed" not in kinds(s.end_day(water={"A": 0}, cards={"A": "white"}))
    assert days(s, 2, "mad", cards={"A": "white"}) == [True, False]


def test_another_lack_is_the_narrators_to_end(s):
    s.add_member("A", water=9)
    s.call_desperation("A", "air")
    s.play("A", "1 of Orbs", own_deck=True, drawn="7 of Orbs")
    assert days(s, 1, "current_nature") == [7]
    s.end_desperation("A", "Air")
    assert s.party["A"].current_nature == 5


@pytest.mark.parametrize(
    ("armor", "scene", "difficulty"),
    [
        ("very light", {}, 4),
        ("light", {}, 8),
        ("medium", {"combat": True}, 16),
        ("heavy", {"skilled": ["A"]}, 12),
        ("very heavy", {}, 20),
        ("light", {"degrees": 2}, 16),
    ],
)
def test_an_armor_scene_calls_everyone_in_armor(s, armor, scene, difficulty):
    s.add_member("A", armor=armor)
    s.add_member("Bare")
    s.armor_scene(**scene)
    assert [(a.ability, a.difficulty) for a in s.world.actions] == [("endurance", difficulty)]


def test_overheating_stops_recovery_until_the_armor_is_off(s):
    s.add_member("A", armor="heavy", endurance=7, water=20)
    s.armor_scene()
    s.play("A", "1 of Orbs", own_deck=True, drawn="black")
    assert days(s, 2, "current_endurance") == [5, 5]
    s.edit_member("A", armor_on=False)
    assert days(s, 1, "current_endurance", cards={"A": "black"}) == [6]
    assert not s.party["A"].overheated


def test_overheating_draws_on_the_last_reckonings_row(s):
    s.add_member("A", armor="heavy", endurance=9, water=1)
    s.armor_scene()
    s.play("A", "1 of Orbs", own_deck=True, drawn="white")
    assert (s.party["A"].current_endurance, s.party["A"].overheated) == (9, True)
    night(s, 0.5, "white")
    s.armor_scene()
    s.play("A", "1 of Orbs", own_deck=True, drawn="white")
    assert s.party["A"].current_endurance == 7


def test_a_scene_doubles_the_need_even_by_night_with_the_armor_off_again(s):
    s.add_member("A", armor="very light", water=5)
    s.armor_scene()
    s.play("A", "1 of Orbs", own_deck=True)
    s.edit_member("A", armor_on=False)
    s.end_day(travel="night")
    assert s.water == 4


def test_the_unconscious_fail_without_mishap(s):
    s.add_member("A", armor="very light", wounds=4)
    assert not fact(s.armor_scene(), "failed_unconscious").data["mishap"]
    assert (s.party["A"].overheated, s.world.actions) == (True, ())


def test_miles_and_mounts(s):
    s.add_member("A", water=20)
    s.add_member("K", race="kank")
    s.end_day()
    s.ride("A", "K")
    s.end_day(terrain="road")
    s.end_day(travel="inactive")
    assert s.miles == 15 + 60


def test_the_deads_water_passes_on_in_sheet_order(s):
    for name in "ABC":
        s.add_member(name, water=2)
    s.kill("A")
    assert [hero.water for hero in s.party.values()] == [0, 4, 2]


def test_passing_days_stops_at_an_owed_check(s):
    s.add_member("A", water=2)
    assert "owes a desperation check" in repr(s.pass_days(9))
    assert s.day == 4


def test_one_check_is_owed_for_one_lack(s):
    s.add_member("A", endurance=9)
    s.end_day()
    with refused(s, "owes that check already"):
        s.call_desperation("A", "Water")


def test_waiting_checks_follow_what_happens_meanwhile(s):
    s.add_member("A", endurance=9)
    s.add_member("B", endurance=2, armor="heavy")
    s.add_member("C", endurance=9, armor="heavy")
    s.end_day(cards={"B": "white"})
    s.waive_desperation("B")
    s.armor_scene()
    s.play("B", "1 of Orbs", own_deck=True, drawn="black")
    assert s.party["A"].actions[0].difficulty == 12
    s.wound("C", 99)
    assert (s.party["C"].actions, s.party["C"].overheated) == ((), True)
    s.edit_member("A", off_screen=True)
    assert s.world.actions == ()
