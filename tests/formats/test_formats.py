"""A campaign saved in any format there has been still opens, whole."""

import json
import shutil
from pathlib import Path

import pytest

import athas_widgets as aw
from athas_widgets.files.campaigns import adopt_campaign
from athas_widgets.storage.migrations import FORMAT_VERSION
from athas_widgets.widgets.march import march_view
from tests.formats.samples import KEPT, in_brief, play_every_command

both_rules = pytest.mark.parametrize("rules", ["5e", "saga"])


@both_rules
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_kept_campaign_opens_whole_and_plays_on(version, rules, tmp_path):
    kept = KEPT / f"format-{version}-{rules}.athas"
    adopt_campaign(kept.read_bytes(), tmp_path / "uploaded.athas")
    with aw.Campaign.open(shutil.copy(kept, tmp_path)) as campaign:
        assert in_brief(campaign) == json.loads(kept.with_suffix(".json").read_text("utf-8"))
        day, world, steps = campaign.day, campaign.world, 0
        while campaign.repo.head.undo_to:
            campaign.undo()
            steps += 1
        assert campaign.day == 1
        for _ in range(steps):
            campaign.redo()
        assert campaign.world == world
        campaign.redo()
        assert str(campaign.journal[-1]) == "Undone, and waiting for Redo."
        campaign.end_day()
        assert campaign.day == day + 1


@both_rules
def test_the_next_format_s_sample_would_use_every_command(rules):
    with aw.Campaign.demo(rules, seed=7) as campaign:
        play_every_command(campaign)
        used = {entry.command for entry in campaign.journal}
        assert used == {*campaign.repo.rules.commands, "begin", "amend"}


def test_format_1_is_upgraded_as_it_is_read_and_marked_at_the_first_write(tmp_path):
    path = Path(shutil.copy(KEPT / "format-1-5e.athas", tmp_path))
    before = path.read_bytes()
    with aw.Campaign.open(path) as c:
        assert c.world.groups[0].conditions.share_loads
        assert c.journal[-1].arguments == {"days": 2, "town": True, "hit_dice": False}
        assert path.read_bytes() == before
        c.note("Sand.")
        assert c.repo.database.pragma("user_version") == FORMAT_VERSION


def test_the_members_of_format_1_gain_no_features_even_when_their_story_is_run_again(tmp_path):
    with aw.Campaign.open(shutil.copy(KEPT / "format-1-5e.athas", tmp_path)) as c:
        while c.journal[-1].command != "add_member":
            c.undo()
        c.amend(c.journal[-1], race="mul")
        assert {"mul", "elf"} <= {member.race for member in c.party.values()}
        assert not any(member.features for member in c.party.values())


def test_an_article_of_format_2_is_renamed_and_the_story_still_runs_again(tmp_path):
    with aw.Campaign.open(shutil.copy(KEPT / "format-2-5e.athas", tmp_path)) as c:
        defined = next(entry for entry in c.journal if entry.command == "define")
        c.set_conditions(weather="Ash fall")
        c.rename_article("weather", "Ash fall", "Soot")
        c.amend(defined, text="Grey.")
        assert (c.world.main_group.weather.name, c.world.main_group.weather.text) == (
            "Soot",
            "Grey.",
        )


@pytest.mark.parametrize(("changed", "largest"), [(False, "medium"), (True, "")])
def test_a_hut_of_format_2_follows_the_book_unless_the_gm_changed_it(changed, largest, tmp_path):
    with aw.Campaign.open(shutil.copy(KEPT / "format-2-tiny-hut.athas", tmp_path)) as c:
        if not changed:
            c.undo()
        (hut,) = c.world.members[0].features
        assert hut.effects[0].largest == largest and hut == c.world.almanac.find(
            "feature", hut.name
        )


def test_a_route_that_format_2_saved_and_then_refused_opens_whole(tmp_path):
    with aw.Campaign.open(shutil.copy(KEPT / "format-2-mixed-grounds.athas", tmp_path)) as c:
        assert [entry.command for entry in c.journal[-3:]] == ["start_route", "end_day", "note"]
        assert c.world.groups[0].conditions.ground == ""
        c.end_day()
        assert c.world.groups[0].conditions.ground == "Road"


def test_each_group_of_format_2_is_where_it_was(tmp_path):
    """Two days out of Tyr: by the map, by typed legs, by a stock route, and with a day lost."""
    with aw.Campaign.open(shutil.copy(KEPT / "format-2-four-groups.athas", tmp_path)) as c:
        assert [
            (
                march_view(c.world, group.id, c.repo.rules).where,
                c.world.course(group.id).miles,
                group.conditions.terrain,
            )
            for group in c.world.groups
        ] == [
            ("20 miles to Silver Spring", 83, "normal"),
            ("39 miles out of Tyr", 41, "difficult"),
            ("20 miles to Silver Spring", 83, "normal"),
            ("2 miles to Skonz", 33, "normal"),
        ]
