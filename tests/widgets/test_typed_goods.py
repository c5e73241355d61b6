"""The one box that adds anything to a pack."""

import html
import itertools
import re
import tomllib
from pathlib import Path

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.rules.bundles import BUNDLES
from athas_widgets.rules.dnd5e.equipment import EQUIPMENT
from athas_widgets.widgets.core.table import Table
from tests.parties import refused, walker

PHRASES = tomllib.loads(Path(__file__).with_name("typed_phrases.toml").read_text("utf-8"))
CLICKS = itertools.count()


class Box:
    """Sends what the page's form would."""

    def __init__(self, sheet, holder):
        self.sheet, self.form = sheet, {"holder": holder, "answers": {}}

    def send(self, name, arguments):
        click = {"kind": "do", "name": name, "id": str(next(CLICKS)), "args": arguments}
        return self.sheet.answer(click)

    def type(self, text):
        self.form["text"] = text
        self.send("typing", {"draft": self.form})

    def answer(self, label, typed=None):
        """Pick the choice with this label, or type in the box that has it."""
        pattern = r'name="answers\.([^"]+)"(?: value="([^"]*)")?[^>]*> (?:<bdi>)?([^<]*)'
        controls = re.findall(pattern, self.sheet.html)
        key, value = next((key, value) for key, value, said in controls if said.startswith(label))
        self.form["answers"][key] = html.unescape(value) if typed is None else typed
        self.type(self.form["text"])

    def add(self, text=None):
        return self.send("add", self.form | ({} if text is None else {"text": text}))

    @property
    def shown(self):
        below = self.sheet.html.partition(">Add</button>")[2].partition("</form>")[0]
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", below)).split())


@pytest.fixture
def box_of(closing):
    def opened(campaign, name="A"):
        sheet = closing(aw.PartySheet(campaign))
        holder = next(each.id for each in campaign.world.holders if each.name == name)
        sheet.do_show(open=holder, tab="goods")
        return Box(sheet, holder)

    return opened


@pytest.fixture
def box(c, box_of):
    walker(c, water=0, food=0)
    c.add_container("A", "Tank", gallons=100)
    return box_of(c)


@pytest.fixture
def phone_of(closing):
    def opened(campaign):
        table, member = Table(), campaign.party["A"].id
        table.sit(campaign, Actor("player", member))
        table.connected = True
        sheet = closing(aw.PlayerSheet(table))
        sheet.do_show(tab="pack")
        return Box(sheet, member)

    return opened


@pytest.fixture
def phone(c, box, phone_of):
    return phone_of(c)


def gained(campaign):
    """As the phrases' file writes it."""
    pack = campaign.world.members[0].pack
    amounts = {"water": pack.water, "food": pack.food, "cp": pack.purse}
    things = [thing for thing in pack.containers + pack.gear if thing.name != "Tank"]
    return {f"{name} {amount}" for name, amount in amounts.items() if amount} | {
        f"{thing.count} × {thing.name} = {thing.weight * thing.count}" for thing in things
    }


@pytest.mark.parametrize(
    ("typed", "goods"), [each for phrases in PHRASES.values() for each in phrases.items()]
)
def test_what_people_type(c, box, typed, goods):
    if goods == "asks":
        with refused(c, "."):
            box.add(typed)
    else:
        box.add(typed)
        assert gained(c) == set(goods.split("; "))


@pytest.mark.parametrize(("written", "count"), [("{}", 1), ("2 {}", 2), ("{} x3", 3)])
def test_every_suggested_name_adds_that_thing(c, box, written, count):
    for name, pounds in EQUIPMENT.items():
        box.add(written.format(name))
        (item,) = c.world.members[0].pack.gear
        assert item.name == name or name in BUNDLES
        assert item.weight * item.count == pounds * count, name
        c.undo()


def test_it_shows_what_it_understood_as_it_is_typed_and_afterwards(c, box):
    box.type("5 gal water, 3 days of rations, 3 torches")
    goods = ["5 gal of water", "6 lb of food (3 rations of 2 lb)", "Torch ×3, 3 lb in all"]
    assert box.shown == " ".join(goods)
    assert gained(c) == set()
    said = box.add()["say"]
    assert "5 gal of water" in said
    assert "Torch ×3" in said
    assert box.shown == f"Added: {'; '.join(goods)} ."
    c.undo()
    assert (gained(c), box.shown) == (set(), "")


def test_a_list_with_one_thing_that_cannot_be_added_adds_nothing(c, box):
    box.type("3 torches, 500 gal water")
    assert "room for only 100 gal" in box.shown
    with refused(c, "“500 gal water”: .* room for only 100 gal"):
        box.add()


def test_water_has_room_in_a_container_that_is_listed_after_it(c, box):
    box.add("130 gal water, a barrel")
    assert gained(c) == {"water 130", "1 × Barrel = 70"}


@pytest.mark.parametrize(
    ("typed", "answers", "goods"),
    [
        ("Gythka", [("Pounds", "8")], "1 × Gythka = 8"),
        ("2 letters", [("Pounds", "0")], "2 × Letters = 0"),
        ("2 gal wine", [("Pounds", "20 lb")], "1 × Wine (2 gal) = 20"),
        ("2 longswrods", [("Longsword",)], "2 × Longsword = 6"),
        ("crossbow", [("Other gear",), ("Pounds", "1/2")], "1 × Crossbow = 1/2"),
        ("3 bone spears", [("Weighs like Spear",)], "3 × Bone spears = 9"),
        ("4 ingots 20 lb", [("All 4",)], "4 × Ingots = 20"),
        ("4 ingots 20 lb", [("Each",)], "4 × Ingots = 80"),
        ("torches", [("Number", "six")], "6 × Torch = 6"),
        ("water", [("Gallons", "2 quarts")], "water 1/2"),
        ("5 gal muddy water", [("Drinking water",)], "water 5"),
        ("3 cups of water", [("Drinking water",), ("Gallons", "1/4")], "water 1/4"),
        ("10 lb faro", [("Food",)], "food 10"),
        ("2 crates of rations", [("Pounds", "60")], "food 60"),
        ("10 gp", [("Ceramic pieces", "1000")], "cp 1000"),
        ("barrle of water", [("Barrel of water",)], "1 × Barrel = 70; water 40"),
        ("barrel", [("Empty",)], "1 × Barrel = 70"),
        ("gourd of water", [("Gallons", "2")], "1 × Gourd = 0; water 2"),
        ("Cactus bulb 3 gal", [("A container",)], "1 × Cactus bulb = 0"),
        ("Cactus bulb 3 gal", [("A container",), ("Full",)], "1 × Cactus bulb = 0; water 3"),
    ],
)
def test_a_question_is_answered_in_place(c, box, typed, answers, goods):
    box.type(typed)
    for answer in answers:
        box.answer(*answer)
    box.add()
    assert gained(c) == set(goods.split("; "))


@pytest.mark.parametrize("answer", ["-3", "heavy", "3 gal", "1/0", "2d6", "9999999"])
def test_a_bad_answer_is_asked_for_again(c, box, answer):
    box.type("Gythka")
    box.answer("Pounds", answer)
    with refused(c, "Type a number"):
        box.add()


def test_an_answer_stays_with_its_own_thing(c, box):
    box.type("Gythka")
    box.answer("Pounds", "8")
    box.type("Chatkcha, Gythka")
    with refused(c, "“Chatkcha”.*weigh"):
        box.add()
    box.add("rope, Gythka")
    assert "1 × Gythka = 8" in gained(c)


def test_a_typed_weight_changes_the_list_only_when_that_is_chosen(c, box):
    for typed in ("3 torches 3 lb", "3 torches 2 lb each", "50 ft rope 12 lb", "40 lb of salt"):
        box.add(typed)
    assert c.world.own_items == ()
    box.type("torch 2 lb")
    box.answer("From now on")
    box.add()
    box.type("5 torches")
    assert box.shown == "Torch ×5, 10 lb in all"


@pytest.mark.parametrize("name", ["Gythka", "Map 3", "Dagger, bone", "Full moon and stars"])
def test_new_gear_is_known_from_then_on(c, box, name):
    box.add(f'"{name}" 2 lb')
    box.add(name)
    assert gained(c) == {f"2 × {name} = 4"}


def test_what_an_earlier_misreading_left_behind_is_not_used_again(c, box):
    c.add_gear("A", "trail rations", 10)
    c.add_container("A", "wine", gallons=2)
    box.add("10 lb trail rations")
    assert c.party["A"].food == 10
    with refused(c, "weigh"):
        box.add("2 gal wine")


@pytest.mark.parametrize(
    "typed", ["2 gal private defiled water", "2 private jugs of defiled water"]
)
def test_marks_on_supplies(c, box, typed):
    box.add(typed)
    (lot,) = c.world.members[0].pack.lots
    assert (lot.amount, lot.private, lot.taint) == (2, True, "defiled")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Say what"),
        ("10 lb", "Say what it is"),
        ("water", "how much"),
        ("5 lb water", "gallons"),
        ("5 gal 10 lb food", "What is it"),
        ("tent food 10 lb", "What is it"),
        ("-5 gal water", "only adds"),
        ("remove 3 torches", "only adds"),
        ("2d6 cp", "roll the dice"),
        ("1.5 torches", "whole number"),
        ("0.05 cp", "no smaller than a bit"),
        ("5 gal water each", "in all"),
        ("1,500 gal water", "1500 or 1.500"),
        ("torch, " * 100, "several lists"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(c, box, typed, cause):
    with refused(c, cause):
        box.add(typed)


def test_text_stays_text(box):
    box.type("<b>idol</b> 1 lb, <i>")
    assert "<b>idol" not in box.sheet.html
    assert "<i>" not in box.sheet.html
    assert "<b>idol</b>, 1 lb" in box.shown


@pytest.mark.parametrize("name", ["Wagon", "Cache"])
def test_vehicles_and_piles(c, box, box_of, name):
    c.add_vehicle("Wagon")
    c.add_gear("A", "Torch")
    c.leave_pile("A", item="Torch", name="Cache")
    store = box_of(c, name)
    store.add("2 barrels of water and 100 lb of grain")
    pack = c.world.holder(store.form["holder"]).pack
    assert (pack.water, pack.food) == (80, 100)


def test_saga_has_no_weights_and_no_food(s, box_of):
    s.add_member("A", water=0)
    box = box_of(s)
    box.add("a barrel of water, Rope, hempen (50 ft), 3 torches 3 lb, 2 gal wine, 5 bits")
    assert gained(s) == {
        "1 × Barrel = 70", "water 40", "1 × Rope, hempen (50 ft) = 0", "3 × Torches = 0",
        "1 × Wine (2 gal) = 0", "cp 1/2",
    }  # fmt: skip
    for typed, cause in [("10 lb food", "do not track food"), ("barrle of water", "What is it")]:
        with refused(s, cause):
            box.add(typed)
    box.type("5 rations")
    box.answer("Keep it as gear")
    box.add()
    assert "5 × Rations = 0" in gained(s)


def test_a_player_notes_loot_and_gains_no_supplies(c, phone):
    phone.add("3 torches, Idol 3 lb")
    assert gained(c) == {"3 × Torch = 3", "1 × Idol = 3"}
    assert c.world.own_items == ()
    for typed in ("a full waterskin", "half a jug of water", "rope, 5 bits", "2 rations"):
        phone.type(typed)
        assert "Only the GM" in phone.shown
        with refused(c, "Only the GM"):
            phone.add()


def test_a_saga_player_notes_loot(s, phone_of):
    s.add_member("A", water=0)
    phone_of(s).add("two bone knives and rope")
    assert gained(s) == {"2 × Bone knives = 0", "1 × Rope = 0"}


def test_a_player_with_leave_to_gain_adds_supplies(c, phone):
    c.allow_players("gain")
    phone.add("a waterskin, 2 rations, 5 bits")
    assert gained(c) == {"1 × Waterskin = 0", "water 1/2", "food 4", "cp 1/2"}


def test_a_player_learns_nothing_by_typing_for_someone_else(c, phone):
    walker(c, "B", water=1)
    phone.form["holder"] = c.party["B"].id
    phone.type("500 gal water")
    assert phone.shown == ""
    with refused(c, "Only the GM can do that"):
        phone.add()


def test_the_panel_still_draws_when_its_holder_is_removed(c, box):
    walker(c, "B")
    box.type("3 torches")
    c.remove_member("A")
    box.sheet.do_show(open=c.party["B"].id)
    assert 'aria-label="Add anything"' in box.sheet.html
    assert box.shown == ""
