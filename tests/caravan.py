"""A merchant's caravan, played for twenty days: six heroes, twenty crew, an ambush, two deaths."""

import athas_widgets as aw

HEROES = {
    "Korgan": "mul",
    "Sefa": "human",
    "Ilyra": "elf",
    "Brannoc": "dwarf",
    "Tchak": "thri-kreen",
    "Nessa": "half-elf",
}
SECRETS = ("14 gith", "wind gets up", "bribe", "scree")


def outfitted(rules, path=None):
    c = aw.Campaign.create(path, rules, seed=4, name="The spice road")

    def only_5e(**lines):
        return lines if rules == "5e" else {}

    for name, race in HEROES.items():
        c.add_member(name, race=race, water=2, **only_5e(max_hp=28, strength=14, survival=6))
    c.add_member("12 guards", wage=0.5, water=2, **only_5e(max_hp=16, strength=13))
    c.add_member("Drover", count=8, hired=True, wage=0.2, water=2, **only_5e(max_hp=12))
    c.place_group("Tyr")
    c.add_supplies("party", coins=2500)
    c.begin_game_night("The spice road")
    c.buy("party", "Mekillot", 2)
    c.buy("party", "Wagon")
    c.hitch("Mekillots", "Wagon")
    c.buy("Wagon", "Barrel", 11)
    c.buy("party", "Water", 440)
    if rules == "5e":
        c.buy("Wagon", "Food", 4000)
    c.set_price("Spice", 8, weight=1)
    c.set_price("Spice", 20, at="Draj")
    c.buy("Wagon", "Spice", 100)
    c.start_route(to="Draj", via=["Nibenay"])
    c.set_conditions(forage_water="limited", **only_5e(pace="slow"))
    c.prepare("14 gith lie in the rocks.", in_miles=60)
    c.prepare("The wind gets up.", day=7, weather="Sandstorm")
    c.prepare("A templar wants a bribe.", at="Nibenay")
    c.prepare("Loose scree on the pass.", in_miles=200, hazard="Split skins")
    return c


def _ambush(c):
    c.note("Gith fall on the caravan from the rocks, and are driven off.", public=True)
    hit = c.damage if c.rules == "5e" else c.wound
    hit("Guard", 4, count=5)
    hit("Guard", 20, count=2)
    hit("Korgan", 9)
    hit("Korgan", 3)
    c.kill("Guard", "their wounds", count=2)
    c.add_supplies("party", coins=45)


def _settle(c):
    if c.rules == "saga" and c.world.actions:
        c.play_all()


def _meet_what_is_due(c):
    for note in c.due:
        if note.carries:
            c.play_prepared(note)
            _settle(c)
        if "gith" in note.text:
            _ambush(c)
        if "bribe" in note.text:
            c.pay(25, "a templar’s goodwill")
        c.deal_with(note)


def play(c, last_day=20):
    while c.day <= last_day:
        _meet_what_is_due(c)
        if c.day in (11, 13):
            c.set_conditions(water_ration="half" if c.day == 11 else "full")
        if c.day % 4 == 0 and c.rules == "5e":
            c.forage_all()
        if c.world.course("#0") and c.repo.rules.rest_of_march(c.world, "#0").miles:
            c.march()
            _meet_what_is_due(c)
        c.end_day()
        _settle(c)
    return c
