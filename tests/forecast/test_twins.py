"""With the same dice, the arrays and the rules pass through the same states, day by day."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, assume, given, note, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.dnd5e.forecast import burdens
from athas_widgets.dnd5e.forecast.game import Dnd5eGame
from athas_widgets.dnd5e.forecast.loads import Loads
from athas_widgets.engine.perform import perform
from athas_widgets.forecast.journeys import read_trip
from athas_widgets.forecast.luck import CERTAIN, Luck
from athas_widgets.rules.dice import Dice
from athas_widgets.rules.dnd5e.d20 import D20Result, D20Test
from athas_widgets.rules.facts import Roll
from athas_widgets.rules.saga.cards import DECK
from athas_widgets.rules.saga.deck import without
from athas_widgets.rules.turn import Turn
from tests.forecast.parties import BY_DAYS, MORNINGS, attempt, campaigns, play_armor_scene, routes

DAYS = 12
# Hundredths that no chance in four-hundredths, or face of a die, lies on the edge of.
FORTUNES = st.lists(
    st.lists(st.sampled_from([0.0113, 0.1213, 0.3313, 0.6113, 0.9713]), min_size=5, max_size=5),
    min_size=DAYS, max_size=DAYS,
)  # fmt: skip
MANY = settings(
    max_examples=int(os.environ.get("ATHAS_PARTIES", 100)), suppress_health_check=list(HealthCheck)
)


class Fortune(Luck):
    """All of a member's dice on one day fall alike: the lower its fortune, the better."""

    def __init__(self, fortunes):
        self.fortunes = fortunes

    def draw(self, *shape):
        draws = (np.array(self.fortunes[: shape[0]]) * CERTAIN).astype(np.uint16)
        return draws.reshape(-1, 1).repeat(shape[1], axis=1)

    def draw_for(self, places, *shape):
        return self.draw(*shape).take(places)


def load_the_dice(patch, fortune_of, sky):
    """The same for the rules: a test succeeds when the fortune is below its chance.

    A roll for the whole group has the first fortune. `sky` is tomorrow's, for its weather.
    """
    chances = {}

    def test(self, dice, purpose):
        chances[dice] = self.chance
        fortune = fortune_of(None if purpose == "way check" else dice._who.id)
        return D20Result(self, (), 20 if fortune < self.chance else 1)

    def roll(self, sides, purpose):
        share = fortune_of(self._who.id) / (chances[self] if purpose == "yield" else 1)
        share = sky if purpose == "weather" else share
        return Roll(sides, int(share * sides) + 1)

    patch.setattr(D20Test, "roll", test)
    patch.setattr(Dice, "roll", roll)


def assert_same_packs(game, runs, world):
    packs, reach = game.packs, {holder.id for holder in world.within_reach()}
    for row, holder in enumerate(packs.holders):
        same = [h for h in world.holders if h.id == holder.id]
        if row == packs.ground:
            same = [store for store in world.stores if store.id not in packs.row]
        kept = [h.pack for h in same if h.id in reach]
        for place, supply in enumerate(packs.supplies):
            theirs = [
                sum(
                    x.amount
                    for p in kept
                    for x in p.lots
                    if (x.supply, x.taint, x.private) == (supply, *kind)
                )
                for kind in packs.kinds
            ]
            ours = [packs.amount(units, supply) for units in runs.lots[place, :, row, -1]]
            assert ours == theirs, (world.day, holder.name, supply)
        assert packs.amount(runs.room[row, -1], "water") == sum(pack.gallons for pack in kept)


def days_of(c, legs, morning):
    """The game, a few identical runs, and the world that they start from."""
    for command, arguments in [("start_route", {"legs": legs}), *morning]:
        attempt(c.run, command, **arguments)
    assume(c.world.present())
    by_days = BY_DAYS in morning[-1:] or not c.world.groups[0].journey
    trip = read_trip(c.world, c.repo.rules, {"days": DAYS} if by_days else {})
    game = trip.plan.game(trip)
    note(f"{c.world.holders}\n{c.world.sources}\n{c.world.groups}")
    world = c.world
    c.close()
    return game, game.start().repeated(3), world


def leg_of(game, runs, world):
    """None once the journey is over."""
    leg = int(game.ends.searchsorted(runs.way[-1], "right"))
    return int(game.played_as[leg]) if world.present() and leg < len(game.ends) else None


def assert_same_day(game, runs, world, health):
    members = [world.member(member.id) for member in game.packs.members]
    assert runs.alive[:, -1].tolist() == [member.alive for member in members]
    assert game.health(runs)[:, -1].tolist() == [health(member) for member in members]
    ahead, miles = Fraction(int(runs.way[-1]), game.effort), 0
    for leg, length in enumerate(game.lengths):
        miles += max(0, min(ahead, length)) * game.going(leg)
        ahead -= length
    if game.trip.by_miles or runs.way[-1] <= game.ends[:-1].max(initial=-1):
        assert miles == world.groups[0].miles - game.trip.world.groups[0].miles
    if world.present():
        assert_same_packs(game, runs, world)


def an_ordinary_day(world, rules, *, at_once):
    """Forage for all and End day, or Pass days: the GM does nothing else."""
    if at_once:
        return perform(world, rules, "pass_days", {"days": 1, "hit_dice": False})[0]
    with suppress(aw.AthasError):
        world, _ = perform(world, rules, "forage_all", {})
    return perform(world, rules, "end_day", {})[0]


@MANY
@given(campaigns("5e"), routes("5e"), MORNINGS, FORTUNES, st.booleans())
def test_5e_days(c, legs, morning, fortunes, passing):
    assert_same_5e_days(c, legs, fortunes, passing, morning)


SHELTER = st.fixed_dictionaries(
    {
        "effect": st.just("shelter"),
        "of": st.sampled_from(["temporary", "permanent"]),
        "count": st.integers(1, 2),
        "largest": st.sampled_from(["", "medium"]),
    }
)
LODGER = st.fixed_dictionaries(
    {"size": st.sampled_from(["small", "medium", "large"]), "exhaustion": st.integers(2, 5)}
)


@settings(MANY, max_examples=MANY.max_examples // 4)
@given(st.lists(SHELTER, min_size=1, max_size=3), st.lists(LODGER, min_size=3, max_size=5))
def test_shelters_admit_by_size_as_the_party_dwindles(shelters, lodgers):
    c = aw.Campaign.create(None)
    c.define("ground", "Gale", effects=[{"effect": "hazard", "exhaustion": 1, "unsheltered": True}])
    c.add_source("Plenty", unlimited=["water", "food"], daily=True)
    for n, sheet in enumerate(lodgers):
        c.add_member(f"P{n}", **sheet)
    for n, shelter in enumerate(shelters):
        c.define("feature", f"Hut {n}", effects=[shelter])
        c.add_feature(f"P{n}", f"Hut {n}")
    c.set_conditions(shelter="none", ground="Gale", long_rest=False)
    assert_same_5e_days(c, [{"miles": 500}], [[0.3313] * 5] * DAYS, passing=False)


def assert_same_5e_days(c, legs, fortunes, passing, morning=()):
    game, runs, world = days_of(c, legs, morning)
    for day, today in enumerate(fortunes):
        if (leg := leg_of(game, runs, world)) is None:
            break
        game.play_day(runs, leg, day == 0, Fortune(today))
        with pytest.MonkeyPatch.context() as patch:
            load_the_dice(
                patch,
                lambda id, f=today: f[game.packs.place.get(id, 0)],
                fortunes[(day + 1) % DAYS][0],
            )
            world = an_ordinary_day(world, game.trip.rules, at_once=passing)
        assert_same_day(game, runs, world, lambda member: member.exhaustion)
        if hasattr(runs, "hp"):
            members = [world.member(member.id) for member in game.packs.members]
            assert (runs.hp * runs.alive)[:, -1].tolist() == [member.hp for member in members]
        causes = [world.member(member.id).cause_of_death for member in game.packs.members]
        assert [("", *game.causes)[cause] for cause in runs.cause[:, -1]] == causes


def note_the_draws(game):
    """Gives the list to which each card that the forecast draws is added."""
    drawn, draw = [], game._decks._draw

    def noted(*arguments):
        cards = draw(*arguments)
        drawn.extend(DECK[card] for card in cards)
        return cards

    game._decks._draw = noted
    return drawn


def stack_the_deck(patch, drawn):
    """The rules draw those cards in turn, wherever the forecast's reshuffles left them."""

    def recall(self, key):
        is_draw = "id/" not in key and key.split("/")[-1] in ("hand", "flip", "endurance")
        assert drawn or not is_draw, "The rules draw more cards than the forecast did"
        return list(drawn.pop(0)) if is_draw else None

    patch.setattr(Turn, "recall", recall)


class Sky(Luck):
    """Fair cards, and the weather of a given fortune."""

    def below(self, limit, *shape):
        return np.full(shape, int(self.fortune * limit))


@MANY
@given(campaigns("saga"), routes("saga"), MORNINGS, FORTUNES, st.booleans())
def test_saga_days(c, legs, morning, fortunes, passing):
    """Search for all, End day and Play them all. Desperation changes no odds, and is waived."""
    game, runs, world = days_of(c, legs, morning)
    runs, rules, luck = runs.pick([0]), game.trip.rules, Sky(1)
    drawn = note_the_draws(game)
    for day, (luck.fortune, *_) in enumerate(fortunes):
        if (leg := leg_of(game, runs, world)) is None:
            break
        game.play_day(runs, leg, day == 0, luck)
        with pytest.MonkeyPatch.context() as patch:
            stack_the_deck(patch, drawn)
            load_the_dice(patch, lambda _: 0, fortunes[(day + 1) % DAYS][0])
            steps = (
                [("pass_days", {"days": 1})] if passing else [("search_all", {}), ("end_day", {})]
            )
            for name, arguments in [*steps, ("waive_desperation", {}), ("play_all", {})]:
                try:
                    world, _ = perform(world, rules, name, arguments)
                except aw.AthasError as error:
                    assert re.match("Nobody can search|Nobody owes|No check is", str(error))
        assert not drawn
        assert_same_day(game, runs, world, lambda hero: hero.current_endurance)
        causes = [world.member(member.id).cause_of_death for member in game.packs.members]
        assert [("", *game.causes)[cause] for cause in runs.cause[:, -1]] == causes


ARMORED = st.fixed_dictionaries(
    {
        "endurance": st.integers(2, 10),
        "armor": st.sampled_from(["light", "medium", "heavy"]),
        "hand_size": st.integers(0, 5),
        "edge": st.sampled_from([0, 0, 4, 9]),
        "water": st.integers(0, 4),
        "weekly": st.booleans(),
    }
)


@MANY
@given(st.lists(ARMORED, min_size=1, max_size=3), st.booleans(), st.integers(0, 10**6))
def test_armor_scenes(sheets, combat, seed):
    """The campaign's pile is stacked with the cards that the forecast drew."""
    with aw.Campaign.create(None, "saga", seed=seed) as s:
        for number, sheet in enumerate(sheets):
            s.add_member(f"H{number}", **sheet, armor_on=True)
        world, rules = s.world, s.repo.rules
    trip = read_trip(world, rules, {"days": 3, "armor_scenes": 1, "combat": combat})
    game, luck = trip.plan.game(trip), Luck(seed)
    runs, drawn = game.start(), note_the_draws(game)

    def issue(name, **arguments):
        nonlocal world
        world, _ = perform(world, rules, name, arguments)
        return world

    for day in range(3):
        drawn.clear()
        game.play_day(runs, 0, day == 0, luck)
        world = replace(world, pile=(*drawn, *without(world.pile, *drawn)), actions=())
        if play_armor_scene(issue, world, combat=combat).present():
            issue("end_day")
        heroes = [world.member(hero.id) for hero in game.packs.members]
        assert runs.penalty[:, 0].tolist() == [hero.penalty for hero in heroes]
        assert runs.overheated[:, 0].tolist() == [hero.overheated for hero in heroes]
        assert runs.pile[0] == len(world.pile)
        if not world.present():
            break


@pytest.mark.parametrize("own_deck", [False, True])
def test_every_card_stays_in_one_place_through_reshuffles(s, own_deck):
    for name in "ABCD":
        s.add_member(name, endurance=8, armor="heavy", armor_on=True, edge=5, hand_size=9, water=40)
    trip = read_trip(
        replace(s.world, own_deck=own_deck), s.repo.rules, {"days": 20, "armor_scenes": 3}
    )
    game, luck = trip.plan.game(trip), Luck(0)
    runs = game.start().repeated(200)
    game.deal(runs, luck)
    for day in range(20):
        game.play_day(runs, 0, day == 0, luck)
    assert 0 < runs.alive.sum() < runs.alive.size
    for run in np.flatnonzero(runs.alive.any(axis=0)):
        hands = [
            runs.hands[hand, run]
            for hand, alive in zip(game._decks.hands, runs.alive[:, run], strict=True)
            if alive
        ]
        cards = np.concatenate([runs.deck[: runs.outside[run], run], *hands])
        assert sorted(cards) == list(range(len(DECK)))


@settings(MANY, max_examples=25)
@given(campaigns("5e"), st.integers(2, 12))
def test_short_cuts_change_no_result(c, days):
    """Skipping the pace and hopeless balancing, and sharing one choice among like runs."""
    with c, pytest.MonkeyPatch.context() as patch:
        patch.setattr(burdens, "_FEW", 0)
        quick = c.forecast(days=days, runs=300)
        patch.setattr(burdens, "_FEW", 10**9)
        patch.setattr(Dnd5eGame, "_pace_matters", lambda *_: True)
        patch.setattr(Loads, "could_go_faster", lambda *_: True)
        slow = c.forecast(days=days, runs=300)
    assert (quick.members, quick.supplies) == (slow.members, slow.supplies)


def test_a_sources_food_is_packed_before_the_oasis_fills_the_canteens(c):
    c.add_member("Korgan", strength=10, gear_lb=10, water=4)
    c.add_source("Cache", food=30)
    legs = [{"miles": 5, "oasis": True}]
    c.lose("Korgan", water=3)
    odds = c.forecast(legs=legs, runs=1)
    c.start_route("Way", legs=legs)
    c.end_day()
    assert [row["mean"] for row in odds.supplies if row["day"]] == [c.water, c.food] == [4, 28]
