from dataclasses import replace
from fractions import Fraction as F
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.rules.saga import action as steps
from athas_widgets.rules.saga.cards import DECK, Card, read_card
from athas_widgets.rules.saga.odds import odds
from athas_widgets.rules.saga.state import Hero, SagaWorld
from athas_widgets.rules.turn import Turn
from tests.parties import cards, fact, refused, stacked


@pytest.fixture
def table(s, closing):
    def lay(hand, top="", **sheet):
        s.add_member("A", **sheet)
        return closing(stacked(s, top, A=hand))

    return lay


@pytest.mark.parametrize(
    "typed", ["7 swords", "Seven of Swords", "7 of swords", " 7  OF sword ", "7swords"]
)
def test_cards_as_people_type_them(typed):
    assert read_card(typed) == Card(7, "swords")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("10 of swords", "1 to 9"),
        ("0 of dragons", "1 to 10"),
        ("7 of cups", "suits are"),
        ("ace", "like “7"),
    ],
)
def test_a_card_that_does_not_exist(table, typed, cause):
    s = table("")
    with refused(s, cause):
        s.act("A", "spirit", 8, typed)


def test_a_trump_chain(table):
    s = table("2 hearts", "9 orbs, 4 hearts, 1 dragons")
    acted = fact(s.act("A", "spirit", "challenging", "2 of Hearts"), "acted")
    assert (acted.data["values"], acted.data["total"], acted.data["success"]) == (
        [2, 4, 1],
        12,
        True,
    )
    assert Card(9, "orbs") in s.party["A"].hand
    assert s.world.discards == cards("2 hearts, 4 hearts, 1 dragons")


def test_a_flipped_dragon_is_no_mishap(table):
    s = table("2 hearts", "9 orbs, 1 dragons")
    assert not fact(s.act("A", "spirit", 12, "2 hearts"), "acted").data["mishap"]


def test_the_chance_of_that_play(table):
    s = table("2 hearts", hand_size=1)
    assert odds(
        s.world, steps.propose(s.world.members[0], "spirit", 12), Card(2, "hearts")
    ).success == F(3, 5)


@pytest.mark.parametrize(("card", "mishap"), [("3 of Dragons", True), ("4 of Dragons", False)])
def test_a_dragon_on_a_failure_is_a_mishap(table, card, mishap):
    acted = fact(table(card, spirit=4).act("A", "spirit", 8, card), "acted")
    assert (acted.data["mishap"], acted.data["success"]) == (mishap, not mishap)


def test_opposition_adds_to_the_difficulty(table):
    s = table("7 orbs")
    assert not fact(s.act("A", "strength", 8, "7 orbs", opposition=5), "acted").data["success"]


@pytest.mark.parametrize(
    ("ability", "switch", "total"),
    [
        ("endurance", None, 4),
        ("strength", None, 4),
        ("spirit", None, 6),
        ("spirit", True, 4),
        ("strength", False, 6),
    ],
)
def test_the_penalty(table, ability, switch, total):
    s = table("1 orbs", current_endurance=3)
    assert fact(s.act("A", ability, 8, "1 orbs", penalised=switch), "acted").data["total"] == total


def test_the_edge(table):
    s = table("1 orbs, 3 hearts, 4 orbs", "9 moons, 8 moons", edge=3, hand_size=3)
    s.act("A", "spirit", 9, "1 orbs")
    with refused(s, "above A’s Edge of 3"):
        s.play_edge("A", "4 orbs")
    with refused(s, "not in A’s hand"):
        s.play_edge("A", "2 orbs")
    acted = fact(s.play_edge("A", "3 hearts"), "acted")
    assert (acted.data["values"], acted.data["success"]) == ([1, 3], True)
    assert s.party["A"].hand == cards("4 orbs, 9 moons, 8 moons")


def test_the_edge_is_not_offered_after_a_success_and_a_call_for_it_still_works(table):
    s = table("4 orbs, 3 hearts", "9 moons, 8 moons", edge=3, hand_size=2)
    assert fact(s.act("A", "spirit", 9, "4 orbs"), "acted").data["success"]
    assert s.world.actions == ()
    s.play_edge("A", "3 hearts")
    assert s.party["A"].hand == cards("9 moons, 8 moons")
    with refused(s, "no action waiting"):
        s.play_edge("A")


def test_the_edge_is_for_its_named_actions(table):
    s = table("5 orbs, 6 orbs, 1 dragons", "9 moons", edge=3, edge_in="Tracking", hand_size=3)
    s.act("A", "spirit", 24, "5 orbs", name="climbing")
    assert s.world.actions == ()
    s.act("A", "spirit", 24, "6 orbs", name="tracking")
    assert not fact(s.play_edge("A", "1 dragons"), "acted").data["mishap"]


def test_a_card_not_in_the_hand(table):
    s = table("1 orbs", hand_size=1)
    with refused(s, "2 of Orbs is not in A’s hand"):
        s.act("A", "spirit", 8, "2 orbs")


def test_a_narrators_character_plays_the_top_card(table):
    s = table("", "2 swords, 3 orbs", hand_size=0)
    assert fact(s.act("A", "strength", 8), "acted").data["total"] == 10


def test_wounds_are_paid_with_cards_until_healed(table):
    s = table("2 orbs, 5 orbs, 9 orbs", hand_size=3)
    with refused(s, "worth 2, and the damage is 4"):
        s.wound("A", 4, ["2 orbs"])
    s.wound("A", 4)
    assert s.party["A"].hand == cards("2 orbs, 9 orbs")
    s.wound("A", 30)
    with refused(s, "unconscious"):
        s.act("A", "spirit", 8, "2 orbs")
    s.heal("A", 9)
    assert len(s.party["A"].hand) == 3


@pytest.mark.parametrize(("quests", "size"), [(0, 1), (1, 2), (3, 3), (4, 4), (28, 8), (99, 9)])
def test_hand_size_by_quests(s, quests, size):
    s.add_member("A", quests=quests)
    assert len(s.party["A"].hand) == size


def test_a_deal_leaves_twenty_cards(s):
    for n in range(6):
        s.add_member(f"H{n}", hand_size=9)
    with refused(s, "leave 19 cards"):
        s.add_member("Last", hand_size=9)
    s.add_member("Last", hand_size=8)
    with refused(s, "needs 20"):
        s.deal("Last", 9)


def test_the_discards_are_shuffled_when_the_pile_is_empty(s):
    drawn = [card for _ in range(82) for card in fact(s.draw(), "drew").cards]
    assert sorted(drawn) == sorted(map(str, DECK))
    s.draw()
    assert (len(s.world.pile), len(s.world.discards)) == (81, 1)


def test_a_tables_own_deck_is_asked_for_one_card_at_a_time(s):
    s.add_member("A", armor="very heavy", edge=2)
    s.use_own_deck()
    pile = s.world.pile
    s.armor_scene()
    stages = []
    for step, card in [
        ("play", "1 helms"),
        ("reveal", "2 helms"),
        ("reveal", "3 orbs"),
        ("play_edge", "2 orbs"),
    ]:
        s.run(step, member="A", card=card)
        stages.append(s.world.actions[0].stage)
    s.reveal("A", "red")
    assert stages == ["flip", "flip", "edge", "aura"]
    assert (s.party["A"].current_endurance, s.party["A"].hand, s.world.pile) == (4, (), pile)


class Unshuffled(Turn):
    """Brute force does the shuffling, by trying every order of the discards."""

    def shuffled(self, things):
        return tuple(things)


def played_out(world, action, card):
    turn = Unshuffled(world.chance, 1)
    world, action = steps.play_card(world, action, card, turn, own_deck=False)
    world, action = steps.carry_on(world, action, turn, wait=False)
    if action.stage == "edge":
        hero = world.members[0]
        best = max(steps.edge_cards(hero.hand, hero.edge))
        # The Edge card's own replacement plays no part, and these few cards may have run out.
        action = replace(action, edge_card=best)
    return action


FEW = [card for card in DECK if card.suit in ("hearts", "orbs", "dragons") and card.value < 7]


@pytest.mark.slow
@settings(max_examples=120)
@given(
    st.permutations(FEW),
    st.integers(0, 5),
    st.integers(0, 4),
    st.integers(6, 18),
    st.sampled_from([0, 2]),
)
def test_the_odds_are_those_of_every_order_of_the_unseen_cards(dealt, in_pile, edge, target, held):
    hand, rest = tuple(dealt[:held]), dealt[held:]
    pile = rest[:in_pile]
    discards = [*rest[in_pile : in_pile + 2], Card(1, "moons"), Card(5, "moons")][
        : 4 if in_pile < 4 else 0
    ]
    if not discards:
        pile = [*pile[:4], Card(1, "moons"), Card(5, "moons")]
    hero = Hero(id="#1", name="A", hand=hand, hand_size=held, edge=edge)
    action = steps.propose(hero, "spirit", target)
    world = SagaWorld(members=(hero,), pile=tuple(pile), discards=tuple(discards))
    for card in hand or [None]:
        orders = [
            replace(world, pile=p, discards=d)
            for p in permutations(pile)
            for d in permutations(discards)
        ]
        ends = [played_out(order, action, card) for order in orders]
        exact = odds(world, action, card)
        assert exact.success == F(sum(end.success for end in ends), len(ends))
        assert exact.mishap == F(sum(end.mishap for end in ends), len(ends))
        assert odds(orders[-1], action, card) == exact


def test_a_half_finished_action_is_saved(s, tmp_path):
    s.add_member("A", edge=3)
    with stacked(s, path=tmp_path / "a.athas", A="9 orbs, 1 orbs") as first:
        first.act("A", "spirit", 15, "9 orbs")
    with aw.Campaign.open(tmp_path / "a.athas") as second:
        assert fact(second.play_edge("A", "1 orbs"), "acted").data["success"]


def test_an_entry_before_a_real_die_can_be_amended(s):
    s.add_member("A")
    s.define("table", "Omens", die=4, rows=[{"roll": "1-4", "text": "Drums."}])
    drawn = s.draw()
    s.roll_table("Omens", roll=2)
    s.amend(drawn, count=2)
    assert len(s.world.discards) == 2
