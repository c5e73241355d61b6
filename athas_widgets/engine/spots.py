"""The arguments that name somewhere on the map."""

import re
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from ..rules.atlas.places import FARTHEST, Atlas, Spot, spot_at
from ..rules.errors import AthasError
from ..rules.words import spelling
from . import limits
from .fields import find, several

_POINT = re.compile(r"[(\[]? *(-?\d{1,5}(?:\.\d{1,20})?) *, *(-?\d{1,5}(?:\.\d{1,20})?) *[)\]]?")


def read_place(atlas: Atlas, value: object, field: str | None = None) -> str:
    """Find a place by its id or its name. A fort may be called "Fort Skonz"."""
    said = spelling(str(getattr(value, "id", value))[: limits.NAME_LETTERS * 2])
    for wanted in (said, said.removeprefix("fort ")):
        if found := next((p for p in atlas.places if spelling(p.name) == wanted), None):
            # A renamed place keeps its id, which may spell another's name.
            return value if isinstance(value, str) and value in atlas.by_id else found.id
    return find(atlas.places, value, "place", field).id


def read_spot(atlas: Atlas, value: object, field: str | None = None) -> Spot:
    """Read a place, or miles east and north of Tyr such as (40, -12)."""
    if not (typed := _POINT.fullmatch(str(value).strip())):
        return read_place(atlas, value, field)
    x, y = float(typed[1]), float(typed[2])
    if max(abs(x), abs(y)) > FARTHEST:
        raise AthasError(f"The map reaches only {FARTHEST:,} miles from its middle.", field)
    return spot_at((x, y))


def _spot(value: object, info: ValidationInfo) -> Spot:
    assert info.context is not None
    return read_spot(info.context.atlas, value, info.field_name)


def _place(value: object, info: ValidationInfo) -> str:
    assert info.context is not None
    return read_place(info.context.atlas, value, info.field_name)


SpotName = Annotated[str, BeforeValidator(_spot)]
SpotNames = Annotated[list[SpotName], several(r"$^", limits.LEGS)]
PlaceId = Annotated[str, BeforeValidator(_place)]
