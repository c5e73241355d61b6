"""Small parties, and ways to watch them."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

import athas_widgets as aw
from athas_widgets.campaign.api import campaign_of
from athas_widgets.rules.saga.cards import DECK, read_card
from athas_widgets.storage.repository import Repository

STRONG = {"strength": 30, "size": "medium", "powerful_build": True}


def walker(c, name="A", water=20, food=30, **sheet):
    """Strong enough that the supplies are no load."""
    c.add_member(name, water=water, food=food, **{**STRONG, **sheet})


def days(c, count, figure="exhaustion", name="A", **orders):
    """The figure after each day, or "dead"."""
    seen = []
    for _ in range(count):
        c.end_day(**orders)
        seen.append(getattr(c.party[name], figure) if c.party[name].alive else "dead")
    return seen


def way_left(c, group=0):
    return c.world.course(c.world.groups[group].id)


def kinds(outcome):
    return [fact.kind for fact in outcome.facts]


def fact(outcome, kind):
    return next(fact for fact in outcome.facts if fact.kind == kind)


@contextmanager
def refused(campaign, cause):
    """It raises with the cause, and changes nothing."""
    before = campaign.world, len(campaign.journal)
    with pytest.raises(aw.AthasError, match=cause):
        yield
    assert (campaign.world, len(campaign.journal)) == before


def cards(text):
    return tuple(read_card(card) for card in text.split(",") if card)


def stacked(s, top="", path=None, **hands):
    """A copy of a SAGA campaign with these hands, and these cards on top of the pile."""
    world = s.world.put(*(replace(h, hand=cards(hands.get(h.name, ""))) for h in s.world.members))
    placed = cards(top) + tuple(card for hero in world.members for card in hero.hand)
    rest = [card for card in DECK if card not in placed]
    for hero in world.members:
        more = tuple(rest.pop() for _ in range(hero.hand_size - hero.wounds - len(hero.hand)))
        world = world.put(replace(hero, hand=hero.hand + more))
    world = replace(world, pile=(*cards(top), *rest), discards=())
    return campaign_of(Repository.create(path, s.repo.rules, world))
