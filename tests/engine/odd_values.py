"""The odd values that a command's form allows, found by trying them on it."""

from enum import Enum
from typing import Literal, get_args, get_origin

from athas_widgets import AthasError

NUMBERS = [0, 1, 2, 3, 9, 20, 24, 30, 50, -50, 99, 100, 365, 2_000, 10_000, 1_000_000]
FRACTIONS = ["0,5", "1½", "1/7", "1/999983", "0.0001", "999999.9", " 3 "]
TEXTS = [
    *(
        "none",
        "None",
        "party",
        "gm",
        "water",
        "Barrel",
        "Gear",
        "0",
        "3,4",
        "#",
        "-",
        "a/b",
        "a, b",
    ),
    *("=1+1", "'quoted", 'say "when"', "<b>bold</b>", "{{ 1 }}", "50% \\u0041", "x ×2", "Total"),
    *("Name", "two\nlines", "ﷺ" * 80, "ß" * 80, "🦂" * 80, "Zoe\u0308", "\u202eeoZ", "1e9999"),
]
_TRIES = 25


def _choices(annotation):
    """Every word that a field's type lists."""
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [each.value for each in annotation]
    return [word for inner in get_args(annotation) for word in _choices(inner)]


def _value(rng, words, world):
    def named(*kinds):
        return [thing.name for things in kinds for thing in things] or [""]

    def one():
        sections = ("feature", "weather", "ground", "hazard", "table")
        pools = [NUMBERS, FRACTIONS, TEXTS, TEXTS, [True, False, None, "", []], words or NUMBERS]
        pools += [named(world.holders), named(world.groups, world.sources, world.routes)]
        pools += [named(world.atlas.places), named(world.almanac.section(rng.choice(sections)))]
        return rng.choice(rng.choice(pools))

    key = rng.choice(named(world.holders) + words)
    return rng.choice([one(), one(), one(), [one(), one()], {key: one()}])


def with_odd_values(rng, kind, arguments, world):
    """With one to three more of its fields given, or given otherwise."""
    fields = list(kind.model_fields)
    for name in rng.sample(fields, min(len(fields), rng.randint(1, 3))):
        words = _choices(kind.model_fields[name].annotation)
        for _ in range(_TRIES):
            tried = {**arguments, name: _value(rng, words, world)}
            try:
                kind.read(tried, world)
            except AthasError:
                continue
            arguments = tried
            break
    return arguments
