"""What is saved opens."""

from dataclasses import replace

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.engine.commands.notes import Note
from athas_widgets.engine.commands.supplies import Consume
from athas_widgets.rules.facts import Roll


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_route_whose_legs_name_a_ground_only_in_part_opens_again(rules, tmp_path):
    with aw.Campaign.demo(rules, path := tmp_path / "c.athas") as c:
        c.set_conditions(ground="road")
        c.start_route("R", legs=[{"miles": 30, "ground": "none"}, {"miles": 30}])
        world = c.world
    with aw.Campaign.open(path) as c:
        assert c.world == world


def spoil_the_state(self, world, turn, rules):
    return world.put(replace(world.members[0], group="#999"))


def spoil_a_type(self, world, turn, rules):
    return replace(world, players_may="anything")


def spoil_the_entry(self, world, turn, rules):
    turn.tell("note", text="x")
    turn.facts[-1] = replace(turn.facts[-1], rolls=(Roll(20, 21),))
    return world


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize(
    ("fault", "found"),
    [(spoil_the_state, "not there"), (spoil_a_type, "players_may"), (spoil_the_entry, "dice")],
)
def test_a_faulty_command_is_refused_with_nothing_changed(fault, found, tmp_path, monkeypatch):
    with aw.Campaign.demo("5e", path := tmp_path / "c.athas") as c:
        world, saved = c.world, path.read_bytes()
        with monkeypatch.context() as patch, pytest.raises(aw.AthasError, match=found):
            patch.setattr(Note, "apply", fault)
            c.note("Sand.")
        assert (c.world, path.read_bytes()) == (world, saved)
        c.note("Sand.")


def test_an_amendment_is_checked_at_every_entry_that_it_runs_again(closing, monkeypatch):
    c = closing(aw.Campaign.demo("5e"))
    renamed = c.rename("One")
    c.note("Sand.")
    journal = c.journal
    monkeypatch.setattr(Note, "apply", spoil_the_entry)
    with pytest.raises(aw.AthasError, match="nothing was changed"):
        c.amend(renamed, name="Two")
    assert (c.name, c.journal) == ("One", journal)


def test_a_player_is_not_told_what_was_found(closing, monkeypatch):
    c = closing(aw.Campaign.demo("5e"))
    me = c.world.members[0].id
    monkeypatch.setattr(Consume, "apply", spoil_the_state)
    with pytest.raises(aw.AthasError, match="after that, so nothing"):
        c.repo.submit("consume", {"member": me, "water": 0.25, "own": True}, Actor("player", me))
