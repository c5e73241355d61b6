"""Two campaigns that differ only in a secret give a player the same pages and the same refusals."""

import random
from contextlib import ExitStack
from dataclasses import replace
from itertools import count

import pytest

import athas_widgets as aw
from athas_widgets.campaign.api import campaign_of
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.engine.prose import lines
from athas_widgets.storage.repository import Repository
from athas_widgets.widgets.core.table import Table
from tests.parties import walker
from tests.rules.tables import PEOPLE, any_press, keep_hoard, presses, set_table

TABLES, PRESSES = 5, 14
OWED = ("roll_saves", "play")
_ids = count()


def hoards(c, rng, secret):
    for name in ("B", "C", "Kank") if secret else ():
        keep_hoard(c, rng, name)


def taint(c, rng, secret):
    if rng.random() < 0.5:
        c.add_source("Well")
    if secret:
        c.set_conditions(land="unnoticed")
        for holder in c.world.holders:
            if holder.pack.lots:
                c.mark_supplies(holder.name, taint="unnoticed")


def dice(c, rng, secret):
    return replace(c.world, chance=replace(c.world.chance, seed=secret + 1))


def cards(c, rng, secret):
    """The pile's order, and every hand but A's."""
    others = [hero for hero in c.world.members if hero.name != "A"]
    unseen = [*c.world.pile, *(card for hero in others for card in hero.hand)]
    random.Random(secret).shuffle(unseen)
    dealt = [replace(hero, hand=tuple(unseen.pop() for _ in hero.hand)) for hero in others]
    return replace(c.world.put(*dealt), pile=tuple(unseen))


def difficulty(c, rng, secret):
    c.call_action("A", "strength", 24 if secret else 4, opposition=3 * secret)


def hidden_place(c, rng, secret):
    c.start_route(start="Tyr", to="Urik")
    c.add_place("Camp", 30, 30)
    c.add_place("Veiled cave" if secret else "Tomb", *((2, 3) if secret else (900, 9)), hidden=True)


def hidden_stop(c, rng, secret):
    c.add_place("Veiled well", 30, -40, water=True, hidden=True)
    c.start_route(start="Tyr", via=["Silver Spring", *["Veiled well"] * secret], to="Balic")


def being_lost(c, rng, secret):
    c.add_source("Inn", daily=True)
    c.start_route("Way", legs=[{"miles": 300, "start": "Tyr", "to": ["Urik"]}])
    c.end_day(lost=bool(secret))
    c.remove_source("Inn")
    c.set_conditions(lost=bool(secret))


def way_ahead(c, rng, secret):
    rough = {"5e": "difficult", "saga": "mountains"}[c.rules]
    later = {"miles": 24, "terrain": rough} if secret else {"miles": 24}
    c.start_route("Way", legs=[{"miles": 2, "oasis": bool(secret)}, later])


def dry_well(c, rng, secret):
    c.add_place("Near well", 2, 2, water=True)
    c.start_route("Way", legs=[{"miles": 3, "to": ["Near well"], "oasis": True}, {"miles": 99}])
    if secret:
        c.change_route(dry=1)


def private_notes(c, rng, secret):
    for number in range(rng.choice([9, 201]) * secret):
        c.note(f"The templar knows, {number}.")


def hazards_and_tables(c, rng, secret):
    save = {"5e": "dc", "saga": "difficulty"}[c.rules]
    cost = {"5e": "exhaustion", "saga": "endurance"}[c.rules]
    threat = {"effect": "hazard", save: 30 if secret else 1, cost: 1}
    c.define("weather", "Grit", effects=[threat])
    c.set_conditions(weather="Grit")
    if secret:
        c.define("hazard", "Ambush", effects=[threat])
        c.define("table", "Omens", die=4, rows=[{"roll": "1-4", "text": "A tembo follows."}])
        c.roll_table("Omens", roll=2)


BOTH = [
    hoards,
    hidden_place,
    hidden_stop,
    being_lost,
    way_ahead,
    dry_well,
    private_notes,
    hazards_and_tables,
]
SECRETS = {"5e": [*BOTH, taint, dice], "saga": [*BOTH, cards, difficulty]}


OUTLAST_THE_DAY = [hidden_place, being_lost, private_notes]
"""The others are met, rolled, drawn or drunk before nightfall."""


def shows_it(secret, c):
    """Whether the last press brought the secret into play, as the rules mean it to."""
    entry = c.repo.head.entry
    kinds = {fact.kind for fact in entry.facts}
    if secret is dice:
        return any(not roll.typed for fact in entry.facts for roll in fact.rolls)
    if secret is hoards:
        # A hoard has weight and fills containers: a find meets that, and so does a gift that has
        # nowhere else to go.
        full = not any(holder.pack.room for holder in c.world.holders if holder.name != "A")
        return bool(kinds & {"foraged", "water_found"}) or (full and "overflowed" in kinds)
    return secret in (cards, difficulty) and entry.name in ("play", "play_edge")


class Seat:
    """A's phone and the table screen."""

    def __init__(self, c, stack):
        self.c = c
        self.phone, self.screen = (
            self._sheet(actor, stack)
            for actor in (Actor("player", c.party["A"].id), Actor("screen"))
        )

    def _sheet(self, actor, stack):
        table = Table()
        table.sit(self.c, actor)
        stack.callback((sheet := aw.PlayerSheet(table)).close)
        table.detach(sheet)
        return sheet

    def pages(self):
        pages = {}
        for sheet, tab in [*((self.phone, t) for t in ("today", "pack", "map")), (self.screen, "")]:
            sheet.do_show(tab=tab)
            assert "Day " in sheet.html
            pages[tab] = sheet.html.split("<")
        return pages

    def press(self, name, given):
        try:
            message = {"id": str(next(_ids)), "kind": "command", "name": name, "args": given}
            return self.phone.answer(message)
        except aw.AthasError as error:
            return {"error": str(error), "field": error.field}


def seat_for(rules, seed, secret, variant, stack):
    rng = random.Random(seed)
    c = stack.enter_context(aw.Campaign.create(None, rules, seed=7))
    set_table(c, rng)
    if rng.random() < 0.4:
        keep_hoard(c, rng, "A")
    c.add_gear("A", "Torch", 1)
    if world := secret(c, random.Random(seed), variant):
        c = stack.enter_context(campaign_of(Repository.create(None, c.repo.rules, world)))
    if leave := rng.choice([None, None, None, "roll", "gain"]):
        c.allow_players(leave)
    if rules == "5e" and rng.random() < 0.7:
        c.call_rolls()
    elif rules == "saga" and rng.random() < 0.4:
        c.call_action(rng.choice(PEOPLE), "spirit")
    return Seat(c, stack)


@pytest.mark.parametrize(
    ("rules", "secret"), [(rules, secret) for rules in SECRETS for secret in SECRETS[rules]]
)
def test_a_secret_changes_no_page_and_no_refusal(rules, secret):
    taken = 0
    for seed in range(TABLES):
        with ExitStack() as stack:
            one, other = (seat_for(rules, seed, secret, variant, stack) for variant in (0, 1))
            assert one.c.world != other.c.world or secret is private_notes
            assert one.pages() == other.pages(), seed
            rng = random.Random(f"{secret.__name__} {seed}")
            first = [each for each in presses(one.c, rng, "A").items() if each[0] in OWED]
            for step in range(PRESSES):
                name, given = press = first[0] if step < len(first) else any_press(one.c, rng, "A")
                replies = one.press(name, given), other.press(name, given)
                if any("error" in reply for reply in replies):
                    assert replies[0] == replies[1], (seed, press)
                    continue
                taken += 1
                if not shows_it(secret, other.c):
                    assert replies[0] == replies[1], (seed, press)
                    assert one.pages() == other.pages(), (seed, press)
                    # A roll ends the day's presses.
                    if name != "roll_saves":
                        continue
                one.c.undo()
                other.c.undo()
            if secret in OUTLAST_THE_DAY:
                for c in (one.c, other.c):
                    for action in getattr(c.world, "actions", ()):
                        c.waive(c.world.member(action.hero).name)
                    c.end_day()
                assert one.pages() == other.pages(), seed
    assert taken >= TABLES


@pytest.mark.parametrize("rules", SECRETS)
def test_every_command_that_is_open_to_players_is_pressed(rules, closing):
    c = closing(aw.Campaign.create(None, rules))
    set_table(c, rng := random.Random(0))
    commands = c.repo.rules.commands
    assert presses(c, rng, "A").keys() == {
        name for name in commands if commands[name].player_access
    }


@pytest.mark.parametrize("rules", SECRETS)
def test_no_run_of_hand_overs_measures_a_hoard(rules, closing):
    def answers(hoard):
        c = closing(aw.Campaign.create(None, rules, seed=7))
        c.add_member("A", water=30)
        c.add_member("B")
        c.add_member("C")
        c.add_container("B", "canteen", count=6)
        c.add_container("C", "canteen", count=20)
        if hoard:
            c.add_supplies("B", water=hoard, private=True)
        with ExitStack() as stack:
            seat = Seat(c, stack)
            gifts = ({"giver": "A", "taker": "B", "water": n} for n in (30, 7, 6, 5, 2, 1))
            return [(seat.press("hand_over", gift), c.party["A"].water) for gift in gifts]

    assert answers(0) == answers(2) == answers(6)
    assert [water for _, water in answers(0)] == [30, 30, 24, 19, 17, 16]


@pytest.mark.parametrize("stops", [["Veiled well"], ["Grak’s Pool", "Veiled well"]])
def test_players_are_bound_for_the_same_end_all_the_way_past_a_hidden_stop(c, stops):
    walker(c, water=40)
    c.place_group("Altaruk")
    pool = c.world.atlas.by_id[c.find_route("Altaruk", "Grak’s Pool").legs[-1].to]
    c.add_place("Veiled well", pool.x - 15, pool.y - 15, water=True, hidden=True)
    set_out = c.start_route(via=stops, to="Balic")
    (heard,) = lines(facts_for(set_out.facts, Actor("screen")), c.repo.rules)
    assert heard.text == "Party sets out for Balic, with 106 miles to go."
    while c.world.main_group.journey:
        known = view(c.world, Actor("screen"), c.repo.rules)
        course = known.course(known.main_group.id)
        assert course.name == "Altaruk to Balic"
        assert all(stage.place for stage in course.legs)
        c.end_day()
