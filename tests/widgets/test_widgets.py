"""The widgets as Python callers and ipywidgets see them."""

import json
import re
from fractions import Fraction
from html import unescape

import ipywidgets
import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.access.hosting import Hosting
from athas_widgets.access.keys import Grant
from athas_widgets.engine.actors import Actor, facts_for, view
from athas_widgets.engine.speech import percent
from athas_widgets.rules.amounts import read_number
from athas_widgets.widgets.core.templating import exact, tenths
from tests.browser.servers import until
from tests.parties import walker

MARKUP = "<b>'\"&{{x}}"


def send(widget, kind, name, /, id="1", **arguments):
    return widget.answer({"id": id, "kind": kind, "name": name, "args": arguments})


def form_of(chronicle, entry):
    """What the form that amends an entry would send, untouched."""
    form_fields = chronicle._form(next(e for e in chronicle.repo.story() if e.id == entry.id))
    return {blank.name: blank.shown for blank in form_fields if blank.shown}


def test_traits_are_keywords_and_link_both_ways(c, closing):
    walker(c)
    camp = closing(aw.Camp(c, hot=False, pace="slow"))
    box = closing(ipywidgets.Checkbox())
    ipywidgets.link((camp, "hot"), (box, "value"))
    assert box.value is False
    box.value = True
    c.end_day()
    assert (c.water, c.miles) == (18, 18)
    c.set_conditions(hot=False, food_ration="half")
    assert (box.value, camp.rations, camp.water_ration, camp.travel) == (False, None, "full", "day")


def test_making_widgets_issues_no_command(c, closing):
    walker(c)
    c.undo()
    for kind in (aw.Camp, aw.ForageRoller, aw.PartySheet, aw.Chronicle):
        closing(kind(c))
    closing(aw.Camp(c, hot=True))
    c.redo()
    assert list(c.party) == ["A"]


def test_a_bad_trait_is_refused_and_put_back(c, closing):
    roller = closing(aw.ForageRoller(c, abundance="limited"))
    with pytest.raises(aw.AthasError, match="one of none, very little"):
        roller.abundance = "lush"
    assert roller.abundance == "limited"
    with pytest.raises(aw.AthasError, match="takes no “heat”"):
        aw.Camp(c, heat=True)
    with pytest.raises(aw.AthasError, match='rules="saga"'):
        aw.DeckDrawer(c)


def test_values_follow_python_calls(c, closing):
    walker(c, food=0)
    widgets = [closing(k(c)) for k in (aw.PartySheet, aw.ForageRoller, aw.Camp, aw.Chronicle)]
    changed = []
    for widget in widgets:
        widget.observe(lambda change: changed.append(change.owner), "value")
    sheet, roller, camp, chronicle = widgets
    c.forage("A", "food", "limited", rolls=[20, 3])
    assert (sheet.value["A"].food, roller.value[0]["found"]) == (3, 3)
    c.end_day()
    assert (camp.value, chronicle.value.command, roller.value) == (2, "end_day", [])
    assert set(changed) == set(widgets)


def test_widgets_follow_another_process_until_closed(tmp_path, closing):
    first = closing(aw.Campaign.demo("5e", tmp_path / "c.athas"))
    camp, witness = aw.Camp(first), closing(aw.Camp(first))
    second = closing(aw.Campaign.open(first.path))
    second.end_day()
    until(lambda: camp.value == 5)
    camp.close()
    second.end_day()
    until(lambda: witness.value == 6)
    assert camp.value == 5


def test_a_plain_fate_deck(closing):
    deck = closing(aw.DeckDrawer())
    closing(deck.table.campaign)
    send(deck, "command", "draw")
    assert len(deck.value) == 1
    assert "Pile 81" in deck.html


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_names_and_notes_stay_text(rules, closing):
    campaign = closing(aw.Campaign.create(None, rules, name=MARKUP))
    campaign.add_member(MARKUP, race=MARKUP, water=1)
    campaign.add_gear(MARKUP, MARKUP, 1)
    campaign.add_source(MARKUP, water=1)
    note = campaign.note(MARKUP)
    own = aw.ForageRoller if rules == "5e" else aw.DeckDrawer
    if rules == "5e":
        campaign.set_conditions(abundance="limited")
    for kind in (aw.Banner, aw.PartySheet, aw.Camp, aw.Chronicle, aw.PlayerSheet, own):
        widget = closing(kind(campaign))
        for tab in ("health", "goods", "sheet", "travel"):
            widget.do_show(open="#1", tab=tab, each="yes", entry=note.id, tool="caravan")
            assert MARKUP in unescape(widget.html)
            assert "<b>'" not in widget.html and "<b>&#39;" not in widget.html
            for packed in re.findall(r"data-args='([^']*)'", widget.html):
                assert isinstance(json.loads(unescape(packed)), dict)


def test_the_preview_follows_a_draft_and_names_what_is_wrong_with_it(c, closing):
    walker(c, water=3)
    camp = closing(aw.Camp(c))
    send(camp, "do", "draft", draft={"water": {"#1": "1"}, "bonus": {"#1": "4"}})
    assert "50% exhaustion 0 → 1" in camp.html
    send(camp, "do", "draft", draft={"water": {"#1": "4"}})
    assert "there is only 3 gal" in camp.html
    c.end_day()
    assert "there is only" not in camp.html


def test_an_amendment_is_not_kept_once_the_campaign_has_moved_on(c, closing):
    walker(c)
    wound = c.damage("A", 3)
    chronicle = closing(aw.Chronicle(c))
    send(chronicle, "do", "propose", entry=wound.id, member="A", amount="5")
    c.end_day()
    with pytest.raises(aw.AthasError, match="moved on"):
        send(chronicle, "do", "keep")
    assert c.party["A"].hp == 5


def test_a_players_view_holds_no_secret(closing):
    s = closing(aw.Campaign.demo("saga", seed=99))
    s.call_action("Sefa", "reason", 20, opposition=3)
    s.add_supplies("Brannoc", water=1, private=True)
    seen = view(s.world, Actor("player", s.party["Sefa"].id), s.repo.rules)
    assert [hero.name for hero in seen.members if hero.hand] == ["Sefa"]
    assert (seen.pile, seen.chance.seed, seen.actions[0].target) == ((), 0, 0)
    assert seen.stock("water") == s.water - 1


def test_a_player_cannot_set_a_trait_or_reach_the_start_page(tmp_path, closing, served):
    served(Hosting("local"))
    c = closing(aw.Campaign.demo("5e", tmp_path / "c.athas"))
    table = aw.Table()
    camp, start = closing(aw.Camp(table)), closing(aw.StartPage(table))
    table.connect(keys.issue(Grant("player", c.path, "#1")), "")
    closing(table.campaign)
    with pytest.raises(aw.AthasError, match="Only the GM"):
        camp.set_state({"hot": False})
    with pytest.raises(aw.AthasError, match="not part of this link"):
        send(start, "do", "demo", rules="5e")
    assert c.world.groups[0].conditions.hot


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(81, 400), "20.25%"),
        (Fraction(1, 3), "33.3%"),
        (1, "100%"),
        (0, "0%"),
        (0.9999, ">99.9%"),
    ],
)
def test_chances_as_shown(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("amount", [Fraction(74, 7), Fraction(1, 3), Fraction(3, 40), 100, 0])
def test_an_amount_in_a_field_reads_back_exactly(amount):
    assert read_number(exact(amount)) == amount


def test_a_hoard_and_a_forage_dc_stay_hidden(c, closing):
    walker(c, water=9)
    c.mark_supplies("A", private=True)
    c.lose("A", water=3)
    assert "loses" not in closing(aw.PlayerSheet(c)).html
    told = facts_for(c.end_day().facts, Actor("screen"))
    assert not any("stock" in fact.data for fact in told)
    c.set_conditions(abundance="limited")
    for d20 in (1, 20):
        with pytest.raises(aw.AthasError, match="then the d4"):
            tried = {"member": "A", "supply": "food", "rolls": [d20, 9]}
            c.repo.submit("forage", tried, Actor("player", "#1"))


def test_a_visitor_makes_one_campaign_a_page_and_deletes_none(closing, served, home):
    served(Hosting("hosted"))
    start = closing(aw.StartPage(aw.Table()))
    start.table.connect(keys.issue(Grant("owner")), "")
    assert "#key=" in send(start, "do", "create", rules="saga")["go"]
    (made,) = (home / "campaigns").iterdir()
    with pytest.raises(aw.AthasError, match="Reload it"):
        send(start, "do", "demo", rules="5e")
    with pytest.raises(aw.AthasError, match="Only the owner"):
        send(start, "do", "delete", campaign=made.stem)


def test_a_reply_carries_what_was_redrawn_only_for_the_widgets_named(c, closing, monkeypatch):
    walker(c)
    camp, banner, sheet = (closing(kind(c)) for kind in (aw.Camp, aw.Banner, aw.PartySheet))
    sent = []
    for widget in (camp, banner, sheet):
        monkeypatch.setattr(widget, "_send", lambda message, buffers=None: sent.append(message))
    click = {"id": "1", "kind": "command", "name": "end_day", "widgets": f"{camp._id} {banner._id}"}
    camp._receive(camp, click, [])
    update, reply = sent
    assert update["state"] == {"html": sheet.html}
    assert reply["content"]["pages"] == {camp._id: camp.html, banner._id: banner.html}
    assert "Day 2" in banner.html


def test_a_long_entry_is_cut_short_but_keeps_its_deaths(c, closing):
    # Six who roll, and six who are not alike, so that none are told together.
    for number in range(12):
        c.add_member(f"W{number}", exhaustion=(0, 0, 0, 1, 2, 5)[number // 2], water=1)
    c.end_day(water={f"W{number}": int(number < 6) for number in range(12)})
    for kind in (aw.Chronicle, aw.Camp):
        html = closing(kind(c)).html
        assert "W10 dies" in html and "more lines" in html and "Day 1 ends" not in html


def test_what_undo_gave_back_stays_cleared_once_it_is_cleared(c, closing):
    walker(c)
    camp = closing(aw.Camp(c))
    camp.do_show(each="yes")
    c.end_day(water={"A": "0"}, bonus={"A": 3})
    c.undo()
    assert 'name="water.#1" value="0"' in camp.html
    send(camp, "do", "draft", draft={"bonus": {"#1": "3"}})
    assert 'name="water.#1" value' not in camp.html and 'name="bonus.#1" value="3"' in camp.html


def test_an_amendment_keeps_tables_and_whoever_has_left(c, closing):
    walker(c)
    walker(c, "B")
    house = c.set_house_rules(water_needs={"small": "3/4"}, poison_percent=30)
    night = c.end_day(water={"B": 1}, advantage=["B"])
    c.remove_member("B")
    chronicle = closing(aw.Chronicle(c))
    with pytest.raises(aw.AthasError, match="Change a value first"):
        send(chronicle, "do", "propose", entry=night.id, **form_of(chronicle, night))
    chronicle.do_show(entry=house.id)
    assert 'name="water_needs.small" value="3/4"' in chronicle.html
    typed = form_of(chronicle, house) | {"poison_percent": "40"}
    send(chronicle, "do", "propose", entry=house.id, **typed)
    send(chronicle, "do", "keep")
    assert (c.world.house.poison_percent, c.world.house.water_needs["small"]) == (40, 0.75)


def test_a_long_entry_opens_a_part_at_a_time_and_loses_no_line(c, closing):
    for name in "ABC":
        c.add_member(name)
    year = c.pass_days(365, town=True)
    chronicle = closing(aw.Chronicle(c))
    chronicle.do_show(entry=year.id)
    titles = re.findall(r"<option[^>]*>(\d+ of \d+: days? [\d–]+)<", chronicle.html)
    assert titles[0].startswith(f"1 of {len(titles)}: days 1–") and titles[-1].endswith("365")
    seen = []
    for part in range(1, len(titles) + 1):
        chronicle.do_show(part=part)
        assert len(chronicle.html) < 50_000
        entry = BeautifulSoup(chronicle.html, "html.parser").select_one(f'[data-key="{year.id}"]')
        seen += [line.text for line in entry.select(".line > bdi")]
    assert seen == repr(year).splitlines()
    chronicle.do_show(part="nonsense")
    assert f" selected>{titles[0]}<" in chronicle.html


def test_a_short_exact_figure_is_not_rounded():
    amounts = ("35/4", "3/4", "10.14", "1/7", "2.96")
    assert [tenths(Fraction(x)) for x in amounts] == ["8¾", "¾", "10.1", "1/7", "3"]
