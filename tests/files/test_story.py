"""Like things are told once, in sentences that a GM would say."""

import os
import random
import re
import time
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.engine.prose import lines
from athas_widgets.engine.story import Teller, gist
from tests import caravan
from tests.engine.random_play import any_command
from tests.parties import walker


def told(outcome):
    return [line.aloud for line in gist(outcome.facts, outcome.rules)]


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


def recap(c, tmp_path):
    return words(c.export_recap(tmp_path / f"{len(c.journal)}.html").read_text("utf-8"))


def test_a_crews_bad_night_is_one_sentence_and_its_exact_lines_are_kept(c):
    walker(c)
    c.add_member("12 guards", water=2, food=2)
    short = {f"Guard {n}": 1 for n in range(1, 10)}
    night = c.end_day(water=short, rolls={name: [1 if name < "Guard 4" else 20] for name in short})
    assert told(night)[1:-1] == ["Nine of the guards go thirsty, and three of them weaken."]
    assert "Guard 9 saves against thirst: 20 + 0" in str(night)


def test_one_of_a_crew_alone_is_named_and_a_whole_crew_is_not_counted(c):
    assert told(c.add_member("Guard", count=12)) == ["Twelve guards join the party."]
    assert told(c.damage("Guard 3", 2)) == ["Guard 3 takes 2 damage, and has 6 left."]
    assert told(c.edit_member("Guard", strength=12)) == ["The guards’ strength is now 12."]
    assert told(c.kill("Guard", "thirst", count=2)) == ["Two of the guards die of thirst."]
    assert told(c.dismiss("Guard")) == ["The guards are dismissed."]


def test_sentences_agree_and_are_not_made_by_replacing_text(c):
    walker(c, max_hp=28)
    c.add_member("B", water=9, food=9)
    c.split(["B"], "Scouts")
    assert "Scouts cover 16 miles" in str(c.end_day())
    assert str(c.set_supplies("A", coins=5)) == "A’s coins go from 0 to 5."
    said = str(c.edit_place("Tyr", note="From here to 10.14 gal"))
    assert said == "Tyr’s note now reads “From here to 10.14 gal”."
    assert told(c.add_gear("A", "10.14 gal jar", 1)) == ["A gains 10.14 gal jar."]
    c.edit_member("A", exhaustion=3)
    assert "takes 14 hit points, leaving 14" in str(c.hazard("Fever", members=["A"], exhaustion=1))


def test_a_failed_armor_check_is_not_called_thirst(s, tmp_path):
    s.add_member("Sefa", armor="heavy", endurance=5, hand_size=0, water=9)
    s.armor_scene()
    s.play("Sefa", "1 of swords", drawn="black")
    text = recap(s, tmp_path)
    assert "Sefa overheats in armor, and weakens." in text and "hirst" not in text


def test_a_recap_is_of_the_last_night_in_which_something_happened(c, tmp_path):
    walker(c)
    c.begin_game_night("The salt")
    c.end_day()
    c.begin_game_night("Tonight")
    c.note("Private.")
    c.set_conditions(pace="fast")
    assert "Game night 1: The salt" in recap(c, tmp_path)


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_a_caravans_recap_has_its_story_and_no_bookkeeping(rules, tmp_path):
    text = recap(caravan.play(caravan.outfitted(rules)), tmp_path)
    assert "Two of the guards die of their wounds, 46 miles short of Klavis." in text
    assert "Korgan and five of the guards are wounded." in text
    assert not re.search(
        "|".join([*caravan.SECRETS, r"Guard \d", "join", "Canteen", "table"]), text
    )


def test_a_campaign_that_was_left_opens_on_the_gms_summary(tmp_path, closing):
    c = closing(caravan.play(caravan.outfitted("5e", tmp_path / "c.athas"), last_day=5))
    c.note("Nessa owes the templar.")
    c.prepare("Ask Sefa about the map.")
    assert "Where were we?" not in closing(aw.Banner(c)).html
    os.utime(c.path, (then := time.time() - 21 * 86_400, then))
    banner = closing(aw.Banner(c))
    for part in (
        "Where were we?",
        "Two of the guards die",
        "Secret Nessa owes the templar.",
        "Pinned Secret Ask Sefa about the map.",
        "Tomorrow: The wind gets up.",
        "short of Klavis, bound for Draj",
    ):
        assert part in words(banner.html.replace("<", " <")).replace(" :", ":")
    c.forage_all()
    assert "Where were we?" in banner.html
    c.end_day()
    assert "Where were we?" not in banner.html


@pytest.mark.parametrize("rules", ["5e", "saga"])
def test_whatever_happens_to_a_crew_makes_whole_sentences(rules, caplog):
    c, rng = caravan.outfitted(rules), random.Random(7)
    for _ in range(250):
        name, arguments = any_command(rng, c)
        with suppress(aw.AthasError):
            facts = c.run(name, **arguments).facts
            exact = lines(facts, c.repo.rules)
            brief = Teller(recap=True).retell([x for x in exact if x.written("recap")], exact)
            for line in (*exact, *gist(facts, c.repo.rules), *brief):
                assert not re.search(r"  | [.,]|,[.,]|\b(None|they) [a-z]+s\b|[{}\[]", line.aloud)
    assert not caplog.records


def test_the_gms_summary_sets_notes_apart_and_marks_what_players_do_not_know(c, closing):
    walker(c)
    c.add_place("Veiled well", 0, 9, water=True, hidden=True)
    c.start_route(start="Tyr", via=["Veiled well"], to="Urik")
    c.note("Vos is two days behind")
    c.note("Paid in full", public=True)
    c.end_day()
    chronicle = closing(aw.Chronicle(c))
    chronicle.do_show(tool="summary")
    apart = [words(str(x)) for x in BeautifulSoup(chronicle.html, "html.parser").select(".apart")]
    assert {"Secret Vos is two days behind", "Paid in full"} <= {*apart}
    assert any(line.startswith("Secret") and "Veiled well" in line for line in apart)


def test_a_shared_sentence_leaves_out_nobody_who_weakened(c):
    for name in "ABC":
        walker(c, name)
    said = told(c.end_day(water={"A": 1, "B": 1, "C": 0}, rolls={"A": [1], "B": [1]}))
    assert "Everyone goes thirsty." in said
    assert sum("exhaustion 1" in line for line in said) == 3


def test_plain_things_are_said_plainly(c):
    walker(c)
    walker(c, "B")
    assert str(c.add_container("A", "canteen", count=5)) == "A gains 5 canteens."
    assert str(c.provision(water={"A": 0, "B": 2})) == "B packs 2 gal of water."
    assert str(c.provision(barrels={"A": 1})) == "A packs 1 new barrel."
    assert "Hot (twice the need for water)" in str(c.set_conditions(weather="Hot"))
    assert "does not move, because of Sandstorm," in str(c.end_day(weather="Sandstorm"))
    assert repr(c.find_route("Altaruk", "Balic")) == (
        "Altaruk to Balic by road: 106 miles, through Grak’s Pool, South Ledopolus and Glamis."
    )
