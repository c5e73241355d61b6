"""The price list."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from .amounts import ZERO
from .words import spelling

PriceKind = Literal["water", "food", "container", "beast", "vehicle", "lodging", "gear"]
_METAL = 100


@dataclass(frozen=True)
class Ware:
    name: str
    kind: PriceKind
    price: Fraction
    """Ceramic pieces for one, a gallon or a pound."""
    weight: Fraction = ZERO
    """The pounds of one. At 0, the usual weight for its name."""
    gallons: Fraction = ZERO
    race: str = ""
    places: dict[str, Fraction] = field(default_factory=dict)
    """Its own price at a place, by the place's id."""

    @property
    def id(self) -> str:
        return spelling(self.name)


@cache
def _listed() -> tuple[Ware, ...]:
    written = tomllib.loads(Path(__file__).with_name("prices.toml").read_text("utf-8"))
    metal = {name: Fraction(price) * _METAL for name, price in written.pop("metal").items()}
    written["gear"] = dict(sorted((written["gear"] | metal).items()))
    kinds: tuple[PriceKind, ...] = get_args(PriceKind)
    return tuple(
        Ware(
            name,
            kind,
            Fraction(price),
            race=spelling(name).split(",")[0] if kind == "beast" else "",
        )
        for kind in kinds
        for name, price in written[kind].items()
    )


def price_list(own: Iterable[Ware] = ()) -> dict[str, Ware]:
    return {ware.id: ware for ware in (*_listed(), *own)}
