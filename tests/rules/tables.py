"""Made-up tables of players, and all that they might press."""

from contextlib import suppress

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.rules.saga.cards import DECK

PEOPLE = ("A", "B", "C")
AMOUNTS = ("1/7", 0.5, 1, 1, 2, 3, 5, 9, 40)
RATIONS = ("full", "half", "none")


def player(c, name):
    """Issues commands as that member's phone does."""
    return lambda command, /, **given: c.repo.submit(
        command, given, Actor("player", c.party[name].id)
    )


def refusal(c, name, command, given):
    """None if the press is taken."""
    try:
        player(c, name)(command, **given)
    except aw.AthasError as error:
        return str(error), error.field
    return None


def set_table(c, rng):
    """Three people and a kank in mid-crossing. The same `rng` gives the same table."""
    pick, fifth = rng.choice, c.rules == "5e"
    for name in PEOPLE:
        sheet = {"armor": pick(["none", "light"]), "edge": pick([0, 5])}
        if fifth:
            sheet = {"strength": pick([8, 12, 20]), "food": pick([0, 3, 9]), "hit_dice": "3d8"}
            sheet |= {"max_hp": 20, "hp": pick([5, 10]), "exhaustion": pick([0, 0, 2, 4])}
        c.add_member(name, water=pick([0, 1, 2, 6]), **sheet)
        c.add_container(name, "canteen", count=pick([1, 3, 6]))
        for feature in ("Create Water", "Tireless"):
            if rng.random() < 0.3 and c.world.almanac.get("feature", feature):
                c.add_feature(name, feature)
    c.add_member("Kank", race="kank")
    c.add_container("Kank", "Cask", gallons=pick([4, 20]), full=pick([True, False]))
    c.set_conditions(water_ration=pick(RATIONS), forage_water="abundant")
    if fifth:
        c.set_conditions(
            food_ration=pick(RATIONS), forage_food="limited", hours=pick([8, 8, 10]),
            pace=pick(["normal", "normal", "fast", "halted"]),
        )  # fmt: skip
    if rng.random() < 0.25:
        c.set_conditions(member=pick(PEOPLE), water_ration=pick(RATIONS))
    c.note("Drums in the hills.", public=True)


def keep_hoard(c, rng, name):
    """As much as there is room for, or less."""
    room = c.world.member(c.party[name].id).pack.room
    food = {"food": rng.choice([1, 60])} if c.rules == "5e" else {}
    with suppress(aw.AthasError):
        c.add_supplies(name, water=min(room, rng.choice([1, 99])), private=True, **food)


def presses(c, rng, name):
    """One of each command that is open to players, made from what this one can see."""
    pick, me = rng.choice, c.world.member(c.party[name].id)
    supply = pick(c.repo.rules.supplies)
    some = {supply: pick(AMOUNTS)}
    things = [{"item": thing.name} for thing in me.pack.containers + me.pack.gear]
    goods = pick([some, some, {"water": me.pack.water}, pick([{"everything": True}, *things])])
    others = [holder.name for holder in c.world.holders if holder.name != name]
    shared = {
        "hand_over": {"giver": name, "taker": pick(others), **goods},
        "lose": {"holder": name, "how": "spilled", supply: pick(AMOUNTS[:3])},
        "leave_pile": {"holder": name, **goods},
        "add_gear": {"holder": name, "name": "Idol", "weight": pick([1, 90]), "remember": False},
        "add_container": {"holder": name, "name": "Pouch", "gallons": pick(AMOUNTS), "weight": 0},
        "add_supplies": {"holder": name, "private": pick([True, False]), **some},
        "mark_supplies": {"holder": name, "private": pick([True, True, False])},
        "consume": {"member": name, "own": True, supply: pick(AMOUNTS[:5])},
        "set_conditions": {"member": name, f"{supply}_ration": pick([None, "full", *RATIONS])},
        "cast": {"member": name, "feature": "Create Water"},
    }
    if c.rules == "5e":
        dice = pick([[], [], [20], [1], [20, 4], [20, 20, 4], [20, 9], [3, 3, 3]])
        return shared | {
            "forage": {"member": name, "supply": supply, "rolls": dice},
            "roll_saves": {"member": name, "rolls": dice},
            "short_rest": {
                "hit_dice": {name: pick([0, 1, 4])},
                "rolls": {name: pick([[], [6], [9]])},
            },
        }
    card = pick([*map(str, me.hand), str(pick(DECK)), None])
    return shared | {
        "play": {"member": name, "card": card},
        "play_edge": {"member": name, "card": pick([None, card])},
        "pay_wound": {"member": name, "cards": [card] if card else []},
        "wound": {"member": name, "damage": pick([1, 1, 99]), "cards": [card] if card else []},
        "edit_member": {"member": name, "armor_on": pick([True, False])},
    }


def any_press(c, rng, name, but=()):
    return rng.choice([each for each in presses(c, rng, name).items() if each[0] not in but])
