"""Saving routes and following them in play."""

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor, facts_for, view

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
        today = group.conditions
        party.end_day()
        days.append((group.way_left.miles, today.terrain, today.water_ration, party.water))
    assert days == [
        (60, "normal", "half", 7),
        (36, "normal", "half", 8),
        (12, "difficult", "full", 6),
    ]
    assert "reaches the end of “Way”" in repr(party.journal[-1])


def test_passing_days_stops_on_arrival(party):
    party.start_route("Way", legs=LEGS)
    assert "Party arrived" in repr(party.pass_days(9))
    assert party.day == 4


def test_the_odds_from_here_take_what_is_left_as_the_gm_has_it(party):
    party.start_route("Way", legs=LEGS)
    party.end_day()
    assert (party.forecast().miles, party.forecast().arrival_day) == (36, 2)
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
            "Tyr to Nibenay": 182, "Tyr to Draj": 220,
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
    assert party.world.groups[0].way_left.miles == 76


def test_players_learn_nothing_of_what_lies_ahead(party):
    player = Actor("player", party.party["Korgan"].id)

    def known():
        facts = [facts_for(entry.facts, player) for entry in party.journal]
        return repr((view(party.world, player, party.keeper.rules), facts))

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


def test_the_slain_are_charted_as_dead(c):
    for name in ("W0", "W1", "W2"):
        c.add_member(name)
    c.kill("W0")
    c.end_day()
    assert [row["exhaustion"] for row in c.history("health")] == [6, 1, 1]
