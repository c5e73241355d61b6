import json
from itertools import count

import pytest

import athas_widgets as aw


@pytest.fixture
def saved(tmp_path):
    """Saves bytes, text or JSON as a file, in a folder of its own."""
    folders = count()

    def save(contents, name=None):
        if isinstance(contents, dict | list):
            contents, name = json.dumps(contents), name or "hero.json"
        path = tmp_path / str(next(folders)) / (name or "party.csv")
        path.parent.mkdir()
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return save


@pytest.fixture
def imported(saved, closing):
    """A new campaign into which the contents have been imported."""

    def into_new(contents, rules="5e"):
        campaign = closing(aw.Campaign.create(None, rules, seed=7))
        campaign.import_members(saved(contents))
        return campaign

    return into_new


@pytest.fixture
def refusal(c, saved):
    """The message with which an import is refused, having changed nothing."""

    def refused(contents, name=None, campaign=c):
        before = campaign.repo.head
        with pytest.raises(aw.AthasError) as error:
            campaign.import_members(saved(contents, name))
        assert campaign.repo.head == before
        return str(error.value)

    return refused


@pytest.fixture
def accepted():
    """A fuzz test adds whether each input got in. One that refused them all would prove little."""
    yield (outcomes := [])
    assert any(outcomes), f"all {len(outcomes)} inputs were refused"
