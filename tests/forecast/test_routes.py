"""Saving routes and following them in play."""

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view
from tests.parties import kinds, refused, way_left

LEGS = [
    {"miles": 30, "name": "Dunes", "oasis": True, "rations": "half"},
    {"miles": 30, "name": "Ash", "land": "unnoticed", "terrain": "difficult"},
]


@pytest.fixture
def party(c):
    c.add_member("Korgan", strength=30, con_save=30, water=8, food=20)
    return c


def test_each_leg_sets_its_conditions_until_the_group_arrives(party):
    party.start_route("Way", legs=LEGS)
    days = []
    while (group := party.world.groups[0]).journey:
        today, left = group.conditions, way_left(party)
        party.end_day()
        days.append((left.miles, today.terrain, today.water_ration, party.water))
    assert days == [
        (60, "normal", "half", 7),
        (36, "normal", "half", 8),
        (21, "difficult", "full", 6),
        (9, "difficult", "full", 4),
    ]
    assert "reaches the end of “Way”" in repr(party.journal[-1])
    assert party.world.groups[0].conditions == party.world.groups[0].standing


def test_passing_days_stops_on_arrival(party):
    party.start_route("Way", legs=LEGS)
    assert "Party arrived" in repr(party.pass_days(9))
    assert party.day == 5


def test_the_odds_from_here_take_what_is_left_as_the_gm_has_it(party):
    party.start_route("Way", legs=LEGS)
    party.end_day()
    assert (party.forecast().miles, party.forecast().arrival_day) == (36, 3)
    party.set_conditions(pace="halted")
    assert party.forecast().all_arrive == 0


def test_routes_are_kept_in_the_file(tmp_path):
    with aw.Campaign.demo("5e", tmp_path / "a.athas") as c:
        c.save_route("tyr to urik", LEGS)
        c.start_route("Tyr to Urik")
    with aw.Campaign.open(tmp_path / "a.athas") as c:
        miles = {name: route.miles for name, route in c.routes.items()}
        assert miles == {
            "tyr to urik": 60, "Tyr to Gulg": 130, "Tyr to Raam": 163, "Tyr to Balic": 163,
            "Tyr to Nibenay": 157, "Tyr to Draj": 220, "Tyr to Celik": 244,
        }  # fmt: skip
        c.remove_route("Tyr to Urik")
        assert c.routes["Tyr to Urik"].miles == 131
        assert c.forecast(runs=10).miles == 60
        c.leave_route()
        with pytest.raises(aw.AthasError, match="not on a route"):
            c.leave_route()


def test_setting_out_can_be_amended(party):
    begun = party.start_route("Way", legs=LEGS)
    party.end_day()
    party.amend(begun, legs=[{"miles": 100}])
    assert way_left(party).miles == 76


def test_players_learn_nothing_of_what_lies_ahead(party):
    player = Actor("player", party.party["Korgan"].id)

    def known():
        facts = [facts_for(entry.facts, player) for entry in party.journal]
        return repr((view(party.world, player, party.repo.rules), facts))

    party.start_route("Way", legs=LEGS)
    assert "Dunes" in known()
    assert not [secret for secret in ("unnoticed", "Ash", "oasis=True") if secret in known()]
    party.pass_days(2)
    assert party.world.groups[0].conditions.land == "unnoticed"
    assert "unnoticed" not in known()


def test_setting_out_takes_the_plans_foragers(c):
    for name in ("W0", "W1", "W2"):
        c.add_member(name)
    c.start_route("Tyr to Urik", foragers=["W1"])
    assert [bool(member.forages) for member in c.party.values()] == [False, True, False]


def test_the_slain_leave_the_chart_and_those_dead_of_thirst_stay(c, s):
    for campaign, figure, ends in ((c, "exhaustion", 6), (s, "endurance", 0)):
        campaign.add_member("Slain", race="kank")
        campaign.add_member("Dry", beast=True)
        campaign.add_member("Well", water_need=0, **({"food_need": 0} if campaign is c else {}))
        campaign.kill("Slain", "a tembo")
        for _ in range(6):
            campaign.end_day()
        last = {row["member"]: row[figure] for row in campaign.history("health")}
        assert (last.keys(), last["Dry"]) == ({"Dry", "Well"}, ends)


def test_a_short_bad_leg_counts_and_miles_stop_at_the_end(party):
    legs = [{"miles": 1}, {"miles": 20, "terrain": "difficult"}, {"miles": 50}]
    party.start_route("Way", legs=legs)
    assert "12½ miles in 8 hours at a normal pace, partly over difficult" in str(party.end_day())
    party.pass_days(9)
    assert (party.miles, party.day) == (71, 5)


def test_saga_spends_its_day_leg_by_leg_too(s):
    s.add_member("Sefa", water=9)
    legs = [{"miles": 15, "terrain": "road"}, {"miles": 4, "terrain": "mountains"}]
    s.start_route("Way", legs=legs)
    assert "17½ miles of road and mountains" in str(s.end_day())
    s.end_day()
    assert (s.miles, s.world.groups[0].journey) == (19, None)


@pytest.mark.parametrize(("miles", "saves"), [(24, 0), (25, 1), (30, 2), (99, 4)])
def test_hours_not_marched_need_no_save(party, miles, saves):
    party.start_route("Way", legs=[{"miles": miles}], hours=12)
    assert kinds(party.end_day()).count("forced_march") == saves


def test_the_rest_of_a_route_changes_and_the_miles_made_stand(party):
    party.start_route("Way", legs=[{"miles": 10}, {"miles": 40, "oasis": True}, {"miles": 30}])
    party.end_day()
    rest = [{"miles": 6, "terrain": "difficult"}, {"miles": 50, "oasis": True}, {"miles": 1}]
    expected = party.forecast(legs=rest, pace="slow", runs=5)
    party.change_route(legs=rest, pace="slow")
    group = party.world.groups[0]
    assert ([leg.miles for leg in way_left(party).legs], group.journey.made) == ([6, 50, 1], 24)
    assert (party.miles, way_left(party).miles, group.conditions.terrain) == (24, 57, "difficult")
    assert party.forecast(runs=5).supplies == expected.supplies
    assert party.routes["Way"].miles == 80
    with refused(party, "No oasis lies ahead at the end of leg 2"):
        party.change_route(dry=2)
    party.change_route(dry=3)
    assert not way_left(party).oases()
    with refused(party, "from 1 to 30"):
        party.change_route(legs=[{"miles": 1}] * 31)


def test_correcting_the_count_of_miles_moves_nobody(party):
    party.start_route("Way", legs=LEGS)
    party.edit_group("Party", miles=45)
    assert (party.miles, way_left(party).miles) == (45, 60)
