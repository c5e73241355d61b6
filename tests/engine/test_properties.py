"""What holds after any run of commands. Each seed is one evening of a GM doing anything."""

import random
from collections import Counter
from contextlib import suppress

import pytest

import athas_widgets as aw
from athas_widgets.rules.saga.cards import DECK
from tests.engine.random_play import any_command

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


@pytest.mark.parametrize(("rules", "seed"), EVENINGS)
def test_no_gallon_or_pound_appears_or_vanishes_without_a_journal_entry(rules, seed):
    with aw.Campaign.demo(rules, seed=seed) as campaign:
        for before, outcome in evening(campaign, seed):
            for supply in ("water", "food"):
                was, now = (
                    sum(h.pack.amount(supply) for h in w.holders) for w in (before, campaign.world)
                )
                assert now - was == sum(getattr(fact, supply) for fact in outcome.facts), outcome
            for holder in campaign.world.holders:
                assert holder.pack.room >= 0
                assert all(lot.amount > 0 for lot in holder.pack.lots)
            assert "{" not in repr(outcome)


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


@pytest.mark.parametrize(("rules", "seed"), EVENINGS[::4])
def test_every_widget_draws_every_state(rules, seed, closing):
    campaign, rng = closing(aw.Campaign.demo(rules, seed=seed)), random.Random(seed)
    kinds = [aw.Banner, aw.Camp, aw.Chronicle, aw.PlayerSheet, aw.PartySheet]
    widgets = [
        closing(k(campaign)) for k in [*kinds, aw.ForageRoller if rules == "5e" else aw.DeckDrawer]
    ]
    for _, outcome in evening(campaign, seed, 120):
        for widget in widgets:
            widget.do_show(
                open=rng.choice(campaign.world.holders).id if campaign.world.holders else "",
                tab=rng.choice(["health", "goods", "sheet", "travel"]),
                tool=rng.choice(["add", "caravan", "sources", "pass", "wounds", "real", "find"]),
                entry=outcome.id,
                **{name: rng.random() < 0.3 for name in ("each", "dice", "only")},
            )
            assert "aw-waiting" not in widget.html
        assert f"Day {campaign.day}<" in widgets[0].html
