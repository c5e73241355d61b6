"""Every campaign that can be made downloads, and comes back by upload."""

import pytest

import athas_widgets as aw
from athas_widgets.access.hosting import Hosting
from athas_widgets.engine import limits
from athas_widgets.files.campaigns import export_campaign
from tests.widgets.test_widgets import send

pytestmark = pytest.mark.slow

HOSTED = Hosting("hosted", most_campaign_bytes=50 * limits.MB)


def fed(c, members):
    for number in range(members):
        c.add_member(f"Walker {number}")
    c.add_source("Inn", daily=True)


def a_year_amended_eight_times(c):
    fed(c, 6)
    note = c.note("Day one.")
    for _ in range(365):
        c.end_day()
    for number in range(8):
        c.amend(note, text=f"Day one, told {number} ways.")
        note = next(entry for entry in c.journal if entry.command == "note")


def forty_on_day_431(c):
    fed(c, 40)
    for _ in range(430):
        c.end_day()


def the_most_members_for_the_most_days(c):
    fed(c, limits.MEMBERS)
    c.pass_days(limits.DAYS_TO_PASS, town=True)
    assert c.day == 366


def what_packs_best(c):
    remarks = ["a" * limits.NOTE_LETTERS] * 200
    members = [{"sheet": {"name": f"W{number}"}, "assumed": remarks} for number in range(6)]
    c.import_sheets(members=members)


@pytest.mark.parametrize(
    "play",
    [
        a_year_amended_eight_times,
        forty_on_day_431,
        the_most_members_for_the_most_days,
        what_packs_best,
    ],
)
def test_a_campaign_at_the_limits_restores_on_a_hosted_site(c, play, closing, served, home):
    play(c)
    data = export_campaign(c.repo)
    served(HOSTED)
    start = closing(aw.StartPage(aw.Table()))
    start.table.connect("", "")
    piece = {"name": "c.athas", "size": len(data), "offset": 0, "place": 0, "files": 1}
    assert "#key=" in send(start, "do", "upload", **piece, data=data)["go"]
    (restored,) = (home / "campaigns").iterdir()
    assert closing(aw.Campaign.open(restored)).world == c.world
