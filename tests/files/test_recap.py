"""The recap, searching the chronicle, and how the chronicle speaks."""

import re
from fractions import Fraction
from itertools import count

import pytest

import athas_widgets as aw
from athas_widgets.engine.speech import plural, roughly
from tests.parties import walker
from tests.rules.tables import player


@pytest.fixture
def recap(c, tmp_path):
    files = (tmp_path / f"{n}.html" for n in count())

    def read(*night, **days):
        page = c.export_recap(next(files), *night, **days).read_text("utf-8").partition("<body>")[2]
        return " ".join(re.sub("<[^>]+>", "", page).split())

    walker(c, max_hp=40)
    return read


def test_it_tells_the_way_what_befell_and_what_is_left_without_the_meals(c, recap):
    c.start_route(start="Tyr", to="Urik")
    c.begin_game_night("The salt")
    c.forage_all(abundance="abundant")
    c.end_day(water={"A": 0})
    c.note("Drums in the hills.", public=True)
    text = recap()
    for told in (
        "Game night 1: The salt",
        "began at Tyr",
        "made 24 miles",
        "Drums",
        "gal of water",
    ):
        assert told in text
    assert "A goes thirsty, and weakens." in text
    assert not re.search("drinks|eats|looks for", text)


def test_it_has_no_secret(c, recap):
    c.note("The templar lies.")
    c.add_place("Veiled cave", 20, 0, hidden=True)
    c.start_route(start="Tyr", to="Veiled cave")
    c.add_container("A", "barrel")
    c.add_supplies("A", water=37, private=True)
    c.add_supplies("A", food=2, taint="unnoticed")
    c.hazard("Rock slide")
    c.end_day(lost=True)
    text = recap()
    assert "Rock slide" in text and f"made {c.world.main_group.astray} miles" in text
    assert not re.search("templar|Veiled|37|private|nnoticed|DC|lost", text)


def test_a_night_or_a_range_of_days_has_only_its_own(c, recap):
    for night in ("first", "second", "third"):
        c.begin_game_night()
        c.note(f"The {night} evening.", public=True)
        c.pass_days(3)

    def evenings(*night, **days):
        return re.findall(r"(\w+) evening", recap(*night, **days))

    assert (evenings(), evenings(1), evenings(2)) == (["third"], ["first"], ["second"])
    assert evenings(first_day=2, last_day=7) == ["second", "third"]
    assert re.findall(r"(Days? [^.:]+)\.", recap(first_day=2, last_day=5)) == [
        "Days 2 and 3",
        "Day 4",
        "Day 5",
    ]
    for asked, cause in (({"night": 4}, "last is 3"), ({"first_day": 99}, "Nothing happened")):
        with pytest.raises(aw.AthasError, match=cause):
            recap(**asked)


def test_days_inside_a_pass_days_say_which_days_the_figures_are_for(c, recap):
    c.pass_days(3)
    part = recap(first_day=2, last_day=2)
    assert "The way over days 1 to 3 They made 72 miles" in part and "left on day 4" in part
    assert "The way They made 72 miles" in recap(first_day=1, last_day=3)


def test_it_gives_the_level_that_someone_wakes_with(c, recap):
    c.edit_member("A", exhaustion=1)
    c.end_day(water_ration="half", rolls={"A": [1]})
    text = recap()
    assert "and weakens." in text and "recovers" not in text
    assert "A is at exhaustion 2" in text


def test_it_reads_as_a_story_from_the_middle_of_a_road(c, recap):
    c.start_route(start="Tyr", to="Urik")
    c.end_day()
    c.pass_days(30)
    text = recap(first_day=2)
    assert re.search(r"They began \d+ miles short of ", text) and "Stopped early" not in text


def test_the_exported_chronicle_marks_the_notes_that_players_see(c, tmp_path):
    c.note("Secret.")
    c.note("Known.", public=True)
    log = c.export_chronicle(tmp_path / "log.md").read_text("utf-8")
    assert log.count("Players see this") == 1 and "Players see" in log.partition("Known.")[2]


def test_what_users_typed_stays_text(c, tmp_path):
    typed = "<img src=x>"
    c.rename(typed)
    c.begin_game_night(typed)
    c.add_member(typed)
    c.note(typed, public=True)
    page = c.export_recap(tmp_path / "recap.html").read_text("utf-8")
    assert "<img" not in page and page.count("&lt;img") >= 5


def test_search_finds_every_word_in_any_case_and_nothing_undone(c):
    wanted = c.note("Met Sadira’s half-elf.")
    c.note("Sadira left.")
    c.note("Sadira's elf again.")
    c.undo()
    assert c.find_entries("ELF sadira's") == [wanted]


def test_changes_read_as_a_story(c):
    walker(c)
    assert str(c.set_conditions(hot=False, pace="fast")) == (
        "The heat breaks. Party goes at a fast pace."
    )
    assert str(c.set_conditions(member="A", water_ration="half")) == "A goes on half water."
    assert str(c.edit_member("A", strength=9)) == "A’s strength goes from 30 to 9."


@pytest.mark.parametrize(
    ("exact", "said"),
    [
        ("10.14", "just over 10"),
        ("1.97", "nearly 2"),
        ("0.14", "about 1/7"),
        ("23.6", "nearly 24"),
        ("3.7", "3.7"),
    ],
)
def test_figures_are_as_they_are_said(exact, said):
    assert roughly(Fraction(exact)) == said


def test_part_of_an_hour_is_said_in_minutes():
    said = [plural(Fraction(hours), "hour", figure=roughly) for hours in ("8/9", "1/2", "3/2")]
    assert said == ["about 55 minutes", "30 minutes", "1½ hours"]


def test_it_begins_where_the_party_was_put_and_tells_a_later_move(c, recap):
    c.place_group("Tyr")
    c.end_day()
    c.begin_game_night()
    c.place_group("Altaruk")
    c.start_route(to="Balic")
    c.end_day()
    c.place_group("Urik")
    c.add_place("Veiled cave", 20, 0, hidden=True)
    c.end_day()
    c.place_group("Veiled cave")
    text = recap()
    assert "They began at Altaruk." in text and "move on to Urik" in text and "Veiled" not in text


def test_it_names_the_end_of_a_journey_that_began_before_it(c, recap):
    c.start_route(start="Tyr", to="Urik")
    c.begin_game_night()
    c.end_day()
    assert "They began at Tyr, bound for Urik." in recap()


def test_a_stay_is_counted_whole(c, recap):
    c.place_group("Tyr")
    c.set_supplies("A", coins=500)
    c.pass_days(1, town=True, lodging="poor inn")
    c.note("A burial.", public=True)
    c.pass_days(6, town=True, lodging="poor inn")
    ((days, paid),) = re.findall(r"spent (\w+) days? at Tyr, paying ([\d.]+) cp", recap())
    assert (days, Fraction(paid)) == ("seven", 500 - c.world.members[0].pack.purse)


def test_wages_are_no_one_groups(c, recap):
    c.add_member("2 guards", wage=2, water=9, food=9)
    walker(c, "B")
    c.split(["B"], "Scouts")
    c.end_day()
    text = recap()
    assert "Wages owed: 4 cp to Guards." in text and "B goes off as Scouts." in text


def test_like_finds_and_wares_are_added_up(c, recap):
    c.end_day()
    for supply in ("water", "food"):
        c.forage("A", supply, abundance="abundant", rolls=[20, 3])
    c.add_gear("A", "Silk bale", 1, count=12)
    for lot in (1, 11):
        c.sell("A", "Silk bale", lot, price=50)
    for lot in (1, 2):
        c.buy("A", "canteen", lot)
        c.buy("A", "food", lot / 2)
    text = recap()
    assert "Foraging brings in 3 gal of water and 3 lb of food." in text
    assert "Silk bale ×12 for 100 cp" in text and "three canteens and 1½ lb of food" in text


def test_loot_that_a_player_noted_is_not_told_to_the_others(c, recap):
    c.end_day()
    player(c, "A")("add_gear", holder="A", name="Signet", weight=0, remember=False)
    c.add_gear("A", "Idol", 3, remember=False)
    text = recap()
    assert "Signet" not in text and "A gains Idol." in text


@pytest.mark.parametrize(("face", "told"), [(20, ", who comes through."), (1, ". A is wounded.")])
def test_it_says_when_nobody_fails_against_a_hazard(c, recap, face, told):
    c.hazard("Scree", dc=10, damage="3", rolls={"A": [face]})
    assert f"Scree threatens A{told}" in recap()


def test_a_party_that_was_nowhere_began_where_it_set_out(c, recap):
    c.start_route(start="Tyr", to="Urik")
    assert "They began at Tyr" in recap()
