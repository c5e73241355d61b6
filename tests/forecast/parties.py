"""Parties to forecast for: made up by Hypothesis, with every kind of holder and lot."""

from contextlib import suppress

from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.rules.saga.action import edge_cards, with_score
from athas_widgets.rules.saga.tactics import preference
from tests.forecast import articles

TAINTS = st.sampled_from(["clean", "clean", "clean", "defiled", "unnoticed"])
RATIONS = st.sampled_from(["full", "full", "half", "none"])
ABUNDANCE = st.sampled_from(["none", "very little", "limited", "abundant"])
SOMETIMES = st.sampled_from([False, False, False, True])
SOURCES = [
    {"name": "Create Water"},
    {"name": "Seep", "water": "2 1/2"},
    {"name": "Well"},
    {"name": "Inn"},
    {"name": "Goodberry", "feeds": 2},
    {"name": "Cache", "food": 30},
    {"name": "Create Food and Water", "water": 3, "food": 9},
]
ROAD = {
    "ground": st.sampled_from(["none", "none", "Road", "Forest", "Sandy wastes", "Own ground"]),
    "weather_table": st.sampled_from(["none", "Tablelands", "Own table", "Own table"]),
    "guide": st.sampled_from(["none", "M0"]),
}
CONDITIONS = {
    "5e": {
        "hot": st.booleans(),
        "pace": st.sampled_from(["normal", "normal", "fast", "slow", "halted"]),
        "terrain": st.sampled_from(["normal", "difficult"]),
        "hours": st.sampled_from([8, 8, 11, 14]),
        "shelter": st.sampled_from(["temporary", "none", "permanent"]),
        "long_rest": st.sampled_from([True, True, False]),
        "water_ration": RATIONS,
        "food_ration": RATIONS,
        "forage_water": ABUNDANCE,
        "forage_food": ABUNDANCE,
        "land": TAINTS,
        "share_loads": st.sampled_from([True, True, True, False]),
        "travel": st.sampled_from(["day", "night"]),
        **ROAD,
    },
    "saga": {
        "forage_water": ABUNDANCE,
        **ROAD,
        "travel": st.sampled_from(["day", "day", "night", "inactive"]),
        "terrain": st.sampled_from(["desert", "road", "mountains"]),
        "water_ration": RATIONS,
    },
}
OWN = {
    "5e": ("hot", "shelter", "long_rest", "water_ration", "food_ration"),
    "saga": ("travel", "water_ration"),
}
OWN = {rules: {name: CONDITIONS[rules][name] for name in names} for rules, names in OWN.items()}
SHEETS = {
    "5e": {
        "strength": st.integers(5, 20),
        "constitution": st.integers(6, 18),
        "wisdom": st.integers(6, 18),
        "exhaustion": st.sampled_from([0, 0, 0, 1, 3, 5]),
        "days_without_food": st.sampled_from([0, 0, "5/2", 4]),
        "food": st.integers(0, 25),
        "gear_lb": st.sampled_from([0, 30]),
        "coins": st.sampled_from([0, 0, 75]),
        "poisoned": SOMETIMES,
        "hp": st.sampled_from([3, 3, 3, 0]),
    },
    "saga": {"endurance": st.integers(2, 9), "hand_size": st.integers(0, 4)},
}
HOUSE = {
    "5e": {
        "poison_percent": st.just(60),
        "exhaustion_2024": st.booleans(),
        "rest_removes_new_level": st.booleans(),
        "unsheltered_hit_dice": st.booleans(),
        "meal_days_before_starving": st.integers(1, 3),
        "yield_die": st.sampled_from([4, 6]),
        "food_dc": st.just({"limited": 9}),
        "water_dc": st.just({"abundant": 19}),
        "food_needs": st.just({"medium": "3/2"}),
        "water_needs": st.just({"medium": "2/3"}),
    },
    "saga": {
        "dragons_by_value": st.booleans(),
        "desperate_under_half": st.booleans(),
        "water_needs": st.just({"ordinary": "3/2"}),
        "search_difficulty": st.just({"limited": 9}),
        "search_gallons": st.just({"abundant": "7/2"}),
    },
}
RACES = ["human", "human", "halfling", "mul", "thri-kreen", "half-giant", "kank", "kank"]


def attempt(call, *values, **arguments):
    """Made-up steps need not all fit."""
    with suppress(aw.AthasError):
        call(*values, **arguments)


@st.composite
def campaigns(draw, rules):
    c = aw.Campaign.create(None, rules, seed=1)
    try:
        c.set_house_rules(**draw(st.fixed_dictionaries({}, optional=HOUSE[rules])))
    except aw.AthasError as error:
        assert "already set that way" in str(error)
    c.define_all(draw(articles.almanacs(rules)))
    features = st.lists(
        st.sampled_from(
            [a.name for a in c.world.almanac.section("feature")] + articles.FEATURES * 3
        ),
        max_size=2,
    )
    names = [f"M{number}" for number in range(draw(st.integers(1, 5)))]
    for name in names:
        race, sheet = draw(st.sampled_from(RACES)), draw(st.fixed_dictionaries(SHEETS[rules]))
        c.add_member(name, race=race, **sheet)
        for feature in draw(features):
            attempt(c.add_feature, name, feature, casts=draw(st.sampled_from([1, 1, 1, 2])))
        if draw(SOMETIMES):
            c.add_container(name, name="Barrel", full=draw(st.booleans()))
        c.add_container(name, name="Canteen", count=draw(st.integers(1, 14)))
        for _ in range(2):
            attempt(
                c.add_supplies, name, water=draw(st.integers(0, 7)), private=draw(SOMETIMES),
                taint=draw(TAINTS) if rules == "5e" else "clean",
            )  # fmt: skip
        if rules == "saga" and draw(SOMETIMES):
            c.edit_member(name, armor_worn=True)
    anyone = st.sampled_from(names)
    c.set_conditions(**draw(st.fixed_dictionaries(CONDITIONS[rules])))
    if draw(SOMETIMES):
        weather = st.sampled_from([a.name for a in c.world.almanac.section("weather")])
        c.set_conditions(weather=draw(weather), lost=draw(st.sampled_from([None, True, False])))
    if draw(SOMETIMES):
        c.add_vehicle("Cart", kind="cart")
        c.add_container("Cart", name="Barrel", full=True)
        for name in draw(st.lists(anyone, max_size=2)):
            c.hitch(name, "Cart")
        if draw(SOMETIMES):
            attempt(c.ride, draw(anyone), "Cart")
    if draw(SOMETIMES):
        attempt(c.leave_pile, draw(anyone), name="Heap", everything=True)
        if draw(st.booleans()):
            attempt(c.drag, draw(anyone), "Heap")
    for _ in range(draw(st.integers(0, 2))):
        attempt(c.ride, draw(anyone), draw(anyone))
    for source in draw(st.lists(st.sampled_from(SOURCES), max_size=2)):
        attempt(c.add_source, **source, daily=draw(st.booleans()))
    if draw(st.booleans()):
        own = draw(st.fixed_dictionaries({}, optional=OWN[rules]))
        c.set_conditions(member=draw(anyone), **own)
    for name in draw(st.lists(anyone, max_size=3)):
        attempt(c.mark_supplies, name, private=draw(st.sampled_from([True, None])))
        c.set_conditions(member=name, rations=draw(RATIONS), own=True)
    if draw(SOMETIMES):
        attempt(c.consume, draw(anyone), water=1)
    if rules == "5e" and draw(SOMETIMES):
        attempt(c.forage, draw(anyone), "water", "abundant", rolls=[20, 20, 4])
    return c


def routes(rules):
    by_leg = {name: values for name, values in CONDITIONS[rules].items() if name != "guide"}
    leg = st.fixed_dictionaries({"miles": st.integers(5, 70), "oasis": SOMETIMES}, optional=by_leg)
    mapped = st.fixed_dictionaries({"to": PLACES, "stop": st.just(False)}, optional=by_leg)
    # Short ways on the map: by road, across country, and to a dry place.
    on_the_map = st.lists(mapped, min_size=1, max_size=3, unique_by=lambda leg: leg["to"])
    from_tyr = on_the_map.map(lambda legs: [{**legs[0], "start": "Tyr"}, *legs[1:]])
    return st.lists(leg, min_size=1, max_size=3) | from_tyr


PLACES = st.sampled_from(["Skonz", "Amber", "Kled", "Altaruk", "20,20"])
BY_DAYS = ("note", {"text": "Forecast by days."})
MORNINGS = st.lists(
    st.sampled_from(
        [
            *(("march", {"hours": hours}) for hours in (1, 3, 9)),
            *(("march", {"miles": miles}) for miles in (5, 8)),
            ("march", {}),
            ("make_camp", {}),
            ("damage", {"member": "M0", "amount": 3}),
            ("edit_place", {"place": "Skonz", "water": False}),
            ("set_conditions", {"hours": 8}),
            BY_DAYS,
        ]
    ),
    max_size=3,
)
"""What is done between setting out and asking for the odds."""


def play_armor_check(issue, world, who):
    """As a simulated hero does. `issue` takes a command and gives the world after it."""
    hero = world.member(who)
    action = next(action for action in world.actions if action.hero == who)
    short = action.target - with_score(action, hero).total
    card = min(
        hero.hand, key=lambda c: preference(c, short, action.ability, action.has_edge), default=None
    )
    world = issue("play", member=who, card=card and str(card))
    if action := next((action for action in world.actions if action.hero == who), None):
        best = max(edge_cards(world.member(who).hand, hero.edge), key=lambda card: card.value)
        saves = 0 < action.target - action.total <= best.value
        world = issue("play_edge", member=who, card=str(best) if saves else None)
    return world


def play_armor_scene(issue, world, **scene):
    if any(hero.armor_on for hero in world.present()):
        world = issue("armor_scene", **scene)
    while world.actions:
        world = play_armor_check(issue, world, world.actions[0].hero)
    return world
