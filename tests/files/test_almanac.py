"""The GM's own articles, and their file."""

import pytest

import athas_widgets as aw
from athas_widgets.rules.almanac.writing import as_given
from tests.parties import refused, walker

FILE = """\
[weather."Zoë’s wind"]
text = "Ours."
effects = [{ effect = "miles", times = 0.5, on = ["Glass sea"] }]

[ground."Glass sea"]
terrain = "difficult"
way_dc = 12

[table.Sky]
die = "d4"
rows = [{ roll = "1–3", weather = "Zoë’s wind" }, { roll = 4, weather = "Mild" }]
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_however_it_is_saved(c, saved, encoding):
    walker(c)
    c.import_almanac(saved(FILE.replace("\n", "\r\n"), encoding))
    c.set_conditions(ground="glass sea", weather_table="sky")
    c.roll_table(roll=2)
    c.end_day()
    assert c.miles == 6


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_every_kind_of_article_goes_out_and_comes_in_again(rules, tmp_path, closing):
    one, other = (closing(aw.Campaign.create(tmp_path / f"{n}.athas", rules)) for n in "ab")
    terms = one.world.book.terms
    one.define_all(
        [
            {"section": a.section, "name": f'"{a.name}"', **as_given(a, terms)}
            for a in one.world.almanac
        ]
    )
    other.import_almanac(one.export_almanac(tmp_path / "mine.toml"))
    reopened = closing(aw.Campaign.open(other.path))
    assert set(reopened.world.articles) == set(one.world.articles)
    assert len(one.world.articles) == len(one.world.book.articles)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"miles"', '"milez"', "Weather “Zoë’s wind”, effect 1: “effect” must be one of"),
        ("times = 0.5", "times = -1", "effect 1: “times” must be from 0 to 10"),
        ("times = 0.5, ", "", "effect 1: “times” is needed"),
        ("way_dc", "waydc", "Ground “Glass sea”: there is no “waydc”. Did you mean “way_dc”"),
        ('["Glass sea"]', '["Glass"]', "Weather “Zoë’s wind” names the ground “Glass”"),
        ('"Mild"', '"Fog"', "Table “Sky” names the weather “Fog”"),
        ("roll = 4", "roll = 3", "Table “Sky”: two rows are for a roll of 3"),
        ("roll = 4", "roll = 5", "Table “Sky”, row 2: “roll” must be a face of the d4"),
        ("[table.", "[tabel.", "no section “tabel”. Did you mean “table”"),
        ('"Ours."', "Ours.", r"not TOML that can be read: .*line 2"),
        ("[table.Sky]", '[ground."glass  SEA"]\n[table.Sky]', "is there twice"),
        (FILE, "# Nothing.", "has no features"),
        (FILE, "weather = 3", "must be under a heading"),
        (FILE, "[weather]\nFog = 3", "Weather “Fog”: must be a table"),
        (FILE, "a = " + "[" * 5000, "nested too deeply"),
        ('"difficult"', '"difficult"\na.b.c.d.e.f.g = 1', r"over 6 parts.*line 7"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_by_article_and_cause(c, saved, old, new, cause):
    with refused(c, cause):
        c.import_almanac(saved(FILE.replace(old, new)))


def test_a_file_for_the_other_rules_is_refused(s, saved):
    with refused(s, "Ground “Glass sea”: “terrain” must be one of desert"):
        s.import_almanac(saved(FILE))


def test_a_file_past_the_limits_is_refused(c, saved):
    with refused(c, "too large"):
        c.import_almanac(saved("#" * 1_000_001))
    with refused(c, "limit of 300"):
        c.import_almanac(saved("".join(f"[weather.w{n}]\n" for n in range(301))))


def test_an_almanac_cannot_grow_past_what_imports_again(c, tmp_path):
    rows = [{"roll": face, "text": "𝔁" * 400} for face in range(1, 101)]
    for number in range(6):
        c.define("table", f"Omens {number}", die=100, rows=rows)
    with refused(c, "limit of 1 MB"):
        c.define("table", "More omens", die=100, rows=rows)
    with aw.Campaign.create(None) as other:
        other.import_almanac(c.export_almanac(tmp_path / "out.toml"))
        assert other.world.articles == c.world.articles


def test_the_books_articles_can_be_changed_and_brought_back_but_not_removed(c):
    walker(c)
    c.set_conditions(weather="sandstorm")
    c.define("weather", "sandstorm", effects=[{"effect": "miles", "times": "1/4"}])
    c.end_day()
    c.forget("weather", "Sandstorm")
    c.end_day(weather="sandstorm")
    assert c.miles == 6
    with refused(c, "comes with the rules"):
        c.forget("weather", "Sandstorm")


def test_what_is_in_use_stays(c, saved):
    c.import_almanac(saved(FILE))
    c.save_route("Way", [{"miles": 9, "weather_table": "Sky"}])
    with refused(c, "Table “Sky” names the weather"):
        c.forget("weather", "Zoë’s wind")
    with refused(c, "The route “Way” rolls its weather on “Sky”"):
        c.define("table", "Sky", rows=[{"roll": 1, "text": "Elves"}])


def test_a_rosters_features_join_the_races_and_the_members_own(c, tmp_path):
    c.add_member("Sela", features="Tiny Hut")
    (path := tmp_path / "party.csv").write_text(
        'Name,Race,Features\nSela,human,Goodberry x2\nTavi,elf,"Darkvision, durable"\n'
    )
    assert "“Darkvision” is not in the almanac" in str(c.import_members(path))
    wanted = [("Tiny Hut", "Goodberry ×2"), ("Elf run", "Durable")]
    assert [member.features for member in c.party.values()] == wanted
    with aw.Campaign.create(None) as other:
        other.import_members(c.export_roster(tmp_path / "out.csv"))
        assert [member.features for member in other.party.values()] == wanted
