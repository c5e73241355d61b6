"""Any text in Add anything gives goods or a question."""

import itertools
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athas_widgets as aw
from athas_widgets.engine.gear_list import GearList
from athas_widgets.rules.dnd5e.equipment import EQUIPMENT
from athas_widgets.rules.goods import CONTAINERS
from athas_widgets.widgets.party.typed.parts import ReaderContext
from athas_widgets.widgets.party.typed.reader import MOST_FIGURES, MOST_LETTERS, read_goods

KINDS = list(CONTAINERS.values())
DND5E = ReaderContext(GearList(EQUIPMENT), KINDS, eats=True, weighs=True, is_gm=True)
SAGA = ReaderContext(GearList({}), KINDS, eats=False, weighs=False, is_gm=True)
SETTINGS = st.sampled_from([DND5E, SAGA])

FIGURES = "0|1|2|20|1/2|1/0|1½|.5|0,5|1,000|9999999|a|two|half a|dozen|hundred|pair|x3|-4|+1|2d6|٣"
UNITS = "gal|gallons|lb|ft|'|days|weeks'|each|total|x|×"
LINKS = 'of|and|with|in|,|;|+|(|)|"|:|-|and a half|\n|\0'
NAMES = (
    "water|fresh|food|rations|meat|cp|bits|gp|barrel|waterskins|gourd|skin|full|empty|half|private|"
    "defiled|rope|torches|arrows|caltrops|iron spikes|bag|wine|watr|crossbow|idol"
)


def made_of(*words):
    word = st.sampled_from("|".join(words).split("|"))
    glue = st.sampled_from([" ", " ", " ", " ", ""])
    return st.lists(st.tuples(word, glue).map("".join), max_size=9).map("".join)


def check(parts):
    for part in parts:
        assert bool(part.trouble) != bool(part.gains and part.said)
        for gain in part.gains:
            figures = gain.arguments
            assert figures.get("weight", 0) >= 0
            for name in figures.keys() & {"water", "food", "coins", "count", "gallons"}:
                assert figures[name] > 0


@settings(max_examples=1000)
@given(st.text() | made_of(FIGURES, UNITS, LINKS, NAMES), SETTINGS, st.data())
def test_any_text_and_any_answers_give_goods_or_a_question(text, setting, data):
    answers = {}
    for _ in range(3):
        check(parts := read_goods(text, setting, answers))
        for question in (question for part in parts for question in part.questions):
            typed = made_of(FIGURES, UNITS) | st.sampled_from(["0", "3"])
            answer = st.sampled_from(list(question.choices)) if question.choices else typed
            answers[question.key] = data.draw(answer)


@settings(max_examples=500)
@given(
    made_of(FIGURES, UNITS, "water|barrel|jug|of|full|fresh"),
    st.sampled_from(["wine", "salt", "lamp oil"]) | st.text("bcdfgjkqvz", min_size=3, max_size=8),
    made_of(FIGURES, UNITS, "water|barrel|jug|of|full|fresh"),
    SETTINGS,
)
def test_unknown_words_never_become_water_or_a_container(before, unknown, after, setting):
    parts = read_goods(f"{before} {unknown} {after}", setting, {})
    its_own = [part for part in parts if unknown in part.text]
    assert its_own, "The word was dropped."
    assert {gain.command for part in its_own for gain in part.gains} <= {"add_gear"}


@given(st.sampled_from("-−–"), st.integers(1, 999), made_of(UNITS, NAMES), SETTINGS)
def test_a_minus_never_gains(minus, amount, what, setting):
    parts = read_goods(f"{minus}{amount} {what}", setting, {})
    assert [gain for part in parts for gain in part.gains] == []


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_the_box_adds_what_it_showed_or_changes_nothing(rules, closing):
    campaign = closing(aw.Campaign.demo(rules, seed=7))
    sheet, before, clicks = closing(aw.PartySheet(campaign)), campaign.world, itertools.count()
    sheet.do_show(open=before.members[0].id, tab="goods")

    @settings(max_examples=150)
    @given(st.text(max_size=20) | made_of(FIGURES, UNITS, LINKS, NAMES))
    def type_and_add(text):
        form = {"holder": before.members[0].id, "text": text}
        sheet.do_typing(form)
        is_settled = 'class="understood"' in sheet.html and 'class="unsettled"' not in sheet.html
        try:
            sheet.answer({"kind": "do", "name": "add", "id": str(next(clicks)), "args": form})
        except aw.AthasError:
            assert not is_settled
        else:
            assert is_settled
            assert campaign.world.holders != before.holders
            campaign.undo()
        assert campaign.world == before

    type_and_add()


@pytest.mark.parametrize(
    "piece",
    [
        "1",
        "1 ",
        "a ",
        "(",
        '"',
        "1 cp ",
        "1 q ",
        "qz, ",
        "qz and ",
        "1 cp qz ",
        "hundred ",
        "of 1 ",
    ],
)
def test_the_longest_text_is_read_quickly(piece):
    started = time.process_time()
    for times in (MOST_LETTERS // len(piece), MOST_FIGURES, MOST_FIGURES // 2):
        check(read_goods(piece * times, DND5E, {}))
    assert time.process_time() - started < 2
