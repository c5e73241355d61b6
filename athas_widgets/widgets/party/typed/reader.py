"""Deciding what each phrase of a list is. What is not known is asked about."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from ....engine.gear_list import names_a_supply
from ....rules.amounts import ZERO, show
from ....rules.bundles import BUNDLES
from ....rules.goods import CONTAINERS, Container
from . import gear, names, supplies
from .figures import figures_in
from .parts import ReaderContext, TypedPart, Unsettled, titled
from .phrases import Phrase, phrases_in

MOST_LETTERS, MOST_FIGURES, MOST_THINGS = 600, 60, 40


def read_goods(typed: str, setting: ReaderContext, answers: Mapping[str, str]) -> list[TypedPart]:
    """Read a list, with a part for each thing.

    `answers` are by the keys of the questions that it asked before.
    """
    too_long = TypedPart(
        f"{_plain(typed[:20])}…", "", {}, trouble="That is too long. Add it as several lists."
    )
    if len(typed) > MOST_LETTERS or len([*figures_in(text := _plain(typed))]) > MOST_FIGURES:
        return [too_long]
    if len(phrases := phrases_in(text, partial(_is_known, setting=setting))) > MOST_THINGS:
        return [too_long]
    if any(map(supplies.is_water, phrases)):
        # In "a barrel with 15 gal of water", the barrel brings none of its own.
        setting = replace(setting, fills=False)
    parts, seen = [], Counter[str]()
    for phrase in phrases:
        # By its text, so that an answer stays with its thing while the rest is changed.
        key = f"{zlib.crc32(phrase.text.encode()):x}-{seen[phrase.text]}"
        seen[phrase.text] += 1
        parts.append(part := TypedPart(phrase.text, key, answers))
        try:
            _read(part, phrase, setting)
        except Unsettled as wanted:
            part.trouble = str(wanted)
    return parts


def _plain(typed: str) -> str:
    """Reduce text to one line, of characters that can be shown."""
    line = " ".join(re.sub(r"[\r\n]+", "; ", typed).split())
    shown = (letter for letter in line if unicodedata.category(letter) not in ("Cc", "Cs"))
    return " ".join("".join(shown).split())


def _is_supply(phrase: Phrase, setting: ReaderContext) -> bool:
    return not phrase.quoted and bool(
        supplies.is_water(phrase)
        or supplies.is_money(phrase)
        or supplies.is_food(phrase, setting)
        or supplies.container_named(phrase, setting)
    )


def _is_known(phrase: Phrase, setting: ReaderContext) -> bool:
    listed = setting.gear.exactly(phrase.text) or gear.listed_name(phrase, setting)
    return bool(listed or _is_supply(phrase, setting))


def _read(part: TypedPart, phrase: Phrase, setting: ReaderContext) -> None:
    written = setting.gear.exactly(phrase.text)
    if written and written not in BUNDLES and not _is_supply(phrase, setting):
        # Any figure in it is part of its name.
        phrase = Phrase(phrase.text, written, quoted=True)
    if phrase.trouble:
        raise Unsettled(phrase.trouble)
    if _is_supply(phrase, setting):
        _read_supply(part, phrase, setting)
    elif listed := gear.listed_name(phrase, setting):
        gear.read_listed(part, phrase, setting, listed)
    elif not any(letter.isalpha() for letter in phrase.name):
        raise Unsettled("Say what it is, as in “5 gal water” or “3 torches”.")
    elif phrase.quoted:
        gear.read_unlisted(part, phrase, setting)
    else:
        _read_unknown(part, phrase, setting)


def _read_supply(part: TypedPart, phrase: Phrase, setting: ReaderContext) -> None:
    if supplies.is_water(phrase):
        supplies.read_water(part, phrase, setting)
    elif supplies.is_money(phrase):
        supplies.read_money(part, phrase)
    elif kind := supplies.container_named(phrase, setting):
        supplies.read_container(part, phrase, setting, kind)
    elif setting.eats:
        supplies.read_food(part, phrase, setting)
    else:
        part.choose("food", "These rules do not track food.", {"gear": "Keep it as gear"})
        gear.read_unlisted(part, replace(phrase, in_bulk=True), setting)


def _read_unknown(part: TypedPart, phrase: Phrase, setting: ReaderContext) -> None:
    """Read a phrase that names nothing known.

    It is gear if nothing else is likely. It is water or a container only if someone says so.
    """
    choices = _near_names(phrase, setting) | _other_kinds(phrase, setting)
    if choices:
        kept = {"gear": "Other gear" if setting.weighs else "Gear, as typed"}
        chosen = part.choose("what", "What is it?", choices | kept)
    elif phrase.in_bulk and setting.eats and phrase.amount("pounds"):
        chosen = part.choose("what", "", {"gear": "Gear", "food": "Food"}, "gear")
    else:
        chosen = "gear"
    kind, _, name = chosen.partition(":")
    marks = " ".join(word for word in phrase.words if word in names.MARKS)
    if kind == "name":
        _read(part, replace(phrase, name=name), setting)
    elif kind in ("water", "food"):
        # Three cups of water are not three gallons.
        is_plain = phrase.figures.keys() == {"gallons" if kind == "water" else "pounds"}
        figures = phrase.figures if is_plain else {}
        _read(part, Phrase(phrase.text, f"{marks} {kind}", figures), setting)
    elif kind == "container":
        called = re.sub(r"(?i)^(?:empty|full) | (?:full )?of water$", "", phrase.name)
        state = replace(phrase, name=phrase.name.replace(called, "it"))
        made = Container(titled(called), gallons=ZERO)
        supplies.read_container(part, state, setting, made, usually="empty")
    else:
        gear.read_unlisted(part, phrase, setting, like=name or None)


def _near_names(phrase: Phrase, setting: ReaderContext) -> dict[str, str]:
    listed, choices = setting.gear, {}
    respelt = replace(phrase, name=listed.respelt(phrase.name, CONTAINERS))
    if _is_supply(respelt, setting):
        choices[f"name:{respelt.name}"] = titled(respelt.name)
    # Whoever types a weight with a name is making a new thing.
    if "pounds" in phrase.figures:
        return choices
    for name in (gear.listed_name(respelt, setting), *listed.longer(phrase.name)):
        if name and gear.listed_name(replace(phrase, name=name), setting):
            choices[f"name:{name}"] = name
    if (
        setting.weighs
        and (like := listed.shorter(phrase.name))
        and phrase.figures.keys() <= {"count"}
    ):
        choices.pop(f"name:{like}", None)
        choices[f"like:{like}"] = f"Weighs like {like}, {show(listed.weights[like])} lb"
    return choices


def _other_kinds(phrase: Phrase, setting: ReaderContext) -> dict[str, str]:
    """Return the supplies that a phrase may be."""
    words, choices = set(phrase.words), {}
    # "Water clock 6 lb" is a clock.
    is_thing = len(phrase.words) == 2 and not names_a_supply(phrase.words[1:])
    is_thing = is_thing and phrase.figures.keys() - {"count"} == {"pounds"} and not phrase.in_bulk
    in_gallons = "gallons" in phrase.figures
    if words & names.LIQUIDS:
        return {}
    if "water" in words and not is_thing and not words & supplies.VESSELS:
        choices["water"] = "Drinking water"
    if setting.eats and not is_thing and (words & names.FOOD or "days" in phrase.figures):
        choices["food"] = "Food"
    if (words & supplies.VESSELS and ("water" in words or " of " not in phrase.name)) or in_gallons:
        choices["container"] = "A container for water"
    return choices
