"""Campaigns to time. Each is drawn from a seed, so that none is tuned to."""

import random

import athas_widgets as aw
from athas_widgets.rules.dnd5e.equipment import EQUIPMENT

RACES = ("human", "elf", "dwarf", "mul", "halfling", "thri-kreen", "half-giant", "kank")
LIGHT_GEAR = [name for name, pounds in EQUIPMENT.items() if pounds <= 6]


def party(path, rules, members, seed):
    """Geared and stocked, with a daily source that keeps them alive and no more."""
    rng = random.Random(seed)
    campaign = aw.Campaign.create(path, rules, seed=seed)
    for n in range(members):
        name, race = f"Walker {n}", rng.choice(RACES) if n else "human"
        if rules == "5e":
            scores = {
                score: rng.randint(12, 18) for score in ("strength", "constitution", "wisdom")
            }
            campaign.add_member(
                name, race=race, water=3, food=6, hit_dice="5d8", max_hp=40, **scores
            )
            for item in rng.sample(LIGHT_GEAR, 8):
                campaign.add_gear(name, item)
        else:
            armor = rng.choice(["none", "none", "light"]) if n else "heavy"
            campaign.add_member(name, race=race, water=6, armor=armor, hand_size=4 if n < 8 else 0)
    if rules == "5e":
        campaign.set_conditions(abundance="limited")
    world, rule_set = campaign.world, campaign.repo.rules
    needs = {supply: rule_set.daily_need(world, supply) for supply in rule_set.supplies}
    campaign.add_source("Caravan", daily=True, spoils=True, **needs)
    return campaign


def with_crews(campaign, seed):
    """Thirty-four hirelings, in two crews."""
    guards = random.Random(seed).randint(10, 24)
    for name, count in (("Guard", guards), ("Drover", 34 - guards)):
        campaign.add_member(name, count=count, wage=0.5, strength=15, max_hp=40, gear_lb=20)
    return campaign


def live_from_packs(campaign, rng, *, hard):
    """Readies a 5e day whose end changes every row of the sheet.

    On a `hard` one everyone has foraged, and its end leaves half of the party short for tomorrow.
    """
    world, rules = campaign.world, campaign.repo.rules
    for source in world.sources:
        campaign.remove_source(source.id)
    campaign.provision(
        **{
            supply: {
                member.id: rules.need(world, member.id, supply) * (1 if hard else 2)
                + rng.randint(1, 20) / 10
                for member in world.members
            }
            for supply in rules.supplies
        }
    )
    if hard:
        campaign.forage_all()


def play_on(campaign, commands, seed):
    """Ordinary 5e days: forage, a mishap or a note now and then, and End day."""
    rng = random.Random(seed)
    # Only while it is made: waiting for the disk 20,000 times would change nothing in the file.
    campaign.repo.database.sql.execute("PRAGMA synchronous = OFF")
    names, done = list(campaign.party), len(campaign.journal)
    while done < commands:
        name = rng.choice(names)
        campaign.forage_all()
        if rng.random() < 0.5:
            campaign.note(f"{name} saw dust on the horizon, {rng.randint(2, 40)} miles off.")
        else:
            campaign.damage(name, rng.randint(1, 4))
        hoarder = max(campaign.world.members, key=lambda member: member.pack.food)
        campaign.set_supplies(hoarder.id, food=4)
        campaign.end_day(hot=rng.random() < 0.8, shelter=rng.choice(["temporary", "permanent"]))
        done += 4
    campaign.repo.database.sql.execute("PRAGMA synchronous = FULL")


def commands(campaign):
    """What a GM does, as a label, a command and its arguments. Each can be undone and repeated."""
    first = "Walker 0"
    shared = {
        "End day": ("end_day", {}),
        "Pass 7 days in town": ("pass_days", {"days": 7, "town": True}),
        "Change the ration": ("set_conditions", {"water_ration": "half"}),
        "Add a member": ("add_member", {"name": "Stranger", "beast": True}),
        "Edit a sheet": ("edit_member", {"member": first, "strength": 9}),
        "Add gear": ("add_gear", {"holder": first, "name": "Gythka", "weight": 8}),
        "Drink now": ("consume", {"member": first, "water": 1}),
        "Add a source": ("add_source", {"name": "Well"}),
        "Add a wagon": ("add_vehicle", {}),
        "Kill, and pass the goods on": ("kill", {"member": first}),
        "Add a feature": ("add_feature", {"member": first, "feature": "Create Water"}),
        "Choose the weather": ("set_conditions", {"weather": "Sandstorm"}),
        "End day in a sandstorm": ("end_day", {"weather": "Sandstorm"}),
        "A hazard for all": ("hazard", {"name": "Rock slide"}),
        "Add to the almanac": ("define", {"section": "weather", "name": "Fog"}),
        "Buy a wagon": ("buy", {"holder": "party", "ware": "wagon", "price": 0}),
        "Set out for a place": ("start_route", {"start": "Urik", "to": "Balic"}),
        "Halt after 3 hours": ("march", {"hours": 3}),
        "Make camp": ("make_camp", {}),
        "Hire 12 guards": ("add_member", {"name": "Guard", "count": 12, "wage": 0.5}),
        "Share out 600 cp": ("add_supplies", {"holder": "party", "coins": 600}),
        "Prepare a note": ("prepare", {"text": "Gith in the rocks.", "day": campaign.day + 3}),
        "Begin a game night": ("begin_game_night", {}),
        "Add a note": ("note", {"text": "Dust on the horizon."}),
    }
    if campaign.rules == "5e":
        return shared | {
            "Forage for all": ("forage_all", {}),
            "Balance loads": ("balance_loads", {}),
            "Short rest": ("short_rest", {"hit_dice": {first: 1}}),
        }
    card = str(campaign.party[first].hand[0])
    return {
        "End day": shared["End day"],
        "Halt after 3 hours": shared["Halt after 3 hours"],
        "Hire 12 guards": shared["Hire 12 guards"],
        "Draw a card": ("draw", {}),
        "Play an action": ("act", {"member": first, "ability": "spirit", "card": card}),
        "Armor scene": ("armor_scene", {}),
        "A hazard for all": shared["A hazard for all"],
        "Deal new hands": ("deal", {}),
    }
