"""With the same dice, the arrays and the rules pass through the same states, day by day."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from athas_widgets.engine.perform import perform
from athas_widgets.forecast.arrays import CERTAIN, Luck
from athas_widgets.forecast.journeys import read_trip
from athas_widgets.rules.dnd5e.balance import repack
from athas_widgets.rules.dnd5e.d20 import D20Result, D20Test
from athas_widgets.rules.facts import Roll
from athas_widgets.rules.saga.cards import DECK
from athas_widgets.rules.turn import Dice, Turn
from athas_widgets.rules.wayfaring import begin_journey
from tests.forecast.parties import campaigns, routes

DAYS = 12
# Hundredths that no chance in four-hundredths, or face of a die, lies on the edge of.
FORTUNES = st.lists(
    st.lists(st.sampled_from([0.0113, 0.1213, 0.3313, 0.6113, 0.9713]), min_size=5, max_size=5),
    min_size=DAYS, max_size=DAYS,
)  # fmt: skip
MANY = settings(max_examples=120, suppress_health_check=list(HealthCheck))


class Fortune(Luck):
    """All of a member's dice on one day fall alike: the lower its fortune, the better."""

    def __init__(self, fortunes):
        self.fortunes = fortunes

    def draw(self, *shape):
        draws = (np.array(self.fortunes[: shape[0]]) * CERTAIN).astype(np.uint16)
        return draws.reshape(-1, 1).repeat(shape[1], axis=1)

    def draw_for(self, places, *shape):
        return self.draw(*shape).take(places)


def load_the_dice(patch, fortune_of):
    """The same for the rules: a test succeeds when the fortune is below its chance."""
    chances = {}

    def test(self, dice, purpose):
        chances[dice] = self.chance
        return D20Result(self, (), 20 if fortune_of(dice._who.id) < self.chance else 1)

    def roll(self, sides, purpose):
        share = fortune_of(self._who.id) / (chances[self] if purpose == "yield" else 1)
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


def days_of(c, legs):
    """The game, a few identical runs, and the world that they start from."""
    trip = read_trip(c.world, c.keeper.rules, {"legs": legs})
    game = trip.plan.game(trip)
    c.close()
    return game, game.start().repeated(3), begin_journey(trip.world, trip.group, trip.route)


def assert_same_day(game, runs, world, health):
    members = [world.member(member.id) for member in game.packs.members]
    assert runs.alive[:, -1].tolist() == [member.alive for member in members]
    assert game.health(runs)[:, -1].tolist() == [health(member) for member in members]
    assert runs.miles[-1] == world.groups[0].miles * game.mile
    if world.present():
        assert_same_packs(game, runs, world)


@MANY
@given(campaigns("5e"), routes("5e"), FORTUNES)
def test_5e_days(c, legs, fortunes):
    game, runs, world = days_of(c, legs)
    for day, today in enumerate(fortunes):
        if not (world.present() and (journey := world.groups[0].journey)):
            break
        game.play_day(runs, journey.leg, day == 0, Fortune(today))
        with pytest.MonkeyPatch.context() as patch:
            load_the_dice(patch, lambda id, f=today: f[game.packs.row[id] - game.packs.first])
            world = repack(world, "#0")
            world = world.put(replace(world.groups[0], morning_pace=None))
            world = game.trip.rules.pass_day(
                world, Turn(replace(world.chance, last_id=100 * (day + 1)), world.day)
            )
        assert_same_day(game, runs, world, lambda member: member.exhaustion)
        causes = [world.member(member.id).cause_of_death for member in game.packs.members]
        assert [("", *game.causes)[cause] for cause in runs.cause[:, -1]] == causes


@MANY
@given(
    campaigns("saga"), routes("saga"), st.lists(st.sampled_from(DECK), min_size=DAYS, max_size=DAYS)
)
def test_saga_days(c, legs, cards):
    game, runs, world = days_of(c, legs)
    for day, card in enumerate(cards):
        if not (world.present() and (journey := world.groups[0].journey)):
            break
        game._decks.draw = lambda _, places, luck, card=card: np.full(len(places), DECK.index(card))
        game.play_day(runs, journey.leg, day == 0, Luck(0))
        drawn = {hero.id: [str(card)] for hero in world.present()}
        world, _ = perform(replace(world, actions=()), game.trip.rules, "end_day", {"cards": drawn})
        assert_same_day(game, runs, world, lambda hero: hero.current_endurance)
