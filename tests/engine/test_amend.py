import pytest

from tests.parties import fact, refused, walker


def dice(campaign):
    return [roll.face for entry in campaign.journal for f in entry.facts for roll in f.rolls]


def test_later_commands_keep_their_dice_and_one_undo_reverses_it(c):
    walker(c, con_save=20)
    wrong = c.end_day(water={"A": 2})
    c.forage("A", "food", "abundant")
    c.end_day(water={"A": 1})
    before, rolled = c.world, dice(c)
    assert [str(change) for change in c.preview_amend(wrong, water={"A": 1})] == [
        "A: water: 17 gal → 18 gal"
    ]
    assert c.world == before
    c.amend(wrong, water={"A": 1})
    assert dice(c)[1:] == rolled
    after = c.world
    c.undo()
    assert c.world == before
    c.redo()
    assert c.world == after


def test_a_typed_die_keeps_its_job(c):
    walker(c, water=1, hp=1, max_hp=20)
    c.end_day(hit_dice={"A": 1}, rolls={"A": [17, 4]})
    c.amend(c.journal[1], water=9)
    assert fact(c.journal[2], "hit_dice").data["faces"] == [4]
    assert c.party["A"].hp == 5


def test_a_die_that_was_typed_wrong(c):
    walker(c)
    night = c.end_day(water={"A": 1}, rolls={"A": [7]})
    c.end_day(long_rest=False)
    c.amend(night, rolls={"A": [17]})
    assert (c.day, c.party["A"].exhaustion) == (3, 0)


def test_the_first_command_that_no_longer_fits_is_named(c):
    walker(c, food=0)
    found = c.add_supplies("A", food=5)
    c.end_day()
    c.consume("A", food=3)
    with refused(c, "“Consume” on day 2 would no longer fit: A cannot have 3 lb"):
        c.amend(found, food=4)


def test_striking_out_keeps_later_members_apart(c):
    extra = c.add_member("Extra")
    walker(c)
    c.damage("A", 3)
    c.amend(extra, strike=True)
    c.add_member("New")
    assert [(name, m.hp) for name, m in c.party.items()] == [("A", 5), ("New", 8)]


def test_an_amended_story_can_be_amended_again_but_not_by_its_old_entries(c):
    walker(c)
    day = c.end_day(day=1)
    c.end_day(day=2)
    c.amend(day, hot=False)
    with refused(c, "no longer in the chronicle"):
        c.amend(day, hot=True)
    c.amend(c.journal[2], strike=True)
    assert (c.day, c.water) == (2, 18)
    with refused(c, "cannot be amended"):
        c.amend(c.journal[0], strike=True)


def test_later_commands_keep_their_cards(s):
    s.add_member("A", endurance=9, water=9)
    wrong = s.end_day(water={"A": 0.5})
    drawn = fact(s.draw(3), "drew").cards
    s.amend(wrong, water=None)
    assert fact(s.journal[-2], "drew").cards == drawn


def test_a_new_draw_takes_no_card_that_a_later_command_drew(s):
    first = s.add_member("A", water=5, endurance=9)
    s.add_member("B", water_need=0)
    s.end_day()
    later, hand = fact(s.draw(), "drew").cards, s.party["B"].hand
    s.amend(first, hand_size=5)
    s.amend(s.journal[3], water={"A": 0.5})
    assert s.party["B"].hand == hand
    assert fact(s.journal[3], "dehydrated").cards != later == fact(s.journal[4], "drew").cards


def test_a_reroll_draws_new_cards_and_replaces_typed_dice(s, c):
    drawn = s.draw(5)
    s.amend(drawn, reroll=True)
    assert s.journal[1].facts[0].cards != drawn.facts[0].cards
    walker(c)
    c.amend(c.forage("A", "food", "limited", rolls=[3]), reroll=True)
    assert not c.journal[2].facts[0].rolls[0].typed


def test_members_go_by_the_names_that_they_have_now(c):
    walker(c)
    night = c.end_day(water={"A": 1}, rolls={"A": [7]})
    c.edit_member("A", name="Zed")
    c.amend(night, rolls={"Zed": [17]})
    assert c.party["Zed"].exhaustion == 0


def hot_days(c):
    """Whether each day that has ended was hot, by what A drank."""
    meals = [f for entry in c.journal for f in entry.facts if f.kind == "meal" and f.who == "#1"]
    return [meal.water == -2 for meal in meals]


@pytest.mark.parametrize("by_setting", [False, True])
def test_a_day_s_conditions_are_corrected_for_that_day_alone(c, by_setting):
    walker(c)
    if by_setting:
        c.set_conditions(hot=True)
    c.end_day() if not by_setting else c.pass_days(1)
    c.pass_days(3)
    assert list(map(str, c.preview_amend(c.journal[2], hot=False))) == ["A: water: 12 gal → 13 gal"]
    c.amend(c.journal[2], hot=False)
    assert hot_days(c) == [False, True, True, True]
    assert c.journal[2].arguments == {"hot": False}
    c.amend(c.journal[1], food=29)
    assert hot_days(c) == [False, True, True, True]
    with_it = c.preview_amend(c.journal[2], hot=False, from_then_on=True)
    assert "Party: hot: yes → no" in map(str, with_it)
    c.amend(c.journal[2], hot=False, from_then_on=True)
    assert hot_days(c) == [False] * 4


def test_what_a_corrected_entry_set_still_holds_on_later_days(c):
    walker(c)
    own = c.set_conditions(member="A", hot=False)
    c.end_day(pace="slow")
    c.end_day()
    c.amend(own, hot=True)
    c.amend(c.journal[3], pace="fast")
    assert (hot_days(c), c.miles) == ([True, False], 30 + 18)


def test_today_s_conditions_carry_over_as_ever(c):
    walker(c)
    c.amend(c.set_conditions(pace="slow"), pace="fast")
    c.end_day()
    c.end_day()
    c.amend(c.journal[1], food=29)
    assert c.miles == 60


def test_the_preview_names_what_is_not_on_a_sheet(c):
    walker(c)
    wagon, scores = c.add_vehicle(), c.edit_member("A", wisdom=14)
    hitch, well = c.hitch("A", "Wagon"), c.add_source("Well", daily=True)
    night = c.end_day(shelter="none")
    for entry, how, said in [
        (night, {"shelter": "permanent", "from_then_on": True}, "Party: shelter: none → permanent"),
        (scores, {"wisdom": 8}, "A: wisdom: 14 → 8"),
        (well, {"strike": True}, "Well: there → not there"),
        (hitch, {"strike": True}, "A: hauls: Wagon → none"),
        (hitch, {"strike": True}, "Wagon: left on: none → 1"),
        (wagon, {"weight": 300}, "Wagon: weight: 400 → 300"),
    ]:
        assert said in map(str, c.preview_amend(entry, **how))


def test_each_group_s_day_is_corrected_by_itself(c):
    walker(c)
    walker(c, "B")
    c.split(["B"])
    c.end_day(pace="slow")
    c.end_day()

    def after(**how):
        c.amend(c.journal[4], **how)
        return [(group.miles, group.conditions.pace) for group in c.world.groups]

    assert after(group="Scouts", pace="halted") == [(36, "slow"), (18, "slow")]
    assert after(group="Party", hours=4) == [(27, "slow"), (18, "slow")]
    assert after(pace="normal") == [(12 + 18, "slow"), (24 + 18, "slow")]
    assert after(group="Scouts", pace="fast", from_then_on=True) == [(30, "slow"), (60, "fast")]
    assert after(from_then_on=True) == [(24, "normal"), (60, "fast")]


def test_conditions_set_for_the_wrong_group_are_moved_for_that_day(c):
    walker(c)
    walker(c, "B")
    c.split(["B"])
    wrong = c.set_conditions(group="Party", pace="halted")
    c.end_day()
    c.end_day()
    c.amend(wrong, group="Scouts")
    assert [group.miles for group in c.world.groups] == [24, 24]
