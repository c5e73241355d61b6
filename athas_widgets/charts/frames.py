"""The frames that a campaign's history and a forecast share."""

from typing import Literal, NamedTuple

from ..rules.goods import Supply
from .figure import Frame

DAY = ("day", "Day")
MEMBER = ("member", "Member")
_UNITS = {"water": "Gallons", "food": "Pounds"}


class Health(NamedTuple):
    """The figure that says how a member is."""

    field: str
    title: str
    top: int
    worsens_by: Literal[1, -1]

    def frame(self, title: str, mark: Literal["lines", "dots"]) -> Frame:
        return Frame(title, mark, DAY, (self.field, self.title), MEMBER, top=self.top)


HEALTH = {
    "5e": Health("exhaustion", "Exhaustion", 6, 1),
    "saga": Health("endurance", "Endurance", 10, -1),
}


def supply_frame(title: str, supply: Supply, series: tuple[str, str] | None = None) -> Frame:
    return Frame(title, "lines", DAY, (supply, _UNITS[supply]), series, hue=supply)
