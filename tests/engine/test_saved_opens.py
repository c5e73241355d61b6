"""After any command, with any values that its form allows, the campaign is whole and usable."""

import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup, SoupStrainer

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.files.exports import EXPORTS
from athas_widgets.ruleset import ruleset
from athas_widgets.storage.checks.values import UnsoundError
from tests.engine.random_play import OWN, SHARED, any_command

both_rules = pytest.mark.parametrize("rules", ["5e", "saga"])
GMS_WIDGETS = [aw.Banner, aw.PartySheet, aw.Camp, aw.Chronicle, aw.Map, aw.Market, aw.Almanac]
GMS_WIDGETS += [aw.HouseRules, aw.Files, aw.PlayerLinks, aw.Trends, aw.JourneyPlanner, aw.Prep]
OF_THE_RULES = {"5e": aw.ForageRoller, "saga": aw.DeckDrawer}


def odd_evening(campaign, rng, steps):
    """Yields each outcome. The check on writing is a last defence, and no command may need it."""
    for _ in range(steps):
        before, (name, arguments) = campaign.world, any_command(rng, campaign, odd=0.5)
        try:
            yield campaign.run(name, **arguments)
        except aw.AthasError as refusal:
            assert not isinstance(refusal.__cause__, UnsoundError), (name, arguments, refusal)
            assert campaign.world == before
        if rng.random() < 0.05:
            with suppress(aw.AthasError):
                entry = rng.choice(campaign.journal[-5:])
                rng.choice([campaign.undo, lambda e=entry: campaign.amend(e, strike=True)])()


@both_rules
def test_every_command_has_a_generator(rules):
    assert {*SHARED, *OWN[rules]} == set(ruleset(rules).commands)


def test_every_widget_is_drawn_here():
    public = {kind for name in aw.__all__ if isinstance(kind := getattr(aw, name), type)}
    widgets = {kind for kind in public if issubclass(kind, aw.Widget)}
    others = {aw.Widget, aw.StartPage, aw.PlayerSheet}
    assert widgets == {*GMS_WIDGETS, *OF_THE_RULES.values(), *others}


@pytest.mark.slow
@both_rules
def test_every_command_is_accepted_in_random_play(rules):
    waiting = set(ruleset(rules).commands)
    for seed in range(60):
        with aw.Campaign.demo(rules, seed=seed) as campaign:
            waiting -= {o.command for o in odd_evening(campaign, random.Random(seed), 150)}
        if not waiting:
            break
    assert not waiting


def assert_exports_import_again(campaign, folder):
    folder.mkdir()
    files = {name: folder / f"out{export.ending}" for name, export in EXPORTS.items()}
    if not (living := [member for member in campaign.world.members if member.alive]):
        with pytest.raises(aw.AthasError, match="nobody alive"):
            campaign.export_roster(files.pop("roster"))
    for name, file in files.items():
        file.write_bytes(EXPORTS[name].make(campaign.repo))
    with aw.Campaign.open(files["campaign"]) as copy:
        assert copy.world == campaign.world
        assert list(map(str, copy.journal)) == list(map(str, campaign.journal))
    with aw.Campaign.create(None, campaign.rules) as fresh:
        fresh.import_almanac(files["almanac"])
        # One that was renamed has the id of its first name.
        back, sent = ({replace(a, id="") for a in c.world.articles} for c in (fresh, campaign))
        assert back == sent
        if "roster" in files:
            fresh.import_members(files["roster"])
            assert Counter(m.name for m in fresh.world.members) == Counter(m.name for m in living)
    with aw.Campaign.create(None, campaign.rules) as fresh:
        fresh.import_members(files["template"])


@both_rules
def test_the_exports_of_an_empty_campaign_import_again(rules, closing, tmp_path):
    assert_exports_import_again(closing(aw.Campaign.create(None, rules)), tmp_path / "out")


def test_totals_past_the_limit_on_one_amount_import_again(c, closing, tmp_path):
    c.add_member("A")
    for _ in range(2):
        c.add_container("A", "Cistern", gallons=10**6, weight=10**6, count=10_000, full=True)
        c.add_gear("A", "Ziggurat", 10**6, count=10_000)
        c.add_supplies("A", food=10**6, coins=10**6)
        c.consume("A", water=10**6)
    c.add_supplies("A", water=10**6, food=10**6, private=True)
    for prime in (999_983, 999_979, 999_961, 999_959, 999_953, 999_931):
        c.add_supplies("A", food=f"1/{prime}")
    (fresh := closing(aw.Campaign.create(None, "5e"))).import_members(
        c.export_roster(tmp_path / "party.csv")
    )
    for figure in ("water", "food", "purse", "gear_lb", "drunk"):
        assert getattr(fresh.party["A"], figure) == pytest.approx(getattr(c.party["A"], figure))


@pytest.mark.slow
@both_rules
@pytest.mark.parametrize("seed", range(4))
def test_the_file_opens_again_and_its_exports_import_again(rules, seed, tmp_path):
    with aw.Campaign.demo(rules, path := tmp_path / "c.athas", seed) as campaign:
        campaign.repo.database.sql.execute("PRAGMA synchronous = OFF")
        for step, _ in enumerate(odd_evening(campaign, random.Random(seed), 150), 1):
            with aw.Campaign.open(path) as again:
                assert again.world == campaign.world
            if step % 30 == 0:
                assert_exports_import_again(campaign, tmp_path / str(step))
        assert_exports_import_again(campaign, tmp_path / "last")


def open_something(widget, rng):
    """Press one of the buttons that show more of it."""
    page = BeautifulSoup(widget.html, "html.parser", parse_only=SoupStrainer("button"))
    if buttons := page.select("button[data-do=show][data-args]"):
        widget.do_show(**json.loads(rng.choice(buttons)["data-args"]))


@pytest.mark.slow
@both_rules
@pytest.mark.parametrize("seed", range(2))
def test_every_widget_draws_every_state(rules, seed, closing, tmp_path):
    campaign = closing(aw.Campaign.demo(rules, tmp_path / "c.athas", seed))
    rng = random.Random(seed)
    widgets = [closing(kind(campaign)) for kind in (*GMS_WIDGETS, OF_THE_RULES[rules])]
    widgets.append(closing(aw.PlayerSheet(campaign)))
    (seat := aw.Table.of(campaign)).actor = Actor("player", campaign.world.members[0].id)
    phone = closing(aw.PlayerSheet(seat))
    for outcome in odd_evening(campaign, rng, 100):
        for widget in rng.sample([*widgets, phone], 5):
            open_something(widget, rng)
        for widget in widgets:
            assert 'aw-waiting"' not in widget.html, (type(widget), outcome, widget.html)
        assert f"Day {campaign.day}<" in widgets[0].html
