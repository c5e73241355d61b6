"""A list of gear, and the name on it that some typed words may mean."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property, lru_cache

from ..rules.words import spelling

_SPELT_ALSO = {
    "armour": "armor",
    "hemp": "hempen",
    "traveller": "traveler",
    "knives": "knife",
    "staves": "staff",
    "quarterstaves": "quarterstaff",
    "loaves": "loaf",
}


def _singular(word: str) -> str:
    word = _SPELT_ALSO.get(word, word)
    word = re.sub(r"(?<=[a-z]{2})ies$", "y", word)
    word = re.sub(r"(?:(?<=ch)|(?<=sh)|(?<=ss)|(?<=[^a]x))es$|(?<=\w[^su])s$", "", word)
    return _SPELT_ALSO.get(word, word)


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Return a name's words in the singular, without "of" or any punctuation."""
    plain = re.sub(r"\bwater (?=skins?\b)", "water", spelling(name).replace("'", ""))
    return tuple(_singular(word) for word in re.findall(r"\+?\w+", plain) if word != "of")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words_of(words))


ONE_OF = word_set("flask vial coil length set suit sheet piece stick")
"""Words for what holds one of a listed thing: "3 flasks of oil"."""
_MEANS = {
    "rope": "hempen rope",
    "bolt": "crossbow bolt",
    "sling stone": "sling bullet",
    "health potion": "healing potion",
    "studded leather": "studded leather armor",
    "full plate": "plate armor",
    "plate mail": "plate armor",
    "two man tent": "tent",
    "2 man tent": "tent",
    "2 person tent": "tent",
    "sledgehammer": "sledge hammer",
    "lockpick": "thieves' tools",
}
_SUPPLY_WORDS = word_set("water food rations")
_MOST_NEAR = 6


def _bare(name: str) -> str:
    """Return a name without a figure in brackets, such as a rope's length."""
    return re.sub(r" ?\(\d[^()]*\)$", "", name)


def names_a_supply(words: Iterable[str]) -> bool:
    return not _SUPPLY_WORDS.isdisjoint(words)


class GearList:
    """The gear that is known, and the weight of each."""

    def __init__(self, weights: Mapping[str, Fraction]) -> None:
        self.weights = weights
        self._words = {name: words for name in weights if (words := words_of(_bare(name)))}
        self._as_written = {spelling(name): name for name in weights}
        self._in_any_order = {frozenset(words): name for name, words in self._words.items()}
        self._run_together = {"".join(words): name for name, words in self._words.items()}

    def exactly(self, text: str) -> str | None:
        return self._as_written.get(spelling(text))

    def find(self, name: str) -> str | None:
        """Return the one thing that a name can only mean."""
        words = words_of(name)
        unpacked = [word for word in words if word not in ONE_OF] if words[1:] else words
        return (
            self.exactly(name)
            or self._find(words)
            or self._find(tuple(unpacked))
            or self._find(words_of(_MEANS.get(" ".join(unpacked), "")))
        )

    def _find(self, words: tuple[str, ...]) -> str | None:
        kinds = self._kinds.get(words, [])
        return (
            self._in_any_order.get(frozenset(words))
            or self._run_together.get("".join(words))
            or (kinds[0] if len(kinds) == 1 else None)
        )

    @cached_property
    def _kinds(self) -> dict[tuple[str, ...], list[str]]:
        """Index the gear by what precedes the comma, so that "tent" finds "Tent, two-person"."""
        kinds: dict[tuple[str, ...], list[str]] = {}
        for name in self._words:
            if head := words_of(name.partition(",")[0]) if "," in name else ():
                kinds.setdefault(head, []).append(name)
        return kinds

    def longer(self, name: str) -> list[str]:
        """List the names that say more: "crossbow" or "sword" could be any of several."""
        typed = [word for word in words_of(name) if len(word) > 2]
        found = [
            listed
            for listed, words in self._words.items()
            if typed and all(any(word.endswith(part) for word in words) for part in typed)
        ]
        return sorted(found, key=lambda listed: len(self._words[listed]))[:_MOST_NEAR]

    def shorter(self, name: str) -> str | None:
        """Find the listed thing that a name is a kind of: an "obsidian dagger" is a dagger."""
        words = [word for word in words_of(name.partition(" of ")[0]) if word.isalpha()][-3:]
        endings = (" ".join(words[start:]) for start in range(len(words)))
        return next(filter(None, map(self.find, endings)), None)

    def respelt(self, name: str, others: Iterable[str]) -> str:
        """Change each unknown word to a known one that is spelt much like it."""
        known = {*_SUPPLY_WORDS, *others, *(w for words in self._words.values() for w in words)}

        def nearest(typed: re.Match[str]) -> str:
            word = _singular(typed[0].lower())
            alike = sorted(each for each in known if each[0] == word[0])
            near = [] if word in known else get_close_matches(word, alike, 1, 0.76)
            return near[0] if near else typed[0]

        return re.sub(r"[A-Za-z]{3,20}", nearest, name)
