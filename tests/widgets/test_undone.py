"""Undo says what it took back, to the GM and to any player concerned."""

import pytest
from bs4 import BeautifulSoup

import athas_widgets as aw
from athas_widgets.engine.actors import Actor


@pytest.fixture
def party(closing):
    return closing(aw.Campaign.demo("5e", seed=7))


@pytest.fixture
def phone(party, closing):
    def of(name):
        (table := aw.Table.of(party)).actor = Actor("player", party.party[name].id)
        return closing(aw.PlayerSheet(table))

    return of


def undone(widget):
    found = BeautifulSoup(widget.html, "html.parser").select("[data-key=undone]")
    return " ".join(" ".join(part.text for part in found).split())


@pytest.mark.parametrize("kind", [aw.Banner, aw.Chronicle])
def test_the_gm_is_told_what_would_go_and_what_went(party, phone, closing, kind):
    screen, korgan, sefa = closing(kind(party)), phone("Korgan"), phone("Sefa")
    korgan.submit("forage", {"member": "Korgan", "supply": "water"})
    assert "Take back: Forage, by Korgan’s player" in screen.html
    party.undo()
    assert undone(screen).startswith("Taken back: Forage, by Korgan’s player. Korgan")
    assert "The GM has taken this back. Forage: Korgan" in undone(korgan)
    assert not undone(sefa)
    party.redo()
    assert not undone(screen) and not undone(korgan)


def test_a_phone_that_slept_is_told_until_its_player_acts_or_the_day_ends(party, phone):
    party.hand_over("Korgan", "Sefa", food=1)
    party.undo()
    party.note("Something else.")
    korgan, sefa = phone("Korgan"), phone("Sefa")
    assert "Hand over" in undone(korgan) and "Hand over" in undone(sefa)
    korgan.submit("forage", {"member": "Korgan", "supply": "water"})
    assert not undone(korgan) and undone(sefa)
    party.end_day()
    assert not undone(sefa)


def test_no_secret_is_told_and_an_amendment_takes_nothing_back(party, phone):
    korgan = phone("Korgan")
    party.mark_supplies("Korgan", taint="unnoticed")
    party.undo()
    assert not undone(korgan)
    handed = party.hand_over("Korgan", "Sefa", food=1)
    party.undo()
    party.redo()
    party.amend(handed, food=2)
    assert not undone(korgan)
