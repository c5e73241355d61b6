"""Every command, under every role and every leave."""

import random
from contextlib import suppress
from dataclasses import replace
from typing import get_args

import pytest

import athas_widgets as aw
from athas_widgets.engine.actors import Actor
from athas_widgets.engine.perform import perform
from athas_widgets.rules.world import Permission
from tests.engine.random_play import any_command
from tests.formats.samples import play_every_command
from tests.parties import refused, walker

PACK = {
    *("hand_over", "lose", "leave_pile", "add_gear", "mark_supplies"),
    *("consume", "set_conditions", "cast"),
}
OPEN = {
    "5e": {"roll": {"forage", "roll_saves"}, "pack": {*PACK, "short_rest"}},
    "saga": {"roll": {"play", "play_edge", "pay_wound"}, "pack": {*PACK, "wound", "edit_member"}},
}
AS_A_PLAYER = {
    "consume": {"own": True},
    "add_gear": {"remember": False},
    "forage": {"rolls": [20, 2]},
}
GROUPS_OWN = ("members", "stores", "sources", "chance", "groups")
CARDS = ("pile", "discards", "actions", "last_action", "last_drawn", "thirst_has_killed")


def attempts(c):
    """Each command of the samples and of a random game, with the world that it was given."""
    if c.rules == "5e":
        # R19 moves everyone's goods on the day's first forage, whoever begins it.
        c.set_conditions(share_loads=False)
    play_every_command(c)
    c.set_conditions(member="Sefa", water_ration="half")
    if c.rules == "saga":
        c.edit_member("Brannoc", armor_on=False)
    with c.repo.reading() as store:
        for entry in c.journal[1:]:
            if entry.command in c.repo.rules.commands:
                yield store.world_before(entry.id), entry.command, entry.arguments
    rng = random.Random(1)
    for _ in range(150):
        name, arguments = any_command(rng, c)
        yield c.world, name, arguments
        with suppress(aw.AthasError):
            c.run(name, **arguments)


def forms_of(name, arguments, rules):
    """As the GM gave it, and with only what a player may give."""
    yield arguments
    if access := rules.commands[name].player_access:
        allowed = [access.whose, *access.others.split()]
        yield {k: v for k, v in arguments.items() if k in allowed} | AS_A_PLAYER.get(name, {})


def wealth(world):
    packs = [holder.pack for holder in world.holders]
    return [sum(getattr(pack, what) for pack in packs) for what in ("water", "food", "purse")]


def assert_only_their_own(name, me, before, after):
    for field in vars(before).keys() & before.__dataclass_fields__.keys() - {*GROUPS_OWN, *CARDS}:
        assert getattr(before, field) == getattr(after, field), (name, field)
    assert [g.conditions for g in before.groups] == [g.conditions for g in after.groups]
    for was in (holder for holder in before.holders if holder.id != me):
        now = after.holder(was.id)
        assert replace(now, pack=was.pack) == was, name
        # A gift, or a find that overflows, may add to another's pack.
        assert name in ("hand_over", "forage", "play", "play_edge") or now == was, name
        for what in ("water", "food", "purse", "gallons", "gear_lb"):
            assert getattr(now.pack, what) >= getattr(was.pack, what), (name, what)
    if before.players_may != "gain" and name not in ("forage", "play", "play_edge"):
        assert all(new <= old for new, old in zip(wealth(after), wealth(before), strict=True)), name


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_players_touch_nothing_of_anothers_and_a_screen_nothing_at_all(rules, closing):
    c = closing(aw.Campaign.demo(rules, seed=7))
    book, sent, taken = c.repo.rules, set(), {leave: set() for leave in get_args(Permission)}
    for world, name, given in attempts(c):
        sent.add(name)
        for leave, arguments in ((x, y) for x in taken for y in forms_of(name, given, book)):
            before = replace(world, players_may=leave)
            with pytest.raises(aw.AthasError, match="Only the GM"):
                perform(before, book, name, arguments, Actor("screen"))
            for me in (member.id for member in world.members):
                with suppress(aw.AthasError):
                    after, _ = perform(before, book, name, arguments, Actor("player", me))
                    assert_only_their_own(name, me, before, after)
                    taken[leave].add(name)
    assert sent == book.commands.keys()
    roll, pack = OPEN[rules].values()
    assert taken == {
        "watch": set(),
        "roll": roll,
        "pack": roll | pack,
        "gain": roll | pack | {"add_supplies", "add_container"},
    }


@pytest.fixture
def as_a(c):
    walker(c, water=1)
    walker(c, "B")
    return lambda name, /, **given: c.repo.submit(name, given, Actor("player", c.party["A"].id))


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("consume", {"member": "A", "water": 2, "own": True}, "only 1 gal"),
        ("consume", {"member": "A", "water": 2}, "their own pack"),
        ("short_rest", {"hit_dice": {"A": 1, "B": 1}}, "Only the GM"),
        ("short_rest", {"hit_dice": {"A": 1}, "rolls": {"B": [1]}}, "Only the GM"),
        ("set_conditions", {"member": None, "water_ration": "none"}, "Only the GM"),
        ("set_conditions", {"member": "A", "hot": False}, "Only the GM"),
        ("mark_supplies", {"holder": "A", "taint": "clean"}, "Only the GM"),
        ("add_container", {"holder": "A", "name": "barrel", "full": True}, "add water"),
        ("add_container", {"holder": "A", "name": "barrel", "count": 100}, "or containers"),
        ("consume", {"member": "A", "water": 1, "own": True, "rations": False}, "Only the GM"),
        ("set_conditions", {"member": "A", "rations": "full", "own": False}, "Only the GM"),
        ("short_rest", {"hit_dice": {"A": 0}, "exhaustion": True}, "Only the GM"),
        ("add_gear", {"holder": "A", "name": "Torch", "weight": 50}, "list of gear"),
        ("place_group", {"place": "Veiled cav"}, "^Only the GM can do that.$"),
    ],
)
def test_refusals(c, as_a, name, given, cause):
    c.add_place("Veiled cave", 1, 1, hidden=True)
    with refused(c, cause):
        as_a(name, **given)


def test_the_unconscious_and_the_dead_do_not_run_their_packs(c, as_a):
    c.damage("A", 99)
    with refused(c, "unconscious"):
        as_a("lose", holder="A", water=1)
    c.kill("A")
    with refused(c, "dead"):
        as_a("roll_saves", member="A")


def test_a_players_meal_does_not_share_out_the_load(c, as_a):
    c.add_gear("A", "Rock", 400)
    others = c.party["B"]
    as_a("consume", member="A", food=1, own=True)
    assert (c.party["A"].food, c.party["B"]) == (29, others)


def test_an_act_is_in_the_chronicle_under_the_players_name(c, as_a, closing, tmp_path):
    as_a("hand_over", giver="A", taker="B", food=1)
    assert c.journal[-1].by == c.party["A"].id
    assert "By <bdi>A</bdi>’s player" in closing(aw.Chronicle(c)).html
    assert "(by A’s player)" in c.export_chronicle(tmp_path / "log.md").read_text("utf-8")
    c.undo()
    assert c.party["A"].food == 30
