"""Whatever players press, and in whatever order, they gain nothing that the GM has not allowed."""

import random
from fractions import Fraction

import pytest

import athas_widgets as aw
from athas_widgets.rules.world import Ration
from tests.rules.tables import PEOPLE, any_press, keep_hoard, player, refusal, set_table

TABLES, PRESSES = 30, 30


def table(rules, seed, closing):
    c, rng = closing(aw.Campaign.create(None, rules, seed=seed)), random.Random(seed)
    set_table(c, rng)
    for name in rng.sample(PEOPLE, rng.randrange(3)):
        keep_hoard(c, rng, name)
    return c, rng


def hoard(member, supply):
    return sum(lot.amount for lot in member.pack.lots if lot.private and lot.supply == supply)


def gallons(world):
    return sum(holder.pack.gallons for holder in world.holders)


def test_nothing_pressed_after_a_roll_changes_the_night(closing):
    rolled = 0
    for seed in range(TABLES):
        nights = []
        for meddling in (0, PRESSES):
            c, rng = table("5e", seed, closing)
            c.set_conditions(water_ration="half")
            c.call_rolls()
            if refusal(c, "A", "roll_saves", {"member": "A"}):
                break
            for _ in range(meddling):
                name = rng.choice(PEOPLE)
                refusal(c, name, *any_press(c, rng, name, but=["roll_saves"]))
            nights.append(c.end_day().facts)
        else:
            rolled += 1
            assert nights[0] == nights[1], seed
    assert rolled > TABLES // 2


@pytest.mark.parametrize("called", ["hazard", "desperation"])
def test_nothing_pressed_before_a_card_changes_what_it_risks(called, closing):
    for seed in range(TABLES // 2):
        ends = []
        for meddling in (0, PRESSES):
            c, rng = table("saga", seed, closing)
            if called == "hazard":
                c.hazard("Flood", members=["A"], ability="agility", difficulty=24, water=1)
            else:
                c.call_desperation("A")
            for _ in range(meddling):
                refusal(c, "A", *any_press(c, rng, "A", but=["play", "play_edge"]))
            player(c, "A")("play", member="A", card=str(c.party["A"].hand[0]))
            ends.append(c.world)
        assert ends[0] == ends[1], seed


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_no_presses_get_past_a_ration_or_make_something_of_nothing(rules, closing):
    judged = 0
    for seed in range(TABLES):
        c, rng = table(rules, seed, closing)
        morning, book = c.world, c.repo.rules
        for _ in range(PRESSES * 2):
            name = rng.choice(PEOPLE[:2])
            refusal(c, name, *any_press(c, rng, name, but=["roll_saves", "lose", "leave_pile"]))
        dusk = c.world
        assert gallons(dusk) == gallons(morning)
        if rules == "5e":
            assert [m.exhaustion for m in dusk.members] == [m.exhaustion for m in morning.members]
        night = c.end_day()
        plenty = {fact.data["supply"] for fact in night.facts if fact.kind == "seconds"}
        for meal in (fact for fact in night.facts if fact.kind in ("meal", "drank")):
            was = morning.member(meal.who)
            for supply in set(book.supplies) - plenty:
                field = f"{supply}_ration"
                ration = getattr(was.own, field) or getattr(morning.groups[0].conditions, field)
                if ration is Ration.FULL:
                    continue
                had = Fraction(meal.data["drunk" if supply == "water" else "eaten"])
                kept = hoard(c.world.member(was.id), supply)
                due = ration.of(book.need(dusk, was.id, supply))
                assert had + kept <= due + hoard(was, supply), (seed, was.name, supply)
                judged += 1
    assert judged > TABLES
