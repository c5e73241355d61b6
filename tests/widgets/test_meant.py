"""A widget does what was meant, and shows only what may be seen."""

from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.access.hosting import Hosting
from athas_widgets.campaign import catalog
from athas_widgets.engine.actors import Actor
from tests.formats.samples import play_every_command
from tests.parties import fact, kinds, refused, stacked, walker
from tests.widgets.test_widgets import form_of, send


def test_one_hand_on_show_never_becomes_another(s, closing):
    s.add_member("A")
    s.add_member("B")
    drawer = closing(aw.DeckDrawer(s))
    drawer.do_show(only="#2")
    for command, said in ((s.kill, "is dead"), (s.remove_member, "no longer in the party")):
        command("B")
        assert said in drawer.html and "data-command" not in drawer.html
        assert not any(f'data-key="{card}"' in drawer.html for card in s.party["A"].hand)


def test_another_hero_can_be_chosen_while_a_call_waits_and_takes_no_opposition(s, closing):
    s.add_member("A")
    s.add_member("B")
    s.use_own_deck(True)
    drawer = closing(aw.DeckDrawer(s, opposition=5))
    s.call_action("A", "strength")
    assert 'data-field="hero"' in drawer.html
    drawer.do_choose("B")
    assert drawer.opposition == 0


def test_real_cards_are_asked_for_nature_and_for_that_check_alone(s, closing):
    s.add_member("A", spirit=1)
    s.call_desperation("A")
    camp = closing(aw.Camp(s))
    camp.do_show(real=s.world.actions[0].id)
    assert "Which card?" in camp.html
    s.play("A", "1 swords", own_deck=True, wait=True)
    assert "Draw for Nature" in camp.html
    s.reveal("A", "9 orbs", wait=True)
    assert s.party["A"].current_nature == 9
    s.call_desperation("A")
    assert "Which card?" not in camp.html


def test_madness_is_no_better_than_desperation(s):
    s.add_member("A", spirit=1, nature=2)
    s = stacked(s, "9 orbs, 9 swords", A="1 swords, 1 dragons")
    for card in ("1 swords", "1 dragons"):
        s.call_desperation("A")
        s.play("A", card)
    assert (s.party["A"].mad, s.party["A"].current_nature) == (True, 9)


def test_every_wearer_can_have_a_skill(s, closing):
    for number in range(8):
        s.add_member(f"W{number}", armor="light", armor_on=True)
    assert closing(aw.Camp(s)).html.count("has a fitting skill") == 8


def test_any_link_can_be_revoked_and_undo_brings_none_back(tmp_path, closing, served):
    served(Hosting("local"))
    c = closing(aw.Campaign.demo("5e", tmp_path / "c.athas"))
    links = closing(aw.PlayerLinks(c))
    for member in ("#1", "#2"):
        send(links, "do", "make", member=member, address="http://127.0.0.1/")
    c.edit_member("#1", beast=True)
    c.remove_member("#2")
    assert links.html.count(">Revoke<") == 2
    for member in ("#1", "#2"):
        send(links, "do", "revoke", member=member)
    assert not keys.grants_for(c.path)
    with refused(c, "stays revoked.*Remove member"):
        send(links, "command", "undo")
    assert "Remove member" in send(links, "command", "undo")["say"]


def test_the_form_shows_an_entry_s_values_and_keeps_only_what_was_previewed(c, closing):
    walker(c, max_hp=100)
    walker(c, "B")
    c.split(["B"])
    night, hit = c.end_day(group="Scouts", pace="slow"), c.damage("A", 50)
    c.rejoin("Scouts")
    chronicle = closing(aw.Chronicle(c))
    shown = form_of(chronicle, night)
    assert (shown["group"], shown["pace"], shown["hot"], shown["hours"]) == (
        "Scouts",
        "slow",
        "yes",
        "8",
    )
    send(chronicle, "do", "propose", entry=hit.id, member="A", amount="70")
    with refused(c, "form has changed"):
        send(chronicle, "do", "keep", entry=hit.id, member="A", amount="90")
    send(chronicle, "do", "keep", entry=hit.id, member="A", amount="90")
    assert c.party["A"].hp == 10


def test_the_preview_shows_the_line_that_was_amended(c, closing):
    for number in range(15):
        walker(c, f"W{number}")
    night, chronicle = c.end_day(), closing(aw.Chronicle(c))
    form = form_of(chronicle, night) | {"water": {"#15": "3"}}
    send(chronicle, "do", "propose", entry=night.id, **form)
    assert "W14" in chronicle._proposal.reads[0].text


def test_every_entry_s_form_is_unchanged_until_it_is_touched(closing):
    for rules in ("5e", "saga"):
        play_every_command(c := closing(aw.Campaign.demo(rules, seed=7)))
        chronicle = closing(aw.Chronicle(c))
        for entry in c.journal:
            form = form_of(chronicle, entry)
            assert not chronicle._correction(entry.id, **form).arguments
            assert not [v for v in form.values() if isinstance(v, str) and v.startswith("#")]


def test_lines_that_were_cut_short_open_and_never_hide_the_brink(c, closing):
    for number in range(7):
        c.add_member(f"W{number}", exhaustion=number // 2)
    c.end_day()
    camp = closing(aw.Camp(c))
    assert "exhaustion 5" in camp.html and "W5 had under" not in camp.html
    camp.do_show(more="night 2")
    assert "W5 had under" in camp.html


def test_a_player_at_disadvantage_is_told_which_dice(c):
    walker(c, exhaustion=1)
    c.set_conditions(abundance="limited")

    def forage(*rolls):
        tried = {"member": "A", "supply": "food", "rolls": list(rolls)}
        return c.repo.submit("forage", tried, Actor("player", "#1"))

    with refused(c, "both d20s, and then the d4"):
        forage(19, 4)
    assert [roll.face for roll in fact(forage(19, 18, 4), "foraged").rolls] == [19, 18, 4]


def test_dice_typed_for_someone_not_set_to_forage_make_a_try(c):
    walker(c, forages=[])
    assert kinds(c.forage_all("limited", food_rolls={"A": [19, 2]})) == ["foraged"]


def test_small_refusals_name_the_cause(c):
    walker(c)
    with refused(c, "A is unhurt"):
        c.short_rest({"A": 1})
    with refused(c, "^Strength cannot be empty.$"):
        c.edit_member("A", strength=None)
    with refused(c, "must have 4, 6, .* sides, not 7"):
        c.set_house_rules(yield_die=7)
    c.set_house_rules(yield_die="d6")
    assert c.world.house.yield_die == 6


def test_one_group_rests_in_town_while_another_walks(c):
    walker(c)
    walker(c, "B")
    c.split(["B"])
    c.pass_days(2, town=True, group="Party")
    assert [(g.miles, g.conditions.pace) for g in c.world.groups] == [(0, "normal"), (48, "normal")]
    assert (c.party["A"].water, c.party["B"].water) == (20, 16)


def test_a_request_sent_again_makes_no_second_campaign(closing, served, home):
    served(Hosting("hosted"))
    for _ in range(2):
        start = closing(aw.StartPage(aw.Table()))
        start.table.connect("", "")
        assert "#key=" in send(start, "do", "create", id="the same", rules="5e")["go"]
    assert len(list(catalog.listings())) == 1


def test_a_demo_s_party_is_never_the_one_last_played(closing, served):
    served(Hosting("demo"))
    (table := aw.Table("5e")).connect("", "")
    assert closing(table.campaign).day == 4
    assert not list(catalog.listings())


def test_a_widget_that_cannot_be_drawn_says_so(c, closing, monkeypatch, caplog):
    banner = closing(aw.Banner(c))
    monkeypatch.setattr(banner, "view_model", lambda _: 1 / 0)
    c.note("Saved all the same.")
    assert "could not be drawn" in banner.html and "Day 1" not in banner.html
    caplog.clear()


def test_an_open_entry_stays_on_show_as_others_arrive(c, closing):
    note, chronicle = c.note("Mistyped"), closing(aw.Chronicle(c))
    chronicle.do_show(entry=note.id)
    for _ in range(9):
        c.note("Later")
    assert "Amend this entry" in chronicle.html


def test_a_hint_is_what_clearing_its_box_gives(c, closing):
    own = {"survival": 9, "con_save": 9, "body_lb": 9, "water_need": 9, "food_need": 9}
    c.add_member("A", **own)
    sheet, alone = closing(aw.PartySheet(c)), closing(aw.ForageRoller())
    alone.campaign.edit_member(alone.campaign.world.members[0].name, survival=9)
    sheet.do_show(open=c.party["A"].id, tab="sheet")

    def hints():
        pages = (BeautifulSoup(widget.html, "html.parser") for widget in (sheet, alone))
        boxes = (box for page in pages for box in page.select("input[data-field][placeholder]"))
        return [box["placeholder"] for box in boxes if box["data-field"] in own]

    before = hints()
    c.edit_member("A", **dict.fromkeys(own))
    alone.campaign.edit_member(alone.campaign.world.members[0].name, survival=None)
    assert (len(before), before) == (6, hints())
