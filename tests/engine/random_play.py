"""A GM who does anything, sensible or not. Every command needs a generator here."""

from functools import cached_property

from athas_widgets.rules.saga.cards import DECK
from tests.engine.odd_values import with_odd_values

AMOUNTS = [0, 0.25, "1/7", 1, 2, 3.5, 9]
WARES = ["water", "food", "barrel", "tent", "crodlu", "cart", "Spice"]
EFFECTS = [
    {"effect": "miles", "times": 0.5},
    {"effect": "bonus", "of": "way", "amount": -2},
    {"effect": "hazard", "water": "1/3"},
    {"effect": "miles", "times": 2, "on": ["Forest", "Road"]},
]


class Picks:
    """What a generator may choose from. A holder, a hero or a group is chosen once a command."""

    def __init__(self, rng, campaign):
        self.rng, self.world, self.rules = rng, campaign.world, campaign.repo.rules

    def __call__(self, *choices):
        return self.rng.choice(choices)

    def chance(self, share):
        return self.rng.random() < share

    def id(self, things):
        return self(*[thing.id for thing in things] or ["nothing"])

    def name(self, things):
        return self(*[thing.name for thing in things] or ["nothing"])

    def article(self, section):
        return self.name(self.world.almanac.section(section))

    def some(self, **arguments):
        return {name: value for name, value in arguments.items() if self.chance(0.5)}

    @cached_property
    def member(self):
        waiting = [action.hero for action in getattr(self.world, "actions", ())]
        return self(*waiting) if waiting and self.chance(0.8) else self.id(self.world.members)

    @cached_property
    def holder(self):
        return self.id(self.world.holders)

    @cached_property
    def group(self):
        return self.id(self.world.groups)

    def of(self, id, *fields):
        """What a holder has, by a path of fields."""
        found = next((holder for holder in self.world.holders if holder.id == id), None)
        for field in fields:
            found = getattr(found, field, None)
        return found or ()

    def whom(self):
        crew = self(*[member.crew for member in self.world.members] or [""])
        return {"member": crew, **self.some(count=2)} if crew else {"member": self.member}

    def prep(self):
        when = self({}, {"at": self.ahead()}, {"day": self.world.day + 1}, {"in_miles": 7})
        return when | self.some(**{s: self.article(s) for s in ("weather", "hazard", "table")})

    def anyone(self):
        return self.id(self.world.holders)

    def store(self):
        return self.id(self.world.stores)

    def place(self):
        return self.name(self.world.atlas.places) if self.chance(0.5) else self("Tyr", "Urik")

    def ahead(self):
        course = self.world.course(self.world.main_group.id)
        return self.name([place for _, place, _ in course.places()][:1] if course else [])

    def spot(self):
        return self(self.place(), self.place(), (40, 3))

    def thing(self):
        return self.name([*self.of(self.holder, "pack", "containers"), *self.gear()])

    def gear(self):
        return self.of(self.holder, "pack", "gear")

    def supplies(self):
        return {supply: self(*AMOUNTS) for supply in self.rules.supplies}

    def goods(self):
        return self(self.supplies(), {"everything": True}, {"item": self.thing()}, {"coins": 0.3})

    def conditions(self):
        return self.some(
            rations=self("full", "half", "none"),
            ground=self("none", self.article("ground")),
            forage_water=self("limited", "abundant"),
        )

    def legs(self):
        return [
            {"miles": self(5, 30, "7 1/3"), "oasis": self.chance(0.4), **self.conditions()}
            for _ in range(self(1, 2, 3))
        ]

    def definition(self):
        section = self("feature", "weather", "ground", "hazard", "table")
        name = self("Own", "Own too", self.article(section))
        if section == "table":
            row = self({"weather": self.article("weather")}, {"effects": [self(*EFFECTS)]})
            rows = [{"roll": "1-4", "text": "Elves", **row}]
            return {"section": section, "name": name, "die": 4, "rows": rows}
        return {"section": section, "name": name, "effects": [self(*EFFECTS)]}

    def load(self):
        return {"water": {self.holder: self(*AMOUNTS)}, "canteens": {self.holder: 9}}

    def card(self):
        return self(*[str(card) for card in self.of(self.member, "hand")] or [None, self.drawn()])

    def drawn(self):
        return str(self(*DECK))

    def ability(self):
        return self("spirit", "strength")


def _remove_road(p):
    ends = p(*[road.ends for road in p.world.atlas.roads] or [("Tyr", "Urik")])
    return dict(zip(("start", "to"), ends, strict=True))


def _own_article(p):
    own = [{"section": each.section, "name": each.name} for each in p.world.articles]
    return p(*own or [{"section": "feature", "name": "Goodberry"}])


def _own_feature(p):
    owned = [(m.id, feature.name) for m in p.world.members for feature in m.features]
    return dict(zip(("member", "feature"), p(*owned or [(p.member, "Goodberry")]), strict=True))


def _member(p):
    return {"member": p.member}


def _nothing(p):
    return {}


SHARED = {
    "add_member": lambda p: {
        "name": f"M{p.rng.randrange(99)}",
        "race": p(*p.rules.presets),
        "water": p(*AMOUNTS),
        **p({}, {"name": "Guard", "count": 3, "wage": 1}),
    },
    "edit_member": lambda p: p.whom() | p({"off_screen": p.chance(0.3)}, {"wage": 0.5}),
    "dismiss": lambda p: p.whom(),
    "pay_wages": lambda p: {"waive": p.chance(0.7)},
    "prepare": lambda p: {"text": "A templar.", **p.prep()},
    "edit_prepared": lambda p: {"note": p.id(p.world.prepared), **p.prep()},
    "play_prepared": lambda p: {"note": p.id(p.world.prepared)},
    "deal_with": lambda p: {"note": p.id(p.world.prepared)},
    "import_sheets": lambda p: {
        "members": [{"sheet": {"name": p("Varo", "Sefa"), "race": p(*p.rules.presets)}}]
    },
    "move_member": lambda p: {"member": p.member, "place": 1},
    "kill": lambda p: p.whom(),
    "revive": lambda p: {"member": p.id([m for m in p.world.members if not m.alive])},
    "remove_member": _member,
    "add_feature": lambda p: {
        "member": p.member,
        "feature": p("Create Water", p.article("feature")),
    },
    "remove_feature": _own_feature,
    "cast": _own_feature,
    "add_container": lambda p: {
        "holder": p.holder,
        "name": p("jug", "barrel", "waterskin"),
        "full": p.chance(0.5),
    },
    "add_gear": lambda p: {"holder": p.holder, "name": p("Torch", "Idol"), "weight": p(1, 65)},
    "edit_item": lambda p: {"holder": p.holder, "item": p.thing(), "weight": p(*AMOUNTS)},
    "add_supplies": lambda p: {
        "holder": p(p.holder, p.holder, "party"),
        **p.supplies(),
        **p.some(coins=60),
        "private": p.chance(0.2),
        "share": True,
    },
    "set_supplies": lambda p: {"holder": p.holder, **p.supplies()},
    "mark_supplies": lambda p: {
        "holder": p.holder,
        **p({"taint": p("clean", "defiled", "unnoticed")}, {"private": p.chance(0.7)}),
    },
    "purify": _nothing,
    "consume": lambda p: {"member": p.member, **p.supplies(), "own": p.chance(0.5)},
    "provision": lambda p: p.load(),
    "hand_over": lambda p: {"giver": p.holder, "taker": p.anyone(), **p.goods()},
    "lose": lambda p: {"holder": p.holder, "how": p("spilled", "stolen"), **p.goods()},
    "leave_pile": lambda p: {"holder": p.holder, **p.goods()},
    "travel_light": lambda p: {"vehicles": p(True, False), "pounds": p(None, 1, 10)},
    "pick_up": lambda p: {"store": p.store(), "taker": p(None, p.holder)},
    "add_vehicle": lambda p: {"group": p.group},
    "edit_store": lambda p: {"store": p.store(), "weight": p(0, 150)},
    "remove_store": lambda p: {"store": p.store()},
    "ride": lambda p: {**p.whom(), "mount": p(None, p.holder, p.whom()["member"])},
    "hitch": lambda p: {**p.whom(), "load": p.store()},
    "drag": lambda p: {"member": p.member, "load": p.store()},
    "add_source": lambda p: p(
        {"name": p("Create Water", "Goodberry", "Well"), "daily": p.chance(0.3), "group": p.group},
        {"name": "Find", **p.supplies()},
    ),
    "move_source": lambda p: {"source": p.id(p.world.sources), "group": p.group},
    "remove_source": lambda p: {"source": p.id(p.world.sources)},
    "split": lambda p: {"holders": [p.holder, p.member], "name": p("Scouts", "Rear")},
    "rejoin": lambda p: {"group": p.group},
    "edit_group": lambda p: {"group": p.group, "miles": p(0, 3, 500)},
    "set_conditions": lambda p: p(
        {"group": p.group, **p.conditions()},
        {"group": p.group, "weather": p.article("weather")},
        {"weather_table": "Tablelands", "guide": p.member, "ground": "forest"},
        {"member": p.member, "rations": p("full", "half")},
    ),
    "end_day": lambda p: p({"lost": True}, p.conditions(), {"water": {p.member: p(*AMOUNTS)}}),
    "pass_days": lambda p: {"days": 3, **p({}, {}, {"town": True}, {"stay": True})},
    "hazard": lambda p: {"name": p.article("hazard"), "group": p.group},
    "roll_table": lambda p: {"table": p.article("table"), "group": p.group},
    "define": lambda p: p.definition(),
    "define_all": lambda p: {"articles": [p.definition(), p.definition()]},
    "forget": _own_article,
    "rename_article": lambda p: _own_article(p) | {"to": p("Own", "Own too", "OWN", "Renamed")},
    "save_route": lambda p: {"name": p("Salt", "Short cut"), "legs": p.legs()},
    "remove_route": lambda p: {"route": p.name(p.world.routes)},
    "start_route": lambda p: (
        {"group": p.group}
        | p(
            {"start": "Kled", "to": p.spot()},
            {"heading": p("north", "southeast", "east")},
            {"to": p.spot(), "via": [p.spot()]},
            {"route": "Salt", "legs": p.legs()},
            {"route": p("Tyr to Urik", p.name(p.world.routes))},
        )
    ),
    "change_route": lambda p: {"group": p.group, **p({"legs": p.legs()}, {"dry": p(1, 2, 3)})},
    "march": lambda p: p(
        {}, {"hours": p(1, "2 2/3")}, {"miles": 5, "group": p.group}, {"to": p.ahead()}
    ),
    "make_camp": lambda p: p.some(group=p.group),
    "pay_toll": lambda p: {"place": "Silver Spring", "waive": p.chance(0.5)},
    "leave_route": lambda p: {"group": p.group},
    "add_place": lambda p: {"name": p("Last Well", "Ruin"), "x": p(20, -9), "y": 30},
    "edit_place": lambda p: {"place": p.place(), **p.some(hidden=True, prices=2, water=False, x=7)},
    "remove_place": lambda p: {"place": p("Skonz", "Silver Spring", p.place())},
    "set_road": lambda p: {"start": p.place(), "to": p.place(), "ground": p.article("ground")},
    "remove_road": _remove_road,
    "reset_map": lambda p: {"empty": p.chance(0.3)},
    "place_group": lambda p: {"place": p(p.spot(), "Silver Spring"), "group": p.group},
    "set_price": lambda p: (
        {"ware": p(*WARES), "price": p(0, 2.5), "weight": 1} | p.some(at=p.place())
    ),
    "buy": lambda p: {"holder": p(p.holder, "party"), "ware": p(*WARES), "price": p(None, 0)},
    "sell": lambda p: {"holder": p.holder, "ware": p(None, "water", p.thing()), "price": 3.3},
    "buy_load": lambda p: {"load": p.load(), **p({}, {"beast": "crodlu", "count": 1})},
    "pay": lambda p: {"price": p(0.1, 3), "reason": "a bribe"},
    "set_calendar": lambda p: {"start": "15 Bloom", **p.some(year=32, merchants=True)},
    "set_house_rules": lambda p: p({"reset": True}, {"water_needs": {"small": p(*AMOUNTS)}}),
    "allow_players": lambda p: {"leave": p("watch", "roll", "pack", "gain")},
    "note": lambda p: {"text": "Drums.", "public": p.chance(0.5)},
    "begin_game_night": _nothing,
    "rename": lambda p: {"name": p("Salt", "Sand")},
}

OF_5E = {
    "forage": lambda p: {"member": p.member, "supply": p("water", "food"), "abundance": "limited"},
    "forage_all": lambda p: {"abundance": "abundant"},
    "set_conditions": lambda p: p(
        {"land": p("clean", "defiled", "unnoticed"), "hours": p(8, 8, 10)},
        {"pace": p("halted", "normal"), "shelter": p("none", "temporary", "permanent")},
    ),
    "balance_loads": _nothing,
    "call_rolls": _nothing,
    "roll_saves": _member,
    "damage": lambda p: {**p.whom(), "amount": 9},
    "heal": lambda p: {"member": p.member, "amount": 9},
    "short_rest": lambda p: {"hit_dice": {p.member: 1}},
}

OF_SAGA = {
    "hazard": lambda p: p(
        SHARED["hazard"](p), {"name": "Rocks", "damage": p(1, 6), "group": p.group, "ask": True}
    ),
    "draw": lambda p: {"count": p(1, 20)},
    "shuffle": _nothing,
    "deal": _nothing,
    "use_own_deck": lambda p: {"own": p.chance(0.3)},
    "call_action": lambda p: {"member": p.member, "ability": p.ability()},
    "edit_action": lambda p: {"member": p.member, "difficulty": 12},
    "act": lambda p: {
        "member": p.member,
        "ability": p.ability(),
        "difficulty": 12,
        "card": p.card(),
        **p({}, {"card": "2 of swords", "own_deck": True, "wait": True}),
    },
    "play": lambda p: {"member": p.member, "card": p.card()},
    "play_all": _nothing,
    "play_edge": lambda p: {"member": p.member, "card": p(None, p.card())},
    "pay_wound": lambda p: {
        "member": next((a.hero for a in p.world.actions if a.purpose == "wound"), p.member)
    },
    "reveal": lambda p: {"member": p.member, "card": p.drawn()},
    "waive": _member,
    "armor_scene": _nothing,
    "search": _member,
    "search_all": _nothing,
    "wound": lambda p: {**p.whom(), "damage": p(1, 30)},
    "heal": _member,
    "call_desperation": _member,
    "waive_desperation": _nothing,
    "end_desperation": lambda p: {
        "member": p.id([member for member in p.world.members if member.desperations])
    },
    "reset_desperation": lambda p: {"thirst_has_killed": p.chance(0.5)},
    "edit_member": lambda p: {
        "member": p.member,
        "hand_size": p.rng.randrange(10),
        "edge": p.rng.randrange(10),
    },
}
OWN = {"5e": OF_5E, "saga": OF_SAGA}

# Days must pass for much else to matter.
_OFTEN = {
    "end_day": 6,
    "set_conditions": 3,
    "start_route": 2,
    "add_supplies": 3,
    "play": 3,
    "march": 2,
    "call_desperation": 3,
    "place_group": 2,
    "pay_toll": 2,
}


def any_command(rng, campaign, odd=0.0):
    """Its name and arguments. `odd` is the chance that some of them are odd."""
    generators = OWN[campaign.rules] if rng.random() < 0.35 else SHARED
    (name,) = rng.choices(list(generators), [_OFTEN.get(name, 1) for name in generators])
    arguments = generators[name](Picks(rng, campaign))
    if rng.random() < odd:
        kind = campaign.repo.rules.commands[name]
        arguments = with_odd_values(rng, kind, arguments, campaign.world)
    return name, arguments
