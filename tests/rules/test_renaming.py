"""Renaming an article of the GM's own."""

import pytest

import athas_widgets as aw
from athas_widgets.engine.changes import changes_between
from tests.parties import refused, walker

RENAMES = [("ground", "Glass"), ("weather", "Ash"), ("table", "Sky"), ("feature", "Dew")]


def story(c, glass="Glass", ash="Ash", sky="Sky", dew="Dew", gust="Gust"):
    """It names each article in every place that can hold a name."""
    slow = {"effect": "miles", "times": 0.5}
    c.define("ground", glass, effects=[slow])
    c.define("weather", ash, effects=[slow | {"on": [glass]}, {"effect": "hazard", "water": 0.1}])
    c.define("hazard", gust, effects=[slow | {"not_on": [glass, "Road"]}])
    c.define("table", sky, die=2, rows=[{"roll": "1-2", "weather": ash}])
    c.define("table", "Met", rows=[{"roll": 1, "effects": [slow | {"on": [glass]}]}])
    water = {"effect": "source", "of": "water", "amount": 1}
    c.define("feature", dew, effects=[water, slow | {"on": [glass]}])
    c.add_member("Sela", water=4)
    c.add_feature("Sela", dew, casts=2)
    c.set_road("Tyr", "Kled", ground=glass)
    legs = [{"miles": 90, "ground": glass, "weather_table": sky}, {"miles": 9, "ground": glass}]
    c.save_route("Across", legs=legs)
    c.set_conditions(ground=glass, weather_table=sky, weather=ash)
    c.start_route("Across")
    c.add_source(dew, daily=True)
    c.cast("Sela", dew)
    c.hazard(gust)
    c.march(hours=1)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_it_is_as_if_it_had_always_had_the_name(rules, tmp_path):
    with (
        aw.Campaign.create(None, rules=rules, seed=1) as c,
        aw.Campaign.create(None, rules=rules, seed=1) as always,
    ):
        story(c)
        story(always, "Glass II", "Ash II", "Sky II", "Dew II", "Gust II")
        before = c.world
        for section, name in [*RENAMES, ("hazard", "Gust")]:
            told = c.rename_article(section, name.lower(), f"{name} II")
        assert str(told) == "The hazard “Gust” is now called “Gust II”."
        assert [a.id for a in c.world.articles] == [a.id for a in before.articles]
        assert repr(c.world).replace(" ii'", "'") == repr(always.world).replace(" ii'", "'")
        files = [each.export_almanac(tmp_path / f"{id(each)}.toml") for each in (c, always)]
        assert files[0].read_bytes() == files[1].read_bytes()
        assert str(c.forecast(runs=50, seed=1)) == str(always.forecast(runs=50, seed=1))
        assert str(c.end_day()) == str(always.end_day())
        for _ in range(6):
            c.undo()
        assert c.world == before


def test_the_old_name_is_free_for_another_article(c):
    story(c)
    c.rename_article("ground", "Glass", "Obsidian")
    c.define("ground", "Glass")
    old, new = (c.world.almanac.find("ground", name) for name in ("Obsidian", "Glass"))
    assert old.id != new.id and c.world.ground(c.world.main_group.id) == old
    c.define("ground", "Obsidian", way_dc=5)
    assert c.world.almanac.find("ground", "Obsidian").id == old.id
    c.forget("ground", "Glass")
    c.rename_article("ground", "Obsidian", "OBSIDIAN")
    assert c.world.main_group.conditions.ground == "OBSIDIAN"


def test_only_what_names_that_article_follows(c):
    for section in ("ground", "weather", "feature"):
        c.define(section, "Ash", effects=[{"effect": "source", "of": "water", "amount": 1}])
    walker(c, "Ash")
    c.set_conditions(ground="Ash", weather="Ash")
    c.add_source("Ash", water=7, daily=True)
    for section in ("weather", "feature"):
        c.rename_article(section, "Ash", "Soot")
    group = c.world.main_group
    assert (group.weather.name, group.conditions.ground) == ("Soot", "Ash")
    assert [each.name for each in (*c.world.members, *c.world.sources)] == ["Ash", "Ash"]


@pytest.mark.parametrize("typed", ["Glass", "Obsidian"])
def test_an_earlier_entry_is_amended_by_either_name(c, typed):
    c.define("ground", "Glass", effects=[{"effect": "miles", "times": 0.5}])
    walker(c)
    c.end_day()
    day = c.journal[-1]
    c.rename_article("ground", "Glass", "Obsidian")
    c.define("ground", "Glass")
    c.end_day(ground="Obsidian")
    c.amend(day, ground=typed)
    assert c.miles == 24 and c.world.main_group.conditions.ground == "Obsidian"


def test_an_earlier_hazard_is_amended_by_todays_name(c):
    c.define("hazard", "Gust", effects=[{"effect": "miles", "times": 0.25}])
    walker(c)
    c.hazard("Sinking sand", failed=[])
    met = c.journal[-1]
    c.rename_article("hazard", "Gust", "Squall")
    c.amend(met, name="Squall")
    assert [effect.name for effect in c.world.main_group.events] == ["Squall"]


def test_an_open_planner_follows_it_there_and_back(c):
    c.define("ground", "Glass")
    walker(c)
    planner = aw.JourneyPlanner(c, legs=[{"miles": 30, "ground": "Glass"}])
    c.rename_article("ground", "Glass", "Obsidian")
    assert [leg["ground"] for leg in planner.legs] == ["Obsidian"]
    c.undo()
    assert [leg["ground"] for leg in planner.legs] == ["Glass"]


def test_a_comparison_knows_it_for_the_same_article(c):
    c.define("ground", "Glass")
    before = c.world
    c.rename_article("ground", "Glass", "Obsidian")
    (change,) = changes_between(before, c.world)
    assert (change.before, change.after) == ("Glass", "Obsidian")


@pytest.mark.parametrize(
    ("name", "to", "why"),
    [
        ("Ash", "sandstorm", "is taken"),
        ("Ash", "Ash", "already"),
        ("Ash", "none", "cannot be “none”"),
        ("Ash", "Ash, thick", "comma"),
        ("Rain", "Drizzle", "comes with the rules"),
        ("Hot", "Warm", "comes with the rules"),
        ("Ashe", "Soot", "Did you mean Ash"),
    ],
)
def test_refusals(c, name, to, why):
    c.define("weather", "Ash")
    c.define("weather", "Rain", text="Changed.")
    with refused(c, why):
        c.rename_article("weather", name, to)
