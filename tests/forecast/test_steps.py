"""Play, previews and forecasts follow one list of steps, and cannot drift apart unnoticed."""

from dataclasses import fields, replace

import pytest
from hypothesis import Phase, given, settings

import athas_widgets as aw
from athas_widgets.rules.dnd5e import day as day_5e
from athas_widgets.rules.nightfall import Step, Time
from athas_widgets.rules.saga import day as day_saga
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from tests.forecast import articles
from tests.forecast import test_twins as twins
from tests.forecast.parties import CONDITIONS, HOUSE, OWN


def sandstorm(day):
    for member in day.world.present(day.group):
        day.world = day.world.repacked({member.id: member.pack.with_lots(())})


def gamble(day):
    day.turn.below(20)


@pytest.fixture(params=RULESET_NAMES)
def with_step(request, closing):
    """A ready party, under rules that have one more step."""
    steps = ruleset(request.param).steps
    campaign, usual = closing(aw.Campaign.demo(request.param)), list(steps)
    campaign.leave_route()

    def add(play):
        steps.insert(0, Step(Time.DAWN, play))
        return campaign

    yield add
    steps[:] = usual


def test_play_and_the_preview_take_a_new_step_and_the_forecast_refuses_to_go_without(with_step):
    c = with_step(sandstorm)
    assert c.repo.rules.views().camp(c.world, {}).after.stock("water") == 0
    with pytest.raises(NotImplementedError, match="no step “sandstorm”"):
        c.forecast(days=3)
    c.end_day()
    assert c.water == 0


def test_a_preview_never_rolls(with_step):
    c = with_step(gamble)
    with pytest.raises(RuntimeError, match="needs a `foresee`"):
        c.repo.rules.views().camp(c.world, {})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("steps", "comparison", "setting"),
    [
        (day_5e.STEPS, twins.test_5e_days, lambda day: day.world.house.unsheltered_hit_dice),
        (
            day_5e.STEPS,
            twins.test_5e_days,
            lambda day: not day.world.groups[0].conditions.long_rest,
        ),
        (day_saga.STEPS, twins.test_saga_days, lambda day: day.world.house.desperate_under_half),
    ],
    ids=["a 5e house rule", "a condition", "a SAGA house rule"],
)
def test_an_effect_that_only_play_has_fails_the_comparison(steps, comparison, setting, monkeypatch):
    first = steps[0]

    def changed(day):
        first.play(day)
        if setting(day):
            sandstorm(day)

    changed.__name__ = first.name
    # It need only fail, and not find its simplest example.
    quick = settings(twins.MANY, phases=[Phase.generate])
    monkeypatch.setattr(comparison, "_hypothesis_internal_use_settings", quick)
    steps[0] = replace(first, play=changed)
    try:
        with pytest.raises(AssertionError):
            comparison()
    finally:
        steps[0] = first


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_the_comparison_varies_every_house_rule_and_condition(rules):
    with aw.Campaign.demo(rules) as c:
        assert HOUSE[rules].keys() == vars(c.world.house).keys()
        assert CONDITIONS[rules].keys() == vars(c.world.groups[0].conditions).keys()
        assert {field.name for field in fields(c.world.members[0].own)} == OWN[rules].keys()


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_the_comparison_draws_every_kind_of_effect(rules):
    terms, drawn = ruleset(rules).world_type.book.terms, set()

    @settings(max_examples=300, derandomize=True)
    @given(articles.effects(terms, "feature"))
    def note(effect):
        drawn.update([effect["effect"], *effect])

    note()
    daily = {key for key in terms.hazard.values() if key != "damage" or terms.daily_damage}
    assert drawn >= {*terms.kinds, *daily}
