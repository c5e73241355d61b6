"""What holds after any run of commands. Each seed is one evening of a GM doing anything."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

import pytest

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.engine.changes import changes_between
from athas_widgets.files.campaigns import export_campaign
from athas_widgets.rules.saga.cards import DECK
from tests.engine.random_play import any_command

pytestmark = pytest.mark.slow

EVENINGS = [(rules, seed) for rules in ("5e", "saga") for seed in range(12)]


def evening(campaign, seed, steps=150):
    """Yields the world before each command that was accepted, and its outcome."""
    rng, accepted = random.Random(seed), 0
    for _ in range(steps):
        before = campaign.world
        name, arguments = any_command(rng, campaign)
        try:
            outcome = campaign.run(name, **arguments)
        except aw.AthasError:
            assert campaign.world == before
        else:
            accepted += 1
            yield before, outcome
    assert accepted > steps / 5


@pytest.fixture(scope="module", params=EVENINGS, ids=str)
def steps(request):
    """An evening's outcomes, each between the worlds before and after it."""
    rules, seed = request.param
    with aw.Campaign.demo(rules, seed=seed) as campaign:
        return [(before, outcome, campaign.world) for before, outcome in evening(campaign, seed)]


def test_no_gallon_or_pound_appears_or_vanishes_without_a_journal_entry(steps):
    for before, outcome, after in steps:
        for supply in ("water", "food"):
            was, now = (sum(h.pack.amount(supply) for h in w.holders) for w in (before, after))
            assert now - was == sum(getattr(fact, supply) for fact in outcome.facts), outcome
        for holder in after.holders:
            assert holder.pack.room >= 0
            assert all(lot.amount > 0 for lot in holder.pack.lots)
        assert "{" not in repr(outcome)


def test_no_difference_between_two_states_goes_unsaid(steps):
    for before, _, after in steps:
        changes = changes_between(before, after)
        assert bool(changes) == (replace(before, chance=after.chance) != after)
        assert all(c.what and c.before != c.after and "#" not in str(c) for c in changes), changes


@pytest.mark.parametrize(("rules", "seed"), EVENINGS[::3])
def test_undo_and_redo_restore_exactly_across_a_restart(rules, seed, tmp_path):
    with aw.Campaign.demo(rules, tmp_path / "c.athas", seed) as campaign:
        worlds = [before for before, _ in evening(campaign, seed)] + [campaign.world]
    with aw.Campaign.open(tmp_path / "c.athas") as campaign:
        for world in reversed(worlds[:-1]):
            campaign.undo()
            assert campaign.world == world
    with aw.Campaign.open(tmp_path / "c.athas") as campaign:
        for world in worlds[1:]:
            campaign.redo()
            assert campaign.world == world


@pytest.mark.parametrize("seed", range(20))
def test_all_82_cards_are_always_somewhere(seed):
    rng = random.Random(seed)
    with aw.Campaign.demo("saga", seed=seed) as s:
        for _ in evening(s, seed):
            with suppress(aw.AthasError):
                rng.choice(
                    [
                        s.undo,
                        s.redo,
                        lambda: s.amend(rng.choice(s.journal[-6:]), strike=True),
                        *[str] * 12,
                    ]
                )()
            world = s.world
            held = [card for hero in world.members for card in hero.hand]
            laid = [card for action in world.actions for card in action.on_table]
            assert Counter([*world.pile, *world.discards, *held, *laid]) == Counter(DECK)


@pytest.mark.parametrize(("rules", "seed"), EVENINGS[::2])
def test_an_amendment_that_changes_nothing_replays_to_the_same_party(rules, seed):
    with aw.Campaign.demo(rules, seed=seed) as campaign:
        note = campaign.note("Before")
        for _ in evening(campaign, seed, 80):
            pass
        before = campaign.world
        campaign.amend(note, text="After")
        assert (campaign.world.holders, campaign.world.groups) == (before.holders, before.groups)
        campaign.undo()
        assert campaign.world == before


@pytest.mark.parametrize(("rules", "seed"), EVENINGS[::2])
def test_what_is_saved_is_what_was_previewed_and_one_day_s_conditions_stay_there(rules, seed):
    rng, kept = random.Random(seed), 0
    with aw.Campaign.demo(rules, seed=seed) as campaign:
        for _ in evening(campaign, seed, 70):
            entry, before = rng.choice(campaign.journal[-8:]), campaign.world
            how = rng.choice([{"strike": True}, {"reroll": True}, {}, {}])
            if one_day := entry.command == "end_day" and not how:
                how = {"rations": rng.choice(["full", "half", "none"])}
            try:
                previewed = campaign.preview_amend(entry, **how)
            except aw.AthasError:
                continue
            assert campaign.world == before
            campaign.amend(entry, **how)
            kept += 1
            assert changes_between(before, campaign.world) == previewed
            assert not (one_day and any(change.what.endswith(" ration") for change in previewed))
    assert kept > 10


@pytest.mark.parametrize(("rules", "seed"), EVENINGS[::2])
def test_no_run_of_commands_undos_and_amendments_lets_a_link_open_another(rules, seed, tmp_path):
    """Each member is given a name that no other has had, so a name says who an id is."""
    rng, names, linked = random.Random(seed), (f"N{n}" for n in count()), {}
    campaign, backup = aw.Campaign.create(path := tmp_path / "c.athas", rules, seed), None
    with campaign:
        for _ in range(120):
            campaign.repo.database.sql.execute("PRAGMA synchronous = OFF")
            known = rng.sample(list(linked.values()), min(len(linked), 1))
            sheets = [{"sheet": {"name": name}} for name in (*known, next(names), next(names))]
            entry = rng.choice(campaign.journal)
            with suppress(aw.AthasError):
                match rng.randrange(10):
                    case 0 | 1:
                        campaign.undo()
                    case 2:
                        campaign.redo()
                    case 3:
                        campaign.import_sheets(members=sheets)
                    case 4:
                        campaign.amend(entry, strike=True)
                    case 5:
                        campaign.amend(entry, members=sheets)
                    case 6 if backup:
                        (tmp_path / "synced").write_bytes(backup)
                        (tmp_path / "synced").replace(path)
                    case 7:
                        backup = export_campaign(campaign.repo)
                    case _:
                        campaign.add_member(next(names), beast=True)
            for member in campaign.world.members:
                if member.id not in linked:
                    keys.issue(keys.Grant("player", path, member.id))
                assert linked.setdefault(member.id, member.name) == member.name
    assert len(linked) > 20
