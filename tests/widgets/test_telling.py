"""Which lines of the chronicle a widget shows, and that they stay true."""

import json

from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for
from athas_widgets.engine.amendment import Correction
from athas_widgets.engine.prose import lines
from tests.parties import walker
from tests.widgets.test_widgets import send


def texts(widget, selector):
    return [part.get_text() for part in BeautifulSoup(widget.html, "html.parser").select(selector)]


def click(widget, selector):
    button = BeautifulSoup(widget.html, "html.parser").select_one(selector)
    send(widget, "do", button["data-do"], **json.loads(button["data-args"]))


def searching(chronicle, words):
    chronicle.do_show(tool="find")
    send(chronicle, "do", "search", words=words)
    return chronicle


def test_what_is_found_follows_undo_redo_amendments_and_new_entries(c, closing):
    first = c.note("A zebra.")
    chronicle = searching(closing(aw.Chronicle(c)), "zebra")
    for change, found in (
        (lambda: c.note("More zebras."), ["More zebras.", "A zebra."]),
        (c.undo, ["A zebra."]),
        (lambda: c.note("A kank."), ["A zebra."]),
        (lambda: c.amend(first, text="An erdlu."), []),
        (c.undo, ["A zebra."]),
    ):
        change()
        assert texts(chronicle, ".found button + bdi") == found


def test_a_note_that_is_added_while_an_earlier_day_is_read_is_shown(c, closing):
    walker(c)
    c.end_day()
    chronicle = closing(aw.Chronicle(c))
    send(chronicle, "do", "go_to", day="1")
    send(chronicle, "command", "note", text="A zebra.")
    assert "A zebra." in texts(chronicle, ".entry")[0]


def test_words_are_found_as_they_are_shown(c, s):
    walker(c, water=31.9)
    assert [c.end_day()] == c.find_entries("ends with nearly 30")
    drawn = s.draw()
    assert s.find_entries(drawn.facts[-1].cards[0]) == [drawn]


def test_a_line_that_is_found_among_many_days_is_opened(c, closing):
    walker(c)
    c.pass_days(90, town=True)
    chronicle = searching(closing(aw.Chronicle(c)), "day 77 ends")
    click(chronicle, ".found button")
    assert any(line.startswith("Day 77 ends") for line in texts(chronicle, ".entry bdi"))


def test_harm_and_the_reason_for_stopping_are_shown_before_the_rest(c, closing):
    for n in range(12):
        walker(c, f"W{n}", wisdom=30)
    c.set_conditions(abundance="abundant")
    c.set_conditions(member="W11", water_ration="none")
    camp, chronicle = closing(aw.Camp(c)), closing(aw.Chronicle(c))
    c.pass_days(7)
    for shown in (texts(camp, ".news bdi"), texts(chronicle, ".entry bdi")):
        assert "Stopped early" in shown[0]
        assert any("W11 had under half" in line for line in shown)
    assert "W0 looks for" not in chronicle.html


def sheet_of(c, actor, closing):
    table = aw.Table.of(c)
    table.actor = actor
    return closing(aw.PlayerSheet(table))


def test_an_open_ruling_stays_with_its_line(c, closing):
    walker(c)
    c.set_conditions(abundance="limited")
    sheet = sheet_of(c, Actor("player", c.world.members[0].id), closing)
    c.forage("A", "water")
    click(sheet, ".line .rule")
    c.forage("A", "food")
    (line,) = texts(sheet, ".line:has(.ruling) bdi")
    assert "looks for water" in line


def test_a_public_note_stays_on_the_table_screen_through_other_entries(c, closing):
    walker(c)
    screen = sheet_of(c, Actor("screen"), closing)
    c.note("Drums in the hills.", public=True)
    for n in range(20):
        c.note(f"Secret {n}")
    assert texts(screen, ".note") == ["Drums in the hills."] and "Secret" not in screen.html


def test_water_on_a_route_is_named_unless_it_is_hidden(c):
    walker(c)
    c.start_route(start="Tyr", to="Urik")
    c.pass_days(3)
    assert c.find_entries("reaches water at Silver Spring")
    c.undo()
    c.edit_place("Silver Spring", hidden=True)
    seen = lines(facts_for(c.pass_days(3).facts, Actor("screen")), c.repo.rules)
    told = " ".join(line.text for line in seen)
    assert "Party reaches an oasis." in told and "Silver" not in told


def test_a_meal_says_which_need_the_weather_changed_and_what_was_drawn_on(c):
    walker(c)
    c.add_source("Cask", water=1)
    told = str(c.end_day(weather="Scorching"))
    assert "(water ×3, Scorching)" in told and "what Cask gives, before any from the packs." in told


def test_an_amendment_is_told_briefly_and_with_who_lives_first(c):
    for n in range(6):
        walker(c, f"W{n}")
    c.edit_member("W5", exhaustion=5)
    told = str(c.amend(c.end_day(water_ration="none"), water_ration="full"))
    assert "correcting the water ration. W5: alive: no → yes; " in told
    assert told.endswith("; and more.") and len(told) < 250


def test_a_find_opens_its_entry_even_if_that_has_one_line(c, closing):
    walker(c, "Tamm")
    chronicle = searching(closing(aw.Chronicle(c)), "Tamm joins")
    click(chronicle, ".found button")
    assert texts(chronicle, '[aria-label="Amend this entry"]')


def test_a_preview_tells_only_what_differs_and_how_later_lines_would_read(c):
    walker(c, coins=100)
    hired = c.add_member("2 guards", wage=1, water=9, food=9)
    c.end_day()
    c.pay_wages()
    correction = Correction(hired.id, {"wage": 2})
    replayed = c.repo.preview_amendment(correction)
    assert "A: purse: 98 cp → 96 cp" in map(str, replayed.changes)
    assert not any("canteen" in str(change) for change in replayed.changes)
    assert list(map(str, replayed.rewordings)) == [
        "Day 2: Party pays 2 cp for wages. → Party pays 4 cp for wages."
    ]
