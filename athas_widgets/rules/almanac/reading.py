"""Articles as people write them, in TOML or as dicts. A refusal names the article and the cause."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar, cast

from ..amounts import ZERO, read_number, show
from ..errors import AthasError
from ..words import read_text, spelling
from .articles import SECTIONS, Article, Section, TableRow, name_key
from .effects import DamageDice, Effect, Effects, HazardTerms, Kind
from .kinds import SHAPES, Parameter, Terms

T = TypeVar("T")
MOST_EFFECTS, MOST_ROWS, TEXT_LETTERS = 12, 100, 400
DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
NONE = "none"
"""In place of a name, it clears the choice."""
_FINEST = 100


def _spelled(value: object) -> str:
    """Return a value's spelling.

    Cut short first: normalising a long run of accents takes time that grows with its square.
    """
    return spelling(f"{value!s:.{TEXT_LETTERS}}")


class _Given:
    """One table of keys. Each is taken once, and `finish` refuses any that is left."""

    def __init__(self, given: object) -> None:
        if not isinstance(given, Mapping):
            raise AthasError(f"must be a table of keys and values, not {given!r:.40}.")
        self._left = {_spelled(key): value for key, value in given.items()}
        self._known: list[str] = []
        if len(self._left) < len(given):
            raise AthasError("has the same key twice.")

    def take(self, key: str, read: Callable[[Any], T], usual: T | None = None) -> T:
        self._known.append(key)
        value = self._left.pop(_spelled(key), None)
        if value is None or value == "":
            if usual is None:
                raise AthasError(f"“{key}” is needed.", key)
            return usual
        try:
            return read(value)
        except ValueError as error:
            raise AthasError(f"“{key}” {error}.", key) from None

    def finish(self) -> None:
        for key in self._left:
            raise AthasError(f"there is no “{key:.40}”. {_hint(key, self._known)}")


def _hint(wrong: str, known: Iterable[str]) -> str:
    near = get_close_matches(wrong[:80], known := list(known), n=1)
    return f"Did you mean “{near[0]}”?" if near else f"It takes {', '.join(known)}."


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except AthasError as error:
        joint = ", " if re.match(r"(effect|row) \d+[:,]", str(error)) else ": "
        raise AthasError(f"{place}{joint}{error}", error.field) from None


def _choice(choices: Iterable[str], value: object) -> str:
    by_spelling = {_spelled(choice): choice for choice in choices}
    if _spelled(value) not in by_spelling:
        raise ValueError(f"must be one of {', '.join(by_spelling.values())}; not “{value!s:.40}”")
    return by_spelling[_spelled(value)]


def _yes(value: object) -> bool:
    return _choice(("true", "false", "yes", "no"), value) in ("true", "yes")


def _number(figure: Parameter, value: object) -> Fraction:
    number = read_number(value)
    if not figure.low <= number <= figure.high or (figure.whole and number.denominator != 1):
        kind = "a whole number " if figure.whole else ""
        raise ValueError(f"must be {kind}from {figure.low} to {figure.high:,}, not {show(number)}")
    if number.denominator > _FINEST:
        raise ValueError("has too many decimal places. Give two, or a fraction such as “1/3”")
    return number


def _whole(low: int, high: int, value: object) -> int:
    return int(_number(Parameter("", low, high), value))


def _share(value: object) -> Fraction:
    percent = re.fullmatch(r"\s*(\d{1,3})\s*%\s*", str(value))
    return _number(Parameter("", 0, 1, whole=False), f"{percent[1]}/100" if percent else value)


def _listed(read: Callable[[Any], T], most: int, value: object) -> tuple[T, ...]:
    values = value if isinstance(value, list | tuple) else [value]
    if len(values) > most:
        raise ValueError(f"can list at most {most}")
    return tuple(map(read, values))


def _damage(value: object) -> DamageDice:
    plain = "".join(str(value)[:40].lower().split())
    typed = re.fullmatch(r"(?:(\d{0,2})d(\d{1,3})(?:\+(\d{1,3}))?|(\d{1,3}))", plain)
    if not typed or (typed[2] and (int(typed[2]) not in DICE or not int(typed[1] or 1))):
        raise ValueError(f"must be like 7, 2d6 or 2d6 + 3, not “{value!s:.40}”")
    if typed[4]:
        return DamageDice(plus=int(typed[4]))
    return DamageDice(int(typed[1] or 1), int(typed[2]), int(typed[3] or 0))


def _difficulty(terms: Terms, value: object) -> int:
    return terms.difficulties.get(_spelled(value)) or _whole(0, 50, value)


def _hazard(given: _Given, name: str, terms: Terms) -> HazardTerms:
    readers: dict[str, tuple[Callable[[Any], Any], Any]] = {
        "save": (partial(_choice, terms.saves), terms.saves[0]),
        "dc": (partial(_difficulty, terms), 0),
        "levels": (partial(_whole, 0, 6), 0),
        "damage": (_damage, DamageDice()),
        **dict.fromkeys(("draw", "half", "unsheltered"), (_yes, False)),
        **dict.fromkeys(("water", "food"), (_share, ZERO)),
    }
    fields = {field: given.take(key, *readers[field]) for field, key in terms.hazard.items()}
    if fields["damage"] == DamageDice():
        fields |= {"damage": None, "half": False}
    return HazardTerms(name, **fields)


def _checked(hazard: HazardTerms, terms: Terms) -> HazardTerms:
    if not any((hazard.levels, hazard.draw, hazard.damage, hazard.water, hazard.food)):
        raise AthasError("say what failure costs.", terms.hazard["levels"])
    return hazard


def read_hazard(given: Mapping[str, Any], name: str, terms: Terms) -> HazardTerms:
    with _within(name):
        hazard = _hazard(keys := _Given(given), name, terms)
        keys.finish()
        return _checked(hazard, terms)


def _effect(given: _Given, name: str, section: Section, terms: Terms) -> Effect:
    kind = cast(Kind, given.take("effect", partial(_choice, terms.kinds)))
    shape, of, by = SHAPES[kind], "", ZERO
    if shape.of:
        choices = terms.choices[shape.of]
        usual = next(iter(choices)) if len(choices) == 1 else None if shape.needs_of else ""
        of = given.take("of", partial(_choice, choices), usual)
    if shape.figure:
        by = given.take(shape.figure.key, partial(_number, shape.figure))
    hazard = _hazard(given, name, terms) if kind == "hazard" else None
    largest = given.take("largest", partial(_choice, terms.sizes), "") if kind == "shelter" else ""
    names = partial(_listed, read_text, MOST_EFFECTS)
    paces = partial(_listed, partial(_choice, terms.paces), MOST_EFFECTS)
    effect = Effect(
        name, kind, of, by, hazard, given.take("on", names, ()), given.take("not_on", names, ()),
        given.take("paces", paces, ()) if terms.paces else (), given.take("foraging", _yes, False),
        largest,
    )  # fmt: skip
    given.finish()
    sometimes = effect.on or effect.not_on or effect.paces or effect.foraging
    if kind == "capacity" and (sometimes or section != "feature"):
        raise AthasError("only a feature can change capacity, and it then always holds.")
    daily = section not in ("hazard", "table")
    if hazard and _checked(hazard, terms).damage and daily and not terms.daily_damage:
        raise AthasError("under these rules only a hazard or a table can deal damage.", "damage")
    return effect


def _each(what: str, read: Callable[[_Given], T], most: int, value: object) -> tuple[T, ...]:
    found = []
    for place, given in enumerate(_listed(lambda one: one, most, value), 1):
        with _within(f"{what} {place}"):
            found.append(read(_Given(given)))
    return tuple(found)


def _effects(given: _Given, name: str, section: Section, terms: Terms) -> Effects:
    read = partial(_effect, name=name, section=section, terms=terms)
    return given.take("effects", partial(_each, "effect", read, MOST_EFFECTS), ())


def _text(given: _Given) -> str:
    return given.take("text", partial(read_text, most=TEXT_LETTERS), "")


def _faces(die: int, value: object) -> tuple[int, int]:
    typed = re.fullmatch(r"(\d{1,3})(?: ?(?:[-–—]|to) ?(\d{1,3}))?", str(value).strip())
    # A d100 table ends at 00.
    low, high = (int(n) or 100 for n in (typed[1], typed[2] or typed[1])) if typed else (0, 0)
    if not 1 <= low <= high <= die:
        raise ValueError(
            f"must be a face of the d{die} or a range such as 1-2, not “{value!s:.40}”"
        )
    return low, high


def _row(given: _Given, die: int, terms: Terms) -> TableRow:
    """Read a table's row.

    Its effects are not named for the table, since players hear their names.
    """
    faces, text = given.take("roll", partial(_faces, die)), _text(given)
    row = TableRow(
        *faces,
        text,
        given.take("weather", read_text, ""),
        _effects(given, "Encounter", "table", terms),
    )
    given.finish()
    if row.weather and row.effects:
        raise AthasError("a row has weather or effects, and not both.")
    if not (row.text or row.weather or row.effects):
        raise AthasError("a row needs text, weather or effects.", "text")
    return row


def _die(value: object) -> int:
    return int(_choice(map(str, DICE), re.sub(r"^1?d", "", _spelled(value))))


def _table(given: _Given, terms: Terms) -> dict[str, Any]:
    die = given.take("die", _die, 20)
    read = partial(_row, die=die, terms=terms)
    rows: tuple[TableRow, ...] = given.take("rows", partial(_each, "row", read, MOST_ROWS), ())
    rows = tuple(sorted(rows, key=lambda row: row.low))
    for earlier, later in pairwise(rows):
        if later.low <= earlier.high:
            raise AthasError(f"two rows are for a roll of {later.low}.", "roll")
    return {"die": die, "rows": rows}


def read_article(section: object, name: object, given: object, terms: Terms) -> Article:
    named = _spelled(section).removesuffix("s")
    if not (kind := next((each for each in SECTIONS if each == named), None)):
        raise AthasError(f"There is no section “{section!s:.40}”. {_hint(named, SECTIONS)}")
    with _within(f"{kind.title()} “{name!s:.80}”"):
        called = _Given({"name": name}).take("name", read_text)
        if _spelled(called) == NONE or re.search(r"[,;×]|^#\d+$", called):
            raise AthasError("a name cannot be “none”, or hold a comma, a semicolon or ×.", "name")
        keys = _Given(given)
        parts: dict[str, Any] = {"text": _text(keys)}
        if kind == "ground":
            parts["conditions"] = {
                key: keys.take(key, partial(_choice, choices), choices[0])
                for key, choices in terms.ground.items()
            }
            parts["way_dc"] = keys.take("way_dc", partial(_difficulty, terms), 0)
        if kind == "table":
            parts |= _table(keys, terms)
        else:
            parts["effects"] = _effects(keys, called, kind, terms)
        keys.finish()
    return Article(kind, called, **parts, id=name_key(kind, called))


def read_articles(sections: Mapping[str, Any], terms: Terms) -> list[Article]:
    """Read the articles of a mapping that is by section, and then by name."""
    found: dict[str, Article] = {}
    for section, articles in sections.items():
        if not isinstance(articles, Mapping):
            raise AthasError(
                f'“{section:.40}” must be under a heading such as [weather."Ash fall"].'
            )
        for name, given in articles.items():
            article = read_article(section, name, given, terms)
            if found.setdefault(article.key, article) is not article:
                raise AthasError(f"{article.section.title()} “{article.name}” is there twice.")
    return list(found.values())
