"""A roster's column: the heading that we write, and the others that people use."""

import re
from dataclasses import dataclass
from typing import Literal

from ..engine.fields import fold

ColumnKind = Literal["text", "number", "score", "coded score", "yes or no", "list"]

UNITS = {
    "lb": r"lbs?|pounds?|#",
    "gal": r"gals?|gallons?",
    "ft": r"ft|feet|foot|'|’",
    "days": r"days?",
    "hp": r"hp",
    "cp": r"cp",
}
FOREIGN_UNITS = r"kg|kilos?|kilograms?|oz|l|lit(?:er|re)s?|pints?|quarts?|m|met(?:er|re)s?|squares"


@dataclass(frozen=True)
class Column:
    line: str
    """The argument of `add_member`, or a name such as "rations" that the reader converts."""
    heading: str
    also: str = ""
    kind: ColumnKind = "number"
    unit: str = ""
    written: bool = True
    usual: str = ""
    """The default in words, such as "Strength 10", if the GM should be told when it is used."""

    @property
    def spellings(self) -> set[str]:
        names = (self.line, self.heading, *self.also.split(", "))
        return {spelling(name) for name in names if name}


def spelling(heading: str) -> str:
    """Strip a heading of its case, punctuation and unit: "Gear (lbs.)" is "gear"."""
    words = " ".join(re.findall(r"[^\W_]+", fold(heading[:200])))
    units = "|".join([*(UNITS[unit] for unit in ("lb", "gal", "ft")), FOREIGN_UNITS, "score"])
    return re.sub(rf" (?:in )?(?:{units})\b", "", words).replace(" ", "")
