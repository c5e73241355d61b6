"""A merchant's caravan at the table: crews, prep, coming back, and the printed recap."""

import os
import time

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import athas_widgets as aw
from tests import caravan
from tests.browser.pages import (
    choose,
    end_day,
    faults,
    fill,
    form,
    make_link,
    on_day,
    open_tab,
    panel,
    press,
    row,
    say,
    told,
    unfold,
)

TELEVISION = {"width": 1920, "height": 1080}


def in_view(page, *names):
    for name in names:
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)


def test_a_crew_is_one_form_and_one_row_and_prep_comes_back(dashboard, demo, page, new_page, snap):
    c = demo()
    page.goto(dashboard(c))
    party, camp = panel(page, "Party"), panel(page, "Camp")
    unfold(party, "Add member")
    joining = form(party, "Add a member")
    joining.get_by_label("Race or beast").select_option("elf")
    for name in ("12 drovers", "22 guards"):
        fill(joining, name=name, wage=0.5, water=4, food=4)
        press(joining, "Add")
        expect(joining.get_by_label("Name")).to_have_value("")
    press(party, "Add member")
    expect(row(page, "Drovers")).to_contain_text("12 elves, hired")
    expect(row(page, "Guards")).to_contain_text("22 humans, hired")
    in_view(page, "Forage for all", "End day")
    snap(page, "caravan-40")

    unfold(party, "Guards")
    crew = party.get_by_role("group", name="For the Guards")
    crew.get_by_label("How many").select_option("3")
    expect(crew.get_by_role("button", name="Kill 3")).to_be_visible()
    fill(crew, amount=5)
    press(crew, "Damage")
    expect(row(page, "Guards")).to_contain_text("19 of 22 well")
    snap(page, "caravan-crew")
    press(crew, "Kill 3")
    told(page, "Three of the guards die.")
    expect(row(page, "The dead")).to_contain_text("Guards ×3")
    press(party, "Guards")

    prep = form(open_tab(page, "Map"), "Prepare a note")
    prep.get_by_label("What happens").fill("Scree above the <b>pass</b>.")
    prep.get_by_label("With").select_option("hazard:Rock slide")
    choose(prep, "It comes up", "So many miles on")
    prep.get_by_label("Miles", exact=True).fill("3")
    prep.get_by_role("button", name="Prepare").dblclick()
    expect(panel(page, "Prep").get_by_text("Scree above")).to_have_count(1)
    snap(page, "caravan-prep", full_page=True)
    open_tab(page, "Play")
    expect(camp.get_by_role("list", name="Coming")).to_have_text(
        "In 3 miles: Scree above the <b>pass</b>."
    )
    press(camp, "March 3 miles")
    note = camp.get_by_role("group", name="A prepared note")
    press(note, "Play Rock slide")
    press(camp, "Make the saves")
    expect(camp.get_by_role("group", name="Just now")).to_contain_text("of the guards")
    snap(page, "caravan-due", full_page=True)
    press(note, "Done")

    unfold(camp, "Road")
    choose(camp, "Show", "Hazard")
    camp.get_by_role("combobox", name="Hazard").select_option("Split skins")
    press(camp, "Tick nobody")
    expect(camp.get_by_role("checkbox", name="Guards")).not_to_be_checked()
    camp.get_by_label("How many Guards meet it").fill("3")
    snap(page, "caravan-hazard")
    press(camp, "Make the saves")
    told(page, "Split skins, for three of the guards")
    press(camp, "Road")
    press(page, "Forage for all")
    say(camp, "Rations", "half full")
    snap(page, "caravan-dusk", full_page=True)
    end_day(page, 5)
    c.add_supplies("party", coins=20)
    press(party, "Pay 15.5 cp")
    told(page, "pays 15.5 cp for wages")

    (television := new_page(TELEVISION, "dark")).goto(make_link(page, "Table screen"))
    expect(television.get_by_role("list", name="Who is in trouble")).to_contain_text("Guards:")
    assert "Scree above" not in television.content()
    snap(television, "caravan-television")
    assert not faults(page)
    snap(page, "caravan-phone", full_page=True)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_after_weeks_away_it_says_where_they_were_and_prints_on_one_page(
    rules, dashboard, page, new_page, tmp_path, snap
):
    with caravan.play(caravan.outfitted(rules, path := tmp_path / "spice.athas")) as c:
        c.note("Nessa still owes the templar.")
        c.prepare("The buyer has gone to ground.", day=22)
        recap = c.export_recap(tmp_path / "recap.html").read_text("utf-8")
        address = dashboard(c)
    (paper := new_page({"width": 794, "height": 1123})).set_content(recap)
    for size in ("A4", "Letter"):
        paper.pdf(path=tmp_path / "recap.pdf", format=size)
        assert len(PdfReader(tmp_path / "recap.pdf").pages) == 1
    paper.emulate_media(media="print")
    snap(paper, f"caravan-recap-{rules}")

    os.utime(path, (then := time.time() - 21 * 86_400, then))
    page.goto(address)
    summary = page.get_by_role("group", name="Where were we?")
    for words in ("Two of the guards die", "Nessa still owes", "Tomorrow: The buyer"):
        expect(summary).to_contain_text(words)
    snap(page, f"caravan-back-{rules}")
    press(summary, "Play on")
    page.reload()
    on_day(page, 21)
    expect(summary).to_have_count(0)
    snap(page, f"caravan-{rules}")

    open_tab(page, "Map")
    press(side := panel(page, "Map"), "Urik")
    press(side, "Prepare a note for Urik")
    side.get_by_label("What happens").fill("Hamanu’s levy.")
    press(side, "Prepare")
    expect(side.locator(".her-note")).to_have_text("Hamanu’s levy.")
    with aw.Campaign.open(path) as c:
        assert c.prepared[-1].at == "urik"
