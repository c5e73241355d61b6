"""Made-up features, weather and grounds, with effects from the whole of a rule set's list."""

from fractions import Fraction

from hypothesis import strategies as st

from athas_widgets.rules.almanac.kinds import SHAPES
from athas_widgets.ruleset import ruleset

FEATURES = ["Own feature 1", "Own feature 2"]
WEATHERS = ["Own weather 1", "Own weather 2"]
_FIGURES = {
    "times": [0, "1/2", "2/3", 1, "3/2", 2, 3],
    "amount": [-6, 0, "3/2", 3, 8],
    "count": [1, 2, 10],
}
_HAZARDS = {
    "dc": [0, 8, 15],
    "levels": [1, 2, 3],
    "draw": [True],
    "damage": ["1d4", "2d6 + 1", 2],
    "half": [True],
    "water": ["1/3", "1/2", 1],
    "food": ["1/4", 1],
    "unsheltered": [True],
}


def _fits(figure, value):
    number = Fraction(value)
    return figure.low <= number <= figure.high and not (figure.whole and number.denominator > 1)


@st.composite
def effects(draw, terms, section):
    kinds = [kind for kind in terms.kinds if kind != "capacity" or section == "feature"]
    kind = draw(st.sampled_from([*kinds, "hazard", "hazard"]))
    shape, given = SHAPES[kind], {"effect": kind}
    if shape.of:
        given["of"] = draw(
            st.sampled_from([*terms.choices[shape.of], *[""] * (not shape.needs_of)])
        )
    if figure := shape.figure:
        fitting = [value for value in _FIGURES[figure.key] if _fits(figure, value)]
        given[figure.key] = draw(st.sampled_from(fitting))
    if kind == "shelter":
        given["largest"] = draw(st.sampled_from(["", "small", "medium", "large"]))
    if kind == "hazard":
        fields = {**_HAZARDS, "save": terms.saves}
        daily = [f for f in terms.hazard if f != "damage" or terms.daily_damage]
        optional = {terms.hazard[field]: st.sampled_from(fields[field]) for field in daily}
        given |= draw(st.fixed_dictionaries({}, optional=optional))
        if not given.keys() & {"draw", "damage", "water", "food"}:
            given.setdefault(terms.hazard["levels"], 1)
    if kind != "capacity":
        only = [{"on": ["Forest", "Own ground"]}, {"not_on": ["Road"]}, {"foraging": True}]
        only += [{"paces": ["normal", "slow"]}] * bool(terms.paces)
        given |= draw(st.sampled_from([{}] * 6 + only))
    return given


@st.composite
def almanacs(draw, rules):
    terms = ruleset(rules).world_type.book.terms

    def article(section, name, most):
        drawn = draw(st.lists(effects(terms, section), max_size=most))
        return {"section": section, "name": name, "effects": drawn}

    rows = [{"roll": n, "weather": name} for n, name in enumerate([*WEATHERS, "Sandstorm"], 1)]
    return [
        *(article("feature", name, 3) for name in FEATURES),
        *(article("weather", name, 3) for name in WEATHERS),
        article("ground", "Own ground", 1) | {"way_dc": 12, "forage_water": "limited"},
        {"section": "table", "name": "Own table", "die": 4, "rows": rows},
    ]
