"""Makes the campaigns that are kept for a format: `python -m tests.formats.samples`.

Run it once, before a new format is released. A kept file is never made again, since its point is
to be what an earlier release wrote.
"""

import json
from pathlib import Path

import athas_widgets as aw
from athas_widgets.storage.migrations import FORMAT_VERSION

KEPT = Path(__file__).parent


def in_brief(campaign):
    """What a later release must still find in the file."""
    packs = [holder.pack for holder in campaign.world.holders]
    return {
        "name": campaign.name,
        "day": campaign.day,
        "holders": [holder.name for holder in campaign.world.holders],
        "water": [str(pack.water) for pack in packs],
        "food": [str(pack.food) for pack in packs],
        "members": [repr(member) for member in campaign.party.values()],
        "water_needs": {k: str(need) for k, need in campaign.world.house.water_needs.items()},
        "journal": " ".join(entry.command for entry in campaign.journal),
    }


def play_every_command(c):
    c.rename("Zoë’s crossing")
    note = c.note("Sand.")
    c.begin_game_night("The salt")
    c.note("Drums.", public=True)
    c.allow_players("gain")
    c.set_house_rules(water_needs={"small": "3/4"})
    c.add_member("Varo", race="dwarf", water=2)
    c.amend(note, text="Sand,\nand more sand.")
    c.import_sheets(members=[{"sheet": {"name": "Kank", "race": "kank"}, "assumed": ["A kank."]}])
    c.edit_member("Varo", strength=9)
    c.move_member("Varo", 1)
    c.add_container("Kank", "barrel")
    c.add_supplies("Kank", water=30, taint="defiled")
    c.purify()
    c.set_supplies("Varo", water="1 1/7")
    c.mark_supplies("Varo", private=True)
    c.add_gear("Varo", "Idol", 2, count=2)
    c.edit_item("Varo", "Idol", weight=3)
    c.hand_over("Varo", "Sefa", item="Idol")
    c.lose("Sefa", "Idol", how="stolen")
    c.consume("Varo", water=0.5)
    c.leave_pile("Kank", "Cache", item="Barrel")
    c.drag("Kank", "Cache")
    c.pick_up("Cache", "Kank")
    c.add_vehicle("Sledge", weight=50)
    c.remove_store("Sledge")
    c.add_vehicle("Cart")
    c.edit_store("Cart", weight=150)
    c.hitch("Kank", "Cart")
    c.travel_light(vehicles=True)
    c.hitch("Kank", "Cart")
    c.ride("Varo", "Cart")
    c.split(["Sefa"], "Scouts")
    c.edit_group("Scouts", miles=3)
    c.add_source("Well", daily=True)
    c.move_source("Well", "Scouts")
    c.rejoin("Scouts")
    c.remove_source("Well")
    c.add_source("Create Water", daily=True)
    c.save_route("Short cut", [{"miles": 9}])
    c.start_route("Short cut")
    c.leave_route()
    c.remove_route("Short cut")
    c.provision(water={"Tchak": 5})
    c.start_route(
        "Salt flats", legs=[{"miles": 20, "oasis": True}, {"miles": 500, "rations": "half"}]
    )
    c.change_route(legs=[{"miles": 19, "oasis": True}, {"miles": 500, "rations": "half"}])
    (play_5e if c.rules == "5e" else play_saga)(c)
    play_the_road(c)
    play_the_map(c)
    play_the_caravan(c)
    c.kill("Ilyra", "a sandstorm")
    c.revive("Ilyra")
    c.remove_member("Ilyra")
    c.pass_days(2, town=True)
    c.note("Undone, and waiting for Redo.")
    c.undo()


def play_the_caravan(c):
    c.add_member("Guard", count=3, wage=0.5, water=4)
    c.add_supplies("party", coins=100.1)
    c.set_price("Spice", 12, at="Urik")
    c.prepare("Gith.", in_miles=400, hazard="Split skins")
    c.prepare("A templar.", at="Urik")
    c.edit_prepared("Gith.", in_miles=0)
    c.play_prepared("Gith.")
    if c.rules == "saga":
        c.play_all()
    c.deal_with("Gith.")
    c.pass_days(1, town=True)
    c.pay_wages()
    c.dismiss("Guard", count=1)


def play_the_road(c):
    c.define("weather", "Ash fall", effects=[{"effect": "bonus", "of": "way", "amount": -2}])
    c.define("hazard", "Gust", effects=[{"effect": "miles", "times": 0.5}])
    c.rename_article("hazard", "Gust", "Squall")
    c.forget("hazard", "Squall")
    c.define_all([{"section": "table", "name": "Met", "rows": [{"roll": "1-20", "text": "Elves"}]}])
    c.add_feature("Sefa", "Create Water", casts=2)
    c.cast("Sefa", "Create Water")
    c.add_feature("Varo", "Natural Explorer")
    c.remove_feature("Varo", "Natural Explorer")
    c.set_conditions(ground="scrub plains", guide="Sefa", weather_table="Tablelands")
    c.roll_table("Met", roll=3)
    c.hazard("Sinking sand", failed=["Varo"])
    if c.rules == "saga":
        c.search("Sefa")
        c.play_all()
        c.search_all()
    c.end_day(weather="Ash fall", lost=True)


def play_the_map(c):
    c.reset_map(empty=True)
    c.reset_map()
    c.set_calendar("15 Bloom", year=32, merchants=True)
    c.add_place("Last Well", 20, 30, kind="water", hidden=True)
    c.edit_place("Tyr", prices="1 1/2")
    c.set_road("Tyr", "Last Well", 40, ground="scrub plains")
    c.remove_road("Adros", "Walis")
    c.remove_place("Bodach")
    c.place_group("Tyr")
    c.set_price("Spice", "2.5", weight=1)
    c.add_supplies("Sefa", coins=60)
    c.buy("Sefa", "Spice", 2)
    c.sell("Sefa", "Spice", price=0.7)
    c.pay(1, "a bribe")
    c.buy_load(load={"canteens": {"Sefa": 1}})
    c.start_route(to="Last Well", via=[(5, 20)])
    c.march(hours=1)
    c.make_camp()
    c.edit_place("Kled", toll=1)
    c.split(["Tchak"], "Runner")
    c.place_group("Kled", group="Runner")
    c.pay_toll("Kled", group="Runner", waive=True)
    c.start_route(heading="north", group="Runner")


def play_5e(c):
    c.set_conditions(land="unnoticed", hours=9, forage_water="abundant")
    c.forage("Sefa", "food", "limited", rolls=[18, 3])
    c.forage_all()
    c.balance_loads()
    c.damage("Sefa", 9)
    c.heal("Sefa", 2)
    c.short_rest({"Sefa": 1})
    c.call_rolls()
    c.roll_saves("Sefa")
    c.end_day(water={"Sefa": 1}, food={"Pell": 0})


def play_saga(c):
    c.set_conditions(travel="night")
    c.draw(3)
    c.shuffle()
    c.deal()
    c.wound("Oum", 1)
    c.heal("Oum")
    c.hazard("Rock slide", members=["Oum"], failed=["Oum"], damage=1, ask=True)
    c.pay_wound("Oum")
    c.heal("Oum")
    c.armor_scene(["Brannoc"])
    c.waive("Brannoc")
    c.call_desperation("Oum", "air")
    c.waive_desperation("Oum")
    c.reset_desperation(True)
    c.edit_member("Sefa", edge=10)
    c.call_action("Sefa", "agility")
    c.edit_action("Sefa", difficulty=24)
    c.play("Sefa", c.party["Sefa"].hand[0])
    c.play_edge("Sefa")
    c.use_own_deck()
    c.act("Oum", "strength", 12, "2 of swords")
    c.reveal("Oum", "4 of moons")
    c.call_desperation("Oum", "food")
    c.play("Oum", "1 of orbs", drawn="9 of crowns")
    c.end_desperation("Oum", "food")
    c.use_own_deck(False)
    c.end_day(water={"Sefa": 0.25})


if __name__ == "__main__":
    for rules in ("5e", "saga"):
        path = KEPT / f"format-{FORMAT_VERSION}-{rules}.athas"
        with aw.Campaign.demo(rules, path, seed=7) as campaign:
            play_every_command(campaign)
            brief = json.dumps(in_brief(campaign), indent=2, ensure_ascii=False)
        path.with_suffix(".json").write_text(brief + "\n", "utf-8")
