"""What the GM is offered in Party, Market and Camp, and what a press then does."""

import json
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from tests.parties import refused, walker
from tests.widgets.test_widgets import form_of, send


def page_of(widget):
    return BeautifulSoup(widget.html, "html.parser")


def words(part):
    return " ".join(part.get_text().split())


def press(widget, name, **typed):
    buttons = page_of(widget).select("button")
    button = next(b for b in buttons if b.get("aria-label", words(b)) == name)
    kind = "do" if button.has_attr("data-do") else "command"
    form = button.find_parent("form")
    boxes = form.select('[type="text"][name][value]') if form else ()
    given = (
        {box["name"]: box["value"] for box in boxes}
        | typed
        | json.loads(button.get("data-args", "{}"))
    )
    return send(widget, kind, button[f"data-{kind}"], id=uuid4().hex, **given)


@pytest.fixture
def pair(c):
    walker(c, "A")
    walker(c, "B")
    c.place_group("Tyr")
    return c


@pytest.fixture
def market(pair, closing):
    pair.add_supplies("party", coins=1000)
    market = closing(aw.Market(pair))
    market.do_show(shelf="Beasts and wagons")
    return market


def test_groups_hand_things_over_only_while_they_stand_together(pair, closing):
    pair.start_route(to="Urik")
    pair.march(hours=2)
    pair.split(["B"])
    sheet = closing(aw.PartySheet(pair))
    sheet.do_show(open="#1", tab="goods", line="#1 food give")
    assert words(page_of(sheet).select_one('[name=taker] [label="Scouts"]')) == "B"
    press(sheet, "Hand over", taker="#2", food="5")
    assert pair.party["B"].food == 35
    # What the other group has no room for stays with the giver.
    pair.lose("B", water=2)
    pair.hand_over("A", "B", water=5, share=True)
    assert [member.water for member in pair.party.values()] == [18, 20]
    with refused(pair, "not together"):
        pair.ride("A", "B")
    pair.march(hours=1, group="Scouts")
    assert ">Give<" not in sheet.html
    with refused(pair, "not together"):
        pair.hand_over("A", "B", food=1)


def test_a_lost_group_is_not_where_it_left_its_way(pair):
    pair.split(["B"])
    pair.start_route(heading="north", group="Scouts")
    pair.set_conditions(lost=True, group="Scouts")
    pair.march(hours=2, group="Scouts")
    with refused(pair, "not together"):
        pair.hand_over("A", "B", food=1)


def test_the_party_is_offered_what_a_sale_then_fetches(pair, market):
    pair.edit_place("Tyr", prices=2)
    pair.add_gear("A", "Longbow", 2)
    pair.add_gear("B", "Longbow", 2)
    pair.add_gear("B", "Idol", 1)
    pair.buy("party", "inix")
    offers = [words(line) for line in page_of(market).select('[data-key^="sell "] p')]
    assert {"Longbow ×2 100 cp each", "Idol no list price", "Inix 200 cp"} <= set(offers)
    before = pair.coins
    press(market, "Sell Longbow", count="2")
    press(market, "Sell Inix")
    assert pair.coins == before + 400


@pytest.mark.parametrize("wares", [("Inix", "Wagon"), ("Wagon", "Inix")])
def test_a_free_beast_is_hitched_as_part_of_the_purchase(pair, market, wares):
    press(market, f"Buy {wares[0]}")
    before = pair.world
    press(market, f"Buy {wares[1]}")
    assert "cp. Inix is hitched to Wagon." in words(page_of(market).select_one(".notice"))
    pair.undo()
    assert pair.world == before


def test_no_mount_or_pet_is_hitched_and_nor_is_a_beast_that_was_unhitched(pair, market):
    pair.add_member("Pet", beast=True, strength=2, size="tiny")
    pair.buy("party", "inix")
    pair.ride("A", "Inix")
    press(market, "Buy Wagon")
    pair.ride("A", None)
    market.do_show(shelf="Supplies")
    press(market, "Buy Barrel")
    assert not any(member.hauls for member in pair.world.members)


def test_the_main_button_marches_the_group_that_reaches_its_stop_first(pair, closing):
    pair.start_route(to="Urik")
    pair.split(["B"])
    pair.set_conditions(pace="fast", group="Scouts")
    for group in ("Party", "Scouts"):
        pair.prepare("A well.", in_miles=12, group=group)
    camp = closing(aw.Camp(pair))
    press(camp, "March Scouts 12 miles")
    press(camp, "March Party 12 miles")


def test_the_hired_say_when_they_have_no_wage_and_wages_are_no_one_groups(pair, closing):
    pair.add_member("3 guards", hired=True)
    pair.add_member("Guide", hired=True)
    pair.add_member("2 drovers", wage=1)
    sheet = closing(aw.PartySheet(pair))
    rows = {words(each) for each in page_of(sheet).select("th small")}
    assert {"3 humans, hired, no wage", "human, hired, no wage", "2 humans, hired"} <= rows
    pair.split(["B"])
    pair.end_day()
    assert words(page_of(sheet).select_one('[data-key="wages"] h3')) == "All groups"


def test_a_far_pile_has_a_row_only_under_caravan(pair, closing):
    pair.leave_pile("A", food=1)
    pair.start_route(to="Urik")
    sheet = closing(aw.PartySheet(pair))
    pair.end_day()
    assert "Cache" in sheet.html
    pair.end_day()
    assert "Cache" not in sheet.html
    press(sheet, "Caravan")
    press(sheet, "Pick up")
    assert not pair.world.stores


@pytest.mark.parametrize("rules", ["c", "s"])
def test_camp_says_that_a_player_chose_a_short_ration(rules, request, closing):
    c = request.getfixturevalue(rules)
    c.add_member("Sefi", water=9)
    camp = closing(aw.Camp(c))
    c.set_conditions(member="Sefi", water_ration="half")
    assert "has chosen" not in camp.html
    c.undo()
    c.set_conditions(member="Sefi", water_ration="half", own=True)
    assert "Sefi’s player has chosen half water." in words(page_of(camp))
    c.set_conditions(water_ration="half")
    assert "has chosen" not in camp.html


@pytest.mark.parametrize("rules", ["c", "s"])
def test_the_ground_word_has_no_twins_and_stays_as_it_is_along_a_road(rules, request, closing):
    c = request.getfixturevalue(rules)
    c.add_member("A", water=4)
    c.place_group("Tyr")
    c.start_route(to="Urik")
    camp = closing(aw.Camp(c))

    def options():
        found = page_of(camp).select('[aria-label="Ground"] option')
        return [(words(option), option.has_attr("selected")) for option in found]

    first = options()
    assert len(dict(first)) == len(first) and "over road" not in dict(first)
    c.march(hours=2)
    assert options() == first


def test_a_prepared_hazard_asks_who_meets_it_and_takes_real_dice(pair, closing):
    pair.prepare("Scree.", hazard="Rock slide", weather="Sandstorm")
    camp, entries = closing(aw.Camp(pair)), len(pair.journal)
    press(camp, "Play Sandstorm and Rock slide")
    assert len(pair.journal) == entries
    with refused(pair, "21"):
        press(camp, "Make the saves", members=["#2"], rolls={"#2": "21"})
    press(camp, "Make the saves", members=["#2"], rolls={"#2": "1"}, dc="15", damage="3")
    assert [member.max_hp - member.hp for member in pair.party.values()] == [0, 3]
    assert pair.world.groups[0].weather.name == "Sandstorm"
    assert not pair.due[0].carries and "Just now" in camp.html and "Make the saves" not in camp.html
    chronicle, played = closing(aw.Chronicle(pair)), pair.repo.head.entry
    form = form_of(chronicle, played) | {"damage": "2"}
    send(chronicle, "do", "propose", entry=played.id, **form)
    send(chronicle, "do", "keep", entry=played.id, **form)
    assert [member.max_hp - member.hp for member in pair.party.values()] == [0, 2]


def test_a_prepared_hazard_calls_saga_actions_for_those_ticked(s, closing):
    s.add_member("A")
    s.add_member("B")
    s.prepare("Scree.", hazard="Rock slide")
    camp = closing(aw.Camp(s))
    press(camp, "Play Rock slide")
    press(camp, "Call the actions", members=["#2"])
    assert len(s.world.actions) == 1 and not s.due[0].carries
