import inspect
import shutil
import subprocess
import sys

import pytest

import athas_widgets as aw
from tests.parties import fact, refused, walker


@pytest.fixture
def saved(tmp_path, closing):
    campaign = closing(aw.Campaign.create(tmp_path / "tyr.athas", rules="5e", seed=7))
    walker(campaign)
    return campaign


def test_the_public_calls(tmp_path):
    with aw.Campaign.create(tmp_path / "tyr.athas", rules="5e", seed=7) as c:
        c.add_member(
            "Korgan", size="medium", strength=18, constitution=14, wisdom=10, survival=3, gear_lb=30
        )
        c.add_container("Korgan", gallons=4)
        c.add_supplies("Korgan", water=4, food=10)
        c.forage("Korgan", "water", "limited", rolls=[17, 3])
        c.end_day(
            hot=True, long_rest=True, water={"Korgan": 1}, food={"Korgan": 2}, rolls={"Korgan": [7]}
        )
        korgan = c.party["Korgan"]
        assert (c.day, c.water, c.food, korgan.exhaustion, korgan.carried_lb) == (2, 4, 8, 1, 78)
        assert (korgan.strength, korgan.survival, korgan.con_save, korgan.size) == (
            18,
            3,
            2,
            "medium",
        )
        assert "Korgan" in c.party and "Nobody" not in c.party
        assert list(inspect.signature(c.forage).parameters)[:3] == ["member", "supply", "abundance"]


def test_create_refuses_an_existing_file_and_open_a_missing_one(saved, tmp_path):
    with pytest.raises(aw.AthasError, match=r"Campaign\.open"):
        aw.Campaign.create(saved.path)
    with pytest.raises(aw.AthasError, match="no campaign at"):
        aw.Campaign.open(tmp_path / "missing.athas")
    assert [path.name for path in tmp_path.iterdir()] == ["tyr.athas"]


def test_a_copy_of_the_one_file_is_a_whole_backup(saved, tmp_path):
    saved.end_day()
    shutil.copyfile(saved.path, tmp_path / "copy.athas")
    with aw.Campaign.open(tmp_path / "copy.athas") as copy:
        assert copy.world == saved.world
        copy.undo()
        assert copy.day == 1


def test_a_call_acts_on_the_latest_saved_state(saved):
    with aw.Campaign.open(saved.path) as other:
        other.end_day()
        saved.end_day()
        assert (saved.day, other.day, other.water) == (3, 3, 16)


def test_a_repeated_id_gets_the_first_answer(saved):
    first = saved.repo.submit("end_day", {"day": 1}, id="click")
    with aw.Campaign.open(saved.path) as other:
        assert other.repo.submit("end_day", {"day": 1}, id="click") == first
    saved.end_day()
    for _ in range(2):
        with saved.repo.together("back"):
            saved.undo()
    assert saved.day == 2


def test_a_day_that_has_ended_cannot_end_again(saved):
    saved.end_day(day=1)
    with refused(saved, "Day 1 has already ended"):
        saved.end_day(day=1)


def test_undo_names_its_entry(saved):
    seen = saved.end_day()
    saved.note("From another tab")
    with refused(saved, "moved on"):
        saved.repo.undo(seen.id)


def test_a_new_command_ends_redo_and_the_start_cannot_be_undone(c):
    with refused(c, "nothing to undo"):
        c.undo()
    c.note("One")
    c.undo()
    c.note("Two")
    with refused(c, "nothing to redo"):
        c.redo()


def test_undoing_and_repeating_gives_the_same_roll_and_a_reroll_is_journalled(c):
    for n in range(5):
        c.add_member(f"M{n}")
    first = c.forage_all("limited")
    c.undo()
    again = c.forage_all("limited")
    assert again.facts == first.facts
    assert "Rerolled" in repr(c.amend(again, reroll=True))
    assert c.journal[-2].facts != first.facts


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("add_supplies", {"holder": "A", "food": -1}, "Food cannot be negative"),
        ("add_supplies", {"holder": "A", "food": float("nan")}, "must be a number, not nan"),
        ("add_supplies", {"holder": "A", "food": float("inf")}, "must be a number, not inf"),
        ("add_supplies", {"holder": "A", "food": 1e308}, "too large"),
        ("add_supplies", {"holder": "A", "food": 10**5000}, "too large"),
        ("add_supplies", {"holder": "A", "food": "1e999999999"}, "must be a number such as"),
        ("add_supplies", {"holder": "A", "food": "1/0"}, "must be a number such as"),
        ("add_supplies", {"holder": "A", "food": "1,250"}, "could be 1250 or 1.250"),
        ("add_supplies", {"holder": "A", "food": True}, "must be a number"),
        (
            "add_supplies",
            {"holder": "Korgan", "food": 1},
            "no member, vehicle or pile named “Korgan”",
        ),
        ("add_member", {"name": " a "}, "“a” is taken"),
        ("add_member", {"name": "  "}, "Name cannot be empty"),
        ("add_member", {"name": "x" * 81}, "too long"),
        ("add_member", {"name": "#1"}, "more than a # and a number"),
        ("add_member", {"name": "B\ud800"}, "cannot be shown"),
        ("add_member", {}, "Name is needed"),
        ("add_member", {"name": "B", "strength": 0}, "from 1 to 30"),
        ("add_member", {"name": "B", "strenght": 9}, "Did you mean strength"),
        ("add_member", {"name": "B", "size": "vast"}, "one of tiny, small"),
        ("add_member", {"name": "B", "hit_dice": "3d7"}, "like 3d8"),
        ("add_member", {"name": "B", "hp": 9}, "at most 8"),
        (
            "forage",
            {"member": "A", "supply": "food", "abundance": "limited", "rolls": [21]},
            "d20 cannot show 21",
        ),
        (
            "forage",
            {"member": "A", "supply": "food", "abundance": "limited", "rolls": [20, 5]},
            "d4 cannot show 5",
        ),
        (
            "forage",
            {"member": "A", "supply": "food", "abundance": "limited", "rolls": [0]},
            "from 1 to 100",
        ),
        ("end_day", {"rolls": {"A": [21]}}, "d20 cannot show 21"),
        ("end_day", {"water": {"A": "lots"}}, "Water for A must be a number"),
        ("end_day", {"water": {"B": 1}}, "no member named “B”"),
        ("end_day", {"water": 3}, "Water must be a valid dictionary"),
        ("end_day", {"hot": "very"}, "Hot must be a valid boolean"),
        ("draw", {}, "5e rules have no command “draw”"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause_and_changes_nothing(c, command, arguments, cause):
    walker(c)
    with refused(c, cause):
        getattr(c, command)(**arguments)


@pytest.mark.parametrize("typed", [1.5, "1.5", "1,5", "3/2", "1 1/2", "1½", " +1.50 "])
def test_amounts_as_people_type_them(c, typed):
    c.add_member("A", food=typed)
    assert c.food == 1.5


def test_a_member_is_changed_by_commands_only(c):
    walker(c)
    with pytest.raises(aw.AthasError, match="edit_member"):
        c.party["A"].hp = 1


def test_a_new_race_brings_its_body_and_leaves_the_scores(c):
    c.add_member("A", race="thri-kreen", strength=15)
    c.edit_member("A", race="half-giant")
    assert (c.party["A"].size, c.party["A"].water_need, c.party["A"].strength) == (
        "large",
        None,
        15,
    )


def test_members_can_be_reordered_renamed_and_removed(c):
    for name in "ABC":
        c.add_member(name)
    c.move_member("C", 1)
    c.edit_member("A", name="Άλφα")
    assert fact(c.remove_member("B"), "removed").data["name"] == "B"
    assert list(c.party) == ["C", "Άλφα"]


def test_the_rules_alone_load_no_widget_numpy_or_altair_code():
    code = "import athas_widgets.rules.dnd5e.day, athas_widgets.rules.saga.day, sys\n"
    code += "print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "athas_widgets.rules.world" in loaded
    assert not {"numpy", "altair", "ipywidgets", "anywidget", "pydantic", "jinja2"} & set(loaded)


@pytest.mark.parametrize("race", ["half-giant", "Half Giant", "halfgiant"])
def test_a_preset_is_found_however_it_is_spelled(c, race):
    c.add_member("A", race=race)
    assert c.party["A"].size == "large"


def test_the_level_is_the_number_of_hit_dice(c):
    c.add_member("K", race="kank", level=5)
    c.add_member("A", level=3, hit_dice="d12")
    assert [member.hit_dice for member in c.party.values()] == ["5d10", "3d12"]
    with refused(c, "number of hit dice"):
        c.add_member("B", level=3, hit_dice="2d8")
