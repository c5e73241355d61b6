"""A campaign saved in any format there has been still opens, whole."""

import json
import shutil

import pytest

import athas_widgets as aw
from athas_widgets.engine.database import FORMAT_VERSION
from athas_widgets.files.campaigns import adopt_campaign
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
        while campaign.keeper.head.undo_to:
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
        assert used == {*campaign.keeper.rules.commands, "begin", "amend"}
