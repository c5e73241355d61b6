"""Whatever an almanac holds, its export imports again as the same almanac."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.files.almanac import almanac_toml, read_almanac
from athas_widgets.rules.almanac.articles import SECTIONS
from athas_widgets.rules.almanac.kinds import SHAPES
from athas_widgets.rules.almanac.reading import DICE
from athas_widgets.rules.words import spelling
from athas_widgets.ruleset import RULESET_NAMES

AWKWARD = [*"\"'\\#.=[]{} aé’𝔁", '"""', "'''", "a.b.c.d.e.f.g.h.i", "[[[[[[[[[[[[", "\\u"]
WORDS = st.lists(st.sampled_from(AWKWARD), max_size=4).map("".join)
NAMES = st.builds("{}N{}".format, WORDS, WORDS.map(lambda words: words[:9])) | st.just("Mild")
SHARES = st.fractions(0, 1, max_denominator=100)


def some(strategies):
    return st.fixed_dictionaries({}, optional=strategies)


@st.composite
def effects(draw, kind, section, terms, grounds):
    shape, effect = SHAPES[kind], {"effect": kind}
    if shape.of and (shape.needs_of or draw(st.booleans())):
        effect["of"] = draw(st.sampled_from(list(terms.choices[shape.of])))
    if figure := shape.figure:
        finest = 1 if figure.whole else 100
        effect[figure.key] = draw(st.fractions(figure.low, figure.high, max_denominator=finest))
    if kind == "hazard":
        costs = {
            "save": st.sampled_from(terms.saves),
            "dc": st.integers(0, 50) | st.sampled_from([0, *terms.difficulties]),
            "water": SHARES, "food": SHARES,
            **dict.fromkeys(("draw", "half", "unsheltered"), st.booleans()),
        }  # fmt: skip
        if terms.daily_damage or section in ("hazard", "table"):
            costs["damage"] = st.sampled_from([0, 7, "d4", "99d100 + 999", "2d6+0"])
        fields = draw(some(costs)) | {"levels": draw(st.integers(1, 6))}
        effect |= {key: fields[field] for field, key in terms.hazard.items() if field in fields}
    if kind != "capacity":
        listed = st.lists(st.sampled_from(grounds), max_size=2)
        when = {"on": listed, "not_on": listed, "foraging": st.booleans()}
        if terms.paces:
            when["paces"] = st.lists(st.sampled_from(terms.paces), max_size=2)
        effect |= draw(some(when))
    return effect


@st.composite
def almanacs(draw, terms):
    """Every section, and every kind of effect in one of them."""
    names = draw(st.lists(NAMES, min_size=5, max_size=5, unique_by=spelling))
    named = dict(zip(SECTIONS, names, strict=True))
    articles = {section: {"text": draw(WORDS) + "."} for section in SECTIONS}
    for place, kind in enumerate(draw(st.permutations(terms.kinds))):
        section = "feature" if kind == "capacity" else SECTIONS[place % len(SECTIONS)]
        effect = draw(effects(kind, section, terms, ["Road", named["ground"]]))
        articles[section].setdefault("effects", []).append(effect)
    sets = {key: st.sampled_from(choices) for key, choices in terms.ground.items()}
    articles["ground"] |= draw(some({**sets, "way_dc": st.integers(0, 50)}))
    die, table = draw(st.sampled_from(DICE)), articles["table"]
    table["die"], table["rows"] = die, [
        {"roll": f"2-{die}", "effects": table.pop("effects")},
        {"roll": 1, "weather": named["weather"], "text": draw(st.just("") | NAMES)},
    ]  # fmt: skip
    return [{"section": each, "name": named[each], **articles[each]} for each in SECTIONS]


@pytest.mark.parametrize("rules", RULESET_NAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_any_almanac_goes_out_and_comes_in_again(rules, data):
    with aw.Campaign.create(None, rules) as one, aw.Campaign.create(None, rules) as other:
        one.define_all(data.draw(almanacs(one.world.book.terms)))
        other.define_all(**read_almanac("mine.toml", almanac_toml(one.world), other.world))
        assert other.world.articles == one.world.articles


def test_a_tables_row_with_an_effect_that_holds_on_one_ground(c, tmp_path):
    slowed = {"effect": "miles", "times": "1/2", "on": ["Salt flats"]}
    c.define("table", "Mishaps", rows=[{"roll": 1, "effects": [slowed]}])
    defined, file = c.world.articles, c.export_almanac(tmp_path / "mine.toml")
    c.forget("table", "Mishaps")
    c.import_almanac(file)
    assert c.world.articles == defined
