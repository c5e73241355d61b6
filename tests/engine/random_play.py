"""A GM who does anything, sensible or not."""

from athas_widgets.rules.saga.cards import DECK

AMOUNTS = [0, 0.25, "1/7", 1, 2, 3.5, 9]
WARES = ["water", "food", "barrel", "tent", "crodlu", "cart"]


def any_command(rng, campaign):
    world, pick = campaign.world, rng.choice
    member, other = (pick([m.id for m in world.members] or ["nobody"]) for _ in range(2))
    holder, second = (pick(world.holders) if world.holders else None for _ in range(2))
    store = pick([s.id for s in world.stores] or ["none"])
    things = holder.pack.containers + holder.pack.gear if holder else ()
    food = {"food": pick(AMOUNTS)} if campaign.rules == "5e" else {}
    goods = pick(
        [{"water": pick(AMOUNTS)}, food, {"everything": True}, *({"item": t.name} for t in things)]
    )
    at, to = (one.id if one else "nobody" for one in (holder, second))
    group = pick(world.groups).id
    choices = [
        (
            "add_member",
            {
                "name": f"M{rng.randrange(99)}",
                "race": pick(list(campaign.repo.rules.presets)),
                "water": pick(AMOUNTS),
            },
        ),
        (
            "add_container",
            {
                "holder": at,
                "name": pick(["jug", "barrel", "waterskin"]),
                "full": pick([True, False]),
            },
        ),
        (
            "add_supplies",
            {
                "holder": at,
                "water": pick(AMOUNTS),
                **food,
                "private": rng.random() < 0.2,
                "share": True,
            },
        ),
        ("set_supplies", {"holder": at, "water": pick(AMOUNTS), **food}),
        ("mark_supplies", {"holder": at, "taint": pick(["clean", "defiled", "unnoticed"])}),
        ("hand_over", {"giver": at, "taker": to, **goods}),
        ("lose", {"holder": at, "how": pick(["spilled", "stolen"]), **goods}),
        ("leave_pile", {"holder": at, **goods}),
        ("pick_up", {"store": store, "taker": pick([None, to])}),
        ("consume", {"member": member, "water": pick(AMOUNTS), **food}),
        (
            "add_source",
            {
                "name": pick(["Create Water", "Create Food and Water", "Goodberry", "Well"]),
                "daily": rng.random() < 0.1,
                "group": group,
            },
        ),
        ("add_source", {"name": "Find", "water": pick(AMOUNTS), **food}),
        ("add_vehicle", {"group": group}),
        ("remove_store", {"store": store}),
        ("ride", {"member": member, "mount": pick([None, at])}),
        ("hitch", {"member": member, "load": store}),
        ("split", {"holders": [at, other], "name": pick(["Scouts", "Rear"])}),
        ("rejoin", {"group": group}),
        ("edit_member", {"member": member, "off_screen": rng.random() < 0.3}),
        ("move_member", {"member": member, "place": 1}),
        (pick(["kill", "revive", "revive", "remove_member"]), {"member": member}),
        ("purify", {}),
        ("cast", {"member": member, "feature": "Create Water"}),
        ("consume", {"member": member, "water": pick(AMOUNTS), "own": True}),
        ("add_feature", {"member": member, "feature": pick(["Create Water", "Natural Explorer"])}),
        ("set_conditions", {"weather": pick(["sandstorm", "scorching", "rain"]), "group": group}),
        ("set_conditions", {"weather_table": "Tablelands", "guide": member, "ground": "forest"}),
        ("hazard", {"name": pick(["Rock slide", "Sinking sand", "Split skins"]), "group": group}),
        ("end_day", {"lost": True}),
        ("start_route", {"start": "Kled", "to": pick(["Urik", "Tyr", (9, 9)]), "group": group}),
        ("place_group", {"place": pick(["Tyr", "Skonz", (40, 3)]), "group": group}),
        ("edit_place", {"place": pick(["Tyr", "Urik"]), "hidden": True, "prices": 2}),
        (pick(["remove_place", "place_group"]), {"place": pick(["Skonz", "Silver Spring"])}),
        ("reset_map", {"empty": rng.random() < 0.3}),
        ("buy", {"holder": pick([at, "party"]), "ware": pick(WARES), "price": pick([None, 0])}),
        ("sell", {"holder": at, "ware": pick([None, "water", "Canteen"]), "price": 3.3}),
        ("pass_days", {"days": 3, "town": rng.random() < 0.3}),
        ("end_day", {"rations": pick(["full", "half", "none"])}),
        ("end_day", {"water": {member: pick(AMOUNTS)}}),
    ]
    own = _of_5e if campaign.rules == "5e" else _of_saga
    return pick(own(rng, world, member) if rng.random() < 0.45 else choices)


def _of_5e(rng, world, member):
    pick = rng.choice
    return [
        ("forage_all", {"abundance": "abundant"}),
        (
            "set_conditions",
            {"land": pick(["clean", "defiled", "unnoticed"]), "hours": pick([8, 8, 10])},
        ),
        (
            "set_conditions",
            {
                "pace": pick(["halted", "normal"]),
                "shelter": pick(["none", "temporary", "permanent"]),
            },
        ),
        ("balance_loads", {}),
        ("roll_saves", {"member": member}),
        (pick(["damage", "heal"]), {"member": member, "amount": 9}),
        ("short_rest", {"hit_dice": {member: 1}}),
        ("add_gear", {"holder": member, "name": pick(["Torch", "Plate armor"])}),
    ]


def _of_saga(rng, world, member):
    pick = rng.choice
    if world.actions and rng.random() < 0.8:
        member = pick(world.actions).hero
    hand = world.member(member).hand if world.members else ()
    card = pick([str(card) for card in hand] or [None, str(pick(DECK))])
    return [
        ("draw", {"count": pick([1, 20])}),
        (
            pick(["shuffle", "deal", "armor_scene", "waive_desperation", "search_all", "play_all"]),
            {},
        ),
        (
            "act",
            {
                "member": member,
                "ability": pick(["spirit", "strength"]),
                "difficulty": 12,
                "card": card,
            },
        ),
        ("play", {"member": member, "card": card}),
        ("play", {"member": member, "card": card}),
        ("play_edge", {"member": member, "card": pick([None, card])}),
        ("reveal", {"member": member, "card": str(pick(DECK))}),
        ("wound", {"member": member, "damage": pick([1, 30])}),
        (pick(["heal", "waive", "call_desperation"]), {"member": member}),
        (
            "edit_member",
            {"member": member, "hand_size": rng.randrange(10), "edge": rng.randrange(10)},
        ),
        ("use_own_deck", {"own": rng.random() < 0.2}),
    ]
