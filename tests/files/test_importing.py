import pytest

import athas_widgets as aw
from tests.files.samples import ROSTER, SAGA_ROSTER, beyond, foundry, item


def test_one_undo_takes_back_an_import_of_several_files(c, saved):
    before = c.world
    c.import_members(saved(foundry()), saved(beyond()), saved(ROSTER))
    assert list(c.party) == ["Rikka", "Dhojak", "Korgan", "Zoë"]
    c.undo()
    assert c.world == before


def test_one_bad_file_keeps_out_the_good_ones(c, saved):
    with pytest.raises(aw.AthasError, match="row 2"):
        c.import_members(saved(foundry()), saved("Name,STR\nPell,99"))
    assert not c.party


def test_a_second_import_updates_the_sheet_and_keeps_the_survival_state(c, saved):
    c.import_members(saved(foundry()))
    c.add_container("Rikka", "jug")
    c.end_day(water={"Rikka": 0.25}, food={"Rikka": 0})
    c.damage("Rikka", 5)
    before = c.party["Rikka"]
    actor = foundry(item("Tent", weight=20))
    actor["name"] = "RIKKA"
    actor["system"]["abilities"]["str"]["value"] = 15
    actor["items"][0]["system"] |= {"levels": 4, "hitDiceUsed": 4}
    c.import_members(saved(actor))
    (after,) = c.party.values()
    assert (after.id, after.strength, after.level, after.gear_lb) == (before.id, 15, 4, 27)
    assert after.max_hp == 29 + 8
    assert (after.exhaustion, after.days_without_food, after.hp) == (3, 1, 15 + 8)
    assert (after.water, after.food, after.hit_dice_left) == (0, 6, 4)
    assert after.pack.containers == before.pack.containers


def test_a_hero_keeps_the_hand_and_the_endurance_lost(s, saved):
    s.import_members(saved(SAGA_ROSTER))
    s.end_day(water={"Sefa": 0.25}, cards={"Sefa": "5 of moons"})
    before = s.party["Sefa"]
    s.import_members(saved("Name,Endurance,Current Endurance,Water\nSefa,8,8,20"))
    after = s.party["Sefa"]
    assert (after.endurance, after.current_endurance) == (8, 6)
    assert (after.hand, after.water) == (before.hand, before.water)


def test_the_dead_stay_dead_and_their_gear_is_not_doubled(c, saved):
    c.import_members(saved(foundry()), saved(ROSTER))
    c.kill("Rikka")
    c.import_members(saved(foundry()))
    assert (c.party["Rikka"].alive, c.party["Rikka"].carried_lb) == (False, 0)


@pytest.mark.parametrize(
    ("hp", "most", "after"), [(40, 61, 49), (52, 61, 61), (0, 61, 0), (3, 30, 1)]
)
def test_wounds_stay_as_wounds(c, saved, hp, most, after):
    c.add_member("Tavi", max_hp=52, hp=hp)
    c.import_members(saved(f"Name,Max HP,HP\nTavi,{most},{most}"))
    assert c.party["Tavi"].hp == after


def test_a_total_never_takes_the_place_of_listed_gear(c, saved):
    c.import_members(saved(foundry()))
    gear = c.party["Rikka"].pack.gear
    assert "listed gear is kept" in str(c.import_members(saved("Name,Gear\nRikka,4")))
    assert c.party["Rikka"].pack.gear == gear
    c.import_members(saved("Name,Gear\nRikka,9"))
    assert (c.party["Rikka"].pack.gear[1:], c.party["Rikka"].gear_lb) == (gear, 9)


def test_the_preview_names_the_gear_that_would_go(c, saved):
    c.import_members(saved(foundry(item("Tent", weight=20))))
    c.add_gear("Rikka", "Bone spear", weight=3)
    gone = str(c.preview_import(saved(foundry()))).partition("No longer carried: ")[2]
    assert gone.startswith("Bone spear and Tent.")


def test_the_journal_accounts_for_what_came_in_and_can_run_it_again(c, saved):
    note = c.note("Before the import")
    entry = c.import_members(saved(foundry()), saved(ROSTER))
    assert (sum(f.water for f in entry.facts), sum(f.food for f in entry.facts)) == (
        c.water,
        c.food,
    )
    party = c.party
    c.amend(note, text="Changed")
    assert c.party == party


def test_a_saga_campaign_takes_no_5e_character(s, refusal):
    assert "imports only rosters" in refusal(foundry(), campaign=s)


@pytest.mark.parametrize("files", [(), ("nowhere.csv",), (".",), (3,), ("a\0b",)])
def test_what_is_not_a_file_is_refused(c, files):
    with pytest.raises(aw.AthasError):
        c.import_members(*files)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda c, saved: c.import_members(saved("Name,Features\nIlyra,Tiny Hut")),
        lambda c, saved: c.import_members(saved("Name,Features\nIlyra,create water")),
        lambda c, saved: c.import_members(c.export_roster(saved("").with_name("out.csv"))),
        lambda c, _: c.edit_member("Ilyra", features=["Create Water", "Durable"]),
    ],
    ids=["another feature", "the same feature", "its own roster", "edit_member"],
)
def test_a_sheet_written_again_keeps_its_casts_and_those_spent(c, saved, rewrite):
    c.add_member("Ilyra", features="Create Water ×3")
    for _ in range(3):
        c.cast("Ilyra", "Create Water")
    rewrite(c, saved)
    assert "Create Water ×3" in c.party["Ilyra"].features
    with pytest.raises(aw.AthasError, match="no cast of Create Water left"):
        c.cast("Ilyra", "Create Water")


def test_casts_that_are_written_out_take_the_place_of_the_old(c):
    c.add_member("Ilyra", features="Create Water ×3")
    c.cast("Ilyra", "Create Water")
    c.edit_member("Ilyra", features="Create Water x1")
    (spell,) = c.world.members[0].features
    assert (spell.casts, spell.can_cast) == (1, False)


def test_an_almanac_is_sent_to_its_own_panel(refusal):
    assert "Import it in the Almanac panel" in refusal("[weather.Fog]", "mine.TOML")
