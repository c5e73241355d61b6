import csv
import re

import pytest
from markdown_it import MarkdownIt

import athas_widgets as aw
from athas_widgets.engine.sheets import sheet_lines
from athas_widgets.files.exports import EXPORTS

both_rules = pytest.mark.parametrize("rules", ["5e", "saga"])


def sheets(campaign):
    world, rules = campaign.world, campaign.repo.rules
    return [
        (sheet_lines(world, m.id, rules), m.pack.water, m.pack.food, m.pack.gallons)
        + ((m.pack.weight,) if rules.name == "5e" else ())
        for m in world.members
    ]


@both_rules
def test_the_roster_imports_again_as_the_same_party(rules, tmp_path, closing):
    played = closing(aw.Campaign.demo(rules, seed=7))
    played.add_member("Total", race="-", off_screen=True, water=0.5)
    fresh = closing(aw.Campaign.create(None, rules))
    fresh.import_members(roster := played.export_roster(tmp_path / "party.csv"))
    assert sheets(fresh) == sheets(played)
    before = played.world
    played.import_members(roster)
    assert played.world == before


@both_rules
def test_the_template_imports(rules, tmp_path, closing):
    campaign = closing(aw.Campaign.create(None, rules))
    told = str(campaign.import_members(campaign.export_template(tmp_path / "template.csv")))
    assert (list(campaign.party), campaign.water) == (["Varo", "Pack kank"], 16)
    assert "not read" not in told


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", "'=1", 'a;=1+1,"b"'])
def test_a_name_stays_text_in_a_spreadsheet_and_comes_back(c, imported, tmp_path, name):
    c.add_member(name, race=name)
    roster = c.export_roster(tmp_path / "party.csv")
    for delimiter in ",;":
        rows = csv.reader(roster.read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert imported(roster.read_bytes()).party[name].race == name


def test_the_chronicle_has_the_days_in_order_without_what_was_undone(c, tmp_path):
    c.add_member("Korgan", water=4)
    c.end_day()
    c.note("A mistake")
    c.undo()
    c.note("Dust on the horizon.\n\nIt came closer.")
    text = c.export_chronicle(tmp_path / "log.md").read_text("utf-8")
    assert re.findall("(?m)^#.*", text) == ["# Campaign", "## Day 1", "## Day 2"]
    assert "- Korgan joins the party" in text
    date = "2 Scorch, Year of Priest's Defiance. Ral is waning gibbous; Guthay is waning gibbous."
    assert text.endswith(
        f"## Day 2\n\n{date}\n\n> Dust on the horizon.  \n>\n> It came closer.  \n"
    )


@pytest.mark.parametrize(
    "typed",
    ["<img src=x>", "[a](b)", "**x** _y_ `z`", "# x", "1. x", "- x", "---", "&amp;", "a|b ~~c~~\\"],
)
def test_what_users_typed_stays_text_in_the_chronicle(c, tmp_path, typed):
    c.rename(typed)
    c.add_member(typed)
    c.note(f"first\n{typed}\n      {typed}")
    text = c.export_chronicle(tmp_path / "log.md").read_text("utf-8")
    tokens = MarkdownIt().enable(["strikethrough", "table"]).parse(text)
    assert [t.tag for t in tokens if t.nesting == 1 and t.tag not in ("p", "li")] == [
        *("h1", "h2", "ul", "blockquote")
    ]
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "hardbreak"}
    assert sum(typed in child.content for child in inline) == 5


@both_rules
def test_the_party_sheet_shows_the_living_and_escapes_them(rules, tmp_path, closing):
    campaign = closing(aw.Campaign.demo(rules, seed=7))
    campaign.add_member("<script>x</script>")
    campaign.kill("Ilyra")
    page = campaign.export_party_sheet(tmp_path / "party.html").read_text("utf-8")
    assert "Tchak" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<bdi>Ilyra</bdi>" not in page


def test_an_export_overwrites_nothing_and_explains_a_bad_place(c, tmp_path):
    (kept := tmp_path / "kept.csv").write_text("mine")
    with pytest.raises(aw.AthasError, match="already exists"):
        c.export_roster(kept)
    assert kept.read_text() == "mine"
    with pytest.raises(aw.AthasError, match="cannot be made"):
        c.export_campaign(tmp_path / "no folder" / "copy.athas")


def test_a_download_s_name_is_safe():
    assert EXPORTS["roster"].file_name('../Tyr: "Free"\r\n') == "tyr-free-roster.csv"
    assert EXPORTS["campaign"].file_name("???") == "campaign.athas"


def test_the_party_sheet_is_the_gms_and_has_one_row_for_a_crew_that_is_alike(c, tmp_path):
    c.add_member("A", water=3)
    c.add_container("A", "canteen")
    c.add_supplies("A", water=1, private=True)
    c.add_member("12 guards")
    c.add_supplies("Guard 5", food=3)
    c.damage("Guard 3", 2)
    page = " ".join(c.export_party_sheet(tmp_path / "party.html").read_text("utf-8").split())
    assert "For the GM only" in page and "4 gal of water</b> (1 hoarded)" in page
    assert "Guards ×11" in page and "Guard 3" in page and "Guard 5" not in page
