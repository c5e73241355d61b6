"""What Camp says of tonight is what End day does."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.widgets.core.templating import tenths
from tests.forecast.parties import attempt, campaigns, routes
from tests.parties import kinds


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(["5e", "saga"]).flatmap(lambda r: st.tuples(campaigns(r), routes(r))))
def test_the_miles_and_what_is_left(party_and_legs):
    c, legs = party_and_legs
    with c:
        c.start_route("Way", legs=legs)
        for _ in range(5):
            for command in ("forage_all", "waive_desperation", "play_all", "search_all"):
                attempt(c.run, command)
            if not c.world.present():
                break
            before = c.world
            after = c.repo.rules.views().camp(before, {}).after
            facts = set(kinds(c.end_day()))
            # Camp gives the chance of these, since the dice decide them before supper.
            lost = "strayed" in facts and not before.groups[0].lost
            fell = any(was.awake != c.world.member(was.id).awake for was in before.members)
            fell = fell and facts & {"forced_march", "worn_down", "damaged"}
            if c.world.present() and not (lost or fell or "spilled" in facts):
                foreseen = (after.stock("water"), after.stock("food"), after.groups[0].miles)
                assert foreseen == (c.water, c.food, c.miles)


def test_camp_counts_an_oasis_in_what_it_leaves(closing):
    c = closing(aw.Campaign.demo("5e"))
    c.start_route("Way", legs=[{"miles": 20, "oasis": True}])
    html, water = closing(aw.Camp(c)).html, c.water
    c.end_day()
    assert c.water > water + 10 and f"leaves {tenths(c.water)} gal packed" in html


def test_camp_says_who_will_not_heal(c, closing):
    c.add_member("Pell", hp=0, water=4, food=4)
    c.set_conditions(shelter="none")
    html = closing(aw.Camp(c)).html
    assert "no shelter" in html and "risks nothing" not in html
