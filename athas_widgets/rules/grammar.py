"""English grammar, for the names that a GM gives to crews and groups."""

import re
from collections.abc import Iterable

_IRREGULAR = {
    "elf": "elves", "dwarf": "dwarves", "thief": "thieves", "wolf": "wolves", "ox": "oxen",
    "person": "people", "child": "children", "hero": "heroes", "human": "humans",
    "man": "men", "shaman": "shamans", "zombie": "zombies", "axe": "axes",
    **{same: same for same in ("crodlu", "inix", "gith", "kreen", "folk", "cavalry", "infantry")},
}  # fmt: skip
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_TO_PLURAL = (("man$", "men"), ("(?<=[^aeiou])y$", "ies"), ("(?<=[sxz])$|(?<=[cs]h)$", "es"))
_TO_SINGULAR = (
    ("men$", "man"), ("ies$", "y"), ("(?<=ss|ch|sh)es$|(?<=x)es$", ""), ("(?<![siu'’])s$", ""),
)  # fmt: skip
# In "man-at-arms" and "Sons of Tyr" it is the first word that counts.
_HEAD = re.compile(r"[^\W\d]+(?=[ -](?:of|at|in|from)[ -])|[^\W\d]+$")
_UNDER_TWENTY = (
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = (
    *_UNDER_TWENTY,
    *(tens + units for tens in _TENS for units in ("", *(f"-{n}" for n in _UNDER_TWENTY[1:10]))),
)


def _inflected(name: str, known: dict[str, str], endings: tuple[tuple[str, str], ...]) -> str:
    if not (head := _HEAD.search(name)):
        return name
    word = head[0]
    if word.lower() in known:
        word = word[0] + known[word.lower()][1:]
    elif ending := next((pair for pair in endings if re.search(pair[0], word)), None):
        word = re.sub(*ending, word, count=1)
    return name[: head.start()] + word + name[head.end() :]


def plural_of(noun: str) -> str:
    return _inflected(noun, _IRREGULAR, (*_TO_PLURAL, ("$", "s")))


def singular_of(nouns: str) -> str:
    """Return a noun's singular, leaving a word that is singular already as it is."""
    return _inflected(nouns, {one: one for one in _IRREGULAR} | _SINGULARS, _TO_SINGULAR)


def is_plural(name: str) -> bool:
    return singular_of(name) != name


def verb_for(verb: str, *, many: bool) -> str:
    """Give "go" for several, and "goes" for one."""
    if verb == "be":
        return "are" if many else "is"
    return (
        verb if many else {"have": "has", "go": "goes", "do": "does"}.get(verb) or plural_of(verb)
    )


def number_word(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def so_many(count: int, noun: str) -> str:
    """Count a noun in words, such as "an inix" or "two barrels"."""
    if count == 1:
        return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
    return f"{number_word(count)} {plural_of(noun)}"


def count_and_name(text: str) -> tuple[int | None, str]:
    """Read "12 guards" as 12 and "guards". The count is None if it does not begin with one."""
    first, _, rest = text.strip().partition(" ")
    if rest and first.isdecimal() and len(first) < 6:
        return int(first), rest.strip()
    if rest and first.lower() in _NUMBERS[1:]:
        return _NUMBERS.index(first.lower()), rest.strip()
    return None, text


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    return f"{name}’" if name.endswith("s") and is_plural(name) else f"{name}’s"


def series(words: Iterable[str]) -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last
