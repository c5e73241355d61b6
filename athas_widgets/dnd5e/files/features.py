"""Which of a sheet's features are the almanac's. Where a name is not enough, the GM is asked."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...files.drafts import MemberDraft
from ...rules.dnd5e.book import BOOK
from ...rules.grammar import series
from ...rules.words import spelling

_SPELLS = ("Goodberry", "Create Water", "Create Food and Water", "Tiny Hut")
_ALSO_CALLED = {
    "Create Water": ("Create or Destroy Water",),
    "Ioun Stone of Sustenance": ("Ioun Stone, Sustenance", "Ioun Stone (Sustenance)"),
}
_TERRAINS = re.compile("arctic|coast|desert|forest|grassland|mountain|swamp|underdark")


class SheetEntry(NamedTuple):
    """A feature or an item on a sheet."""

    name: str
    chosen: str = ""
    """What the player chose for it, such as a terrain."""
    about: str = ""
    """Its book and its description."""

    @property
    def spellings(self) -> set[str]:
        """Return the names that it may go by, as in "Feature: Wanderer" but not "Durable boots"."""
        return set(map(spelling, (self.name, *re.split(r"[:()]|\s[-–—]\s", self.name))))


def _doubt_of_terrain(had: list[SheetEntry]) -> str:
    said = " ".join(f"{each.name} {each.chosen}" for each in had).casefold()
    terrains = list(dict.fromkeys(_TERRAINS.findall(said)))
    if "desert" in terrains:
        return ""
    which = f"for {series(terrains)}" if terrains else "with no terrain named"
    return f"Has Natural Explorer {which}. Add it only if it holds in the desert."


def _doubt_of_edition(had: list[SheetEntry]) -> str:
    said = " ".join(f"{each.name} {each.about}" for each in had).casefold()
    if re.search("2024|xphb|defy death|speedy recovery", said):
        return "Has the 2024 Durable. Add it only if it is played as the 2014 feat."
    if re.search(r"2014|\bphb\b|twice your constitution", said):
        return ""
    return "Has Durable, of an edition that is not named. Add it if it is the 2014 feat."


_DOUBTS = {"Natural Explorer": _doubt_of_terrain, "Durable": _doubt_of_edition}


def write_features(
    draft: MemberDraft, had: Iterable[SheetEntry], spells: Iterable[str] = ()
) -> None:
    """Write the almanac's features that a sheet has, and offer those in doubt.

    Knowing a spell is not casting it every day.
    """
    spelled = [(each, each.spellings) for each in had]
    known = " | ".join([*map(spelling, spells), *(spelling(each.name) for each, _ in spelled)])
    for name in (each.name for each in BOOK.articles.values() if each.section == "feature"):
        called = set(map(spelling, (name, *_ALSO_CALLED.get(name, ()))))
        if name in _SPELLS:
            if any(words in known for words in called):
                draft.offered[name] = f"Has {name}. Add it if it is cast every day."
        elif found := [each for each, spellings in spelled if spellings & called]:
            if name in _DOUBTS and (doubt := _DOUBTS[name](found)):
                draft.offered[name] = doubt
            else:
                draft.sheet.setdefault("features", []).append(name)
