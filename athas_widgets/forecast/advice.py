"""What to pack, as it is given to the GM."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, PlainValidator

from ..charts.figure import Figure
from ..charts.frames import Frame, Row
from ..engine.commands.provision import Outfit
from ..engine.display import card
from ..engine.fields import Amount, one_of, whole
from ..engine.forms import Form
from ..engine.speech import percent, plural
from ..rules.amounts import read_number, show
from ..rules.goods import CONTAINERS, POUNDS_PER, UNIT, Supply, in_cp
from .curve import Curve
from .odds import Odds
from .packer import DAYS_LATE

if TYPE_CHECKING:
    import altair as alt

Aim = Literal["fit", "alive"]
_DIP = 0.04
"""A drop in chance must exceed this to count as more than noise."""


def _chance(value: object) -> float:
    chance = read_number(value)
    if not 0 < chance <= 1:
        raise ValueError("must be a chance above 0 and at most 1, such as 0.9")
    return float(chance)


def _in_pieces(value: object) -> object:
    """Strip the coin's name from a sum such as "300 cp" or "1,200 ceramic pieces"."""
    if not isinstance(value, str):
        return value
    figure = re.sub(r"(?i)(cp|ceramics?( pieces?)?|pieces?)\.?$", "", value.strip())
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", figure)


class Wish(Form):
    """What the load is for."""

    target: Annotated[float, PlainValidator(_chance)] = 0.9
    aim: Annotated[Aim, one_of(Aim)] = "fit"
    spare_days: Annotated[int, whole(0, 30)] = 2
    budget: Annotated[Amount, BeforeValidator(_in_pieces)] | None = None


@dataclass(frozen=True)
class Remedy:
    """A change of plan, with the load that suits it. Its chances are from a few hundred runs."""

    change: str
    reaches: bool
    chance: float
    fit: float
    water: int
    food: int


@dataclass(frozen=True, repr=False)
class Advice:
    """The best load there is. Whether it is all that was wished for is `reaches`."""

    wish: Wish
    reaches: bool
    in_hand: int | None
    """The spare days, up to those wished for, with which all arrive fit at the target chance."""
    shares: list[Row]
    """Each holder's water and food, and its new canteens and barrels."""
    provisions: dict[str, dict[str, Any]]
    """For `Campaign.provision(**advice.provisions)`."""
    odds: Odds
    """Just what a forecast gives once the load is packed."""
    left_behind: dict[Supply, Fraction]
    """What the party has now, and would not keep."""
    unhauled: list[str]
    """The vehicles and piles that stay where they are. Nothing in them is counted."""
    packed: bool
    """The party has this load already."""
    cost: Fraction
    """Ceramic pieces for all that is new, at the prices where the group is."""
    tolls: Fraction
    """For the water on the way."""
    wages: Fraction
    """For the likely days."""
    group: str
    at_market: bool
    """Whether the group is where a load can be had."""
    weighs: bool
    """Whether the rules count its weight."""
    by_water: Curve
    outfit: Outfit
    """The beasts and wagons that a budget is spent on."""
    if_late: Odds | None = None
    if_dry: Odds | None = None
    dry_leg: int | None = None
    """The number of the leg whose oasis would be missed most."""
    dry_place: str = ""
    """That oasis's name, if it is on the map."""
    minimum: "Advice | None" = None
    """The bare minimum, beside a load for arriving fit."""
    remedies: list[Remedy] = field(default_factory=list)
    """What would help where no load is enough, best first."""

    @property
    def target(self) -> float:
        return self.wish.target

    @property
    def aim(self) -> Aim:
        return self.wish.aim

    @property
    def spare_days(self) -> int:
        return self.wish.spare_days if self.aim == "fit" else 0

    def _in_all(self, what: str) -> int | Fraction:
        return _plain(sum(share.get(what, 0) for share in self.shares))

    @property
    def shares_by_crew(self) -> list[Row]:
        """Each holder's share, with those of a crew added together."""
        crew_of = {name: crew for crew, names in self.odds.crews.items() for name in names}
        rows: dict[str, Row] = {}
        for share in self.shares:
            name: str = crew_of.get(share["holder"]) or share["holder"]
            row = rows.setdefault(name, {"holder": name})
            row |= {what: row.get(what, 0) + n for what, n in share.items() if what != "holder"}
        return list(rows.values())

    @property
    def water(self) -> int | Fraction:
        return self._in_all("water")

    @property
    def food(self) -> int | Fraction:
        return self._in_all("food")

    @property
    def canteens(self) -> int:
        """The canteens to add to the containers that the party has."""
        return int(self._in_all("canteens"))

    @property
    def barrels(self) -> int:
        return int(self._in_all("barrels"))

    @property
    def containers(self) -> str:
        """The new containers in words, such as "1 barrel and 4 canteens"."""
        counts = {"barrel": self.barrels, "canteen": self.canteens}
        return " and ".join(plural(count, what) for what, count in counts.items() if count)

    @property
    def pounds(self) -> int | Fraction:
        """The weight of the water, the food and the new barrels."""
        barrels = self.barrels * CONTAINERS["barrel"].weight
        return _plain(self.water * POUNDS_PER["water"] + self.food + barrels)

    @property
    def chance(self) -> float:
        """The chance that all arrive."""
        return self.odds.all_arrive

    @property
    def fit(self) -> float:
        """The chance that all arrive fit."""
        return self.odds.all_fit

    @property
    def margin(self) -> float:
        return self.odds.margin

    @property
    def days(self) -> int | None:
        """The likeliest number of days on the road."""
        return self.odds.arrival_day

    @property
    def worst(self) -> tuple[str, float] | None:
        """Who comes off worst, and their mean exhaustion or Endurance at the end."""
        return self.odds.worst

    @property
    def curve(self) -> list[Row]:
        """The chances at other gallons, with this food."""
        return self.by_water.rows()

    @property
    def safe_again_at(self) -> int | None:
        """If a little more water lowers the odds, the gallons at which they recover."""
        more = [row for row in self.curve if row["gallons"] > self.water]
        dips = [place for place, row in enumerate(more) if row["chance"] < self.target - _DIP]
        over = self.reaches and dips and dips[-1] + 1 < len(more)
        return int(more[dips[-1] + 1]["gallons"]) if over else None

    @property
    def total(self) -> Fraction:
        """What a budget must cover."""
        return self.cost + self.tolls + self.wages

    @property
    def label(self) -> str:
        """What can be said of the load, at the target chance."""
        if self.aim == "alive" and self.reaches:
            return "alive, and no more"
        if self.in_hand is None:
            return "alive, but not fit" if self.chance >= self.target else "not enough"
        return (
            f"fit, with {plural(self.in_hand, 'spare day') if self.in_hand else 'nothing to spare'}"
        )

    @property
    def purchase(self) -> dict[str, Any]:
        """The arguments of `Campaign.buy_load` that buy this load."""
        bought = {name: value for name, value in vars(self.outfit).items() if value}
        return {"load": self.provisions, "group": self.group, **bought}

    @property
    def figure(self) -> Figure:
        rows = [
            {"gallons": row["gallons"], "chance": row[chance], "line": line}
            for chance, line in (("chance", "All arrive"), ("fit", "All arrive fit"))
            for row in self.curve
        ]
        rows += [{**end, "chance": self.target, "line": "Target"} for end in (rows[0], rows[-1])]
        frame = Frame(
            "The odds, by water packed", "lines", ("gallons", "Gallons"), ("chance", "Chance"),
            ("line", "Line"), chance=True,
        )  # fmt: skip
        return Figure(frame, rows)

    def chart(self) -> "alt.Chart":
        return self.figure.chart()

    def _in_a_line(self) -> str:
        about = [f"{float(self.pounds):,.0f} lb"] if self.weighs else []
        about += [plural(self.days, "day")] if self.days else []
        aside = f" ({', '.join(about)})" if about else ""
        return f"{_load(self)}{aside}: {_chances(self.odds)}."

    def __repr__(self) -> str:
        spare = f" with {plural(self.spare_days, 'spare day')}" if self.spare_days else ""
        budget = self.wish.budget
        if budget is not None:
            beasts = f"{self.outfit}, and " if self.outfit.count else ""
            lead = f"The safest that {in_cp(budget)} cp can buy is {beasts}".strip()
        elif self.aim == "alive":
            lead = "The bare minimum is" if self.reaches else "No load is enough. The best is"
        elif self.reaches:
            lead = f"To arrive fit{spare}, pack"
        else:
            lead = f"No load that the party can carry safely gets it there fit{spare}."
            lead += " The safest is"
        lines = [f"{lead} {self._in_a_line()}"]
        if self.aim == "fit" and (budget is not None or not self.reaches):
            lines.append(f"That is {self.label}.")
        bought = {"Barrels": self.barrels, "Canteens": self.canteens}
        lines += [f"{what} to add: {count}." for what, count in bought.items() if count]
        lines += [f"It costs {in_cp(self.cost)} cp."] if self.cost else []
        more = {"Tolls for water on the way": self.tolls, "Wages": self.wages}
        lines += [f"{what} are {in_cp(cost)} cp more." for what, cost in more.items() if cost]
        if budget is not None and self.total > budget:
            lines.append(
                f"That is {in_cp(self.total - budget)} cp over, before anything is bought."
            )
        if self.cost and not self.at_market:
            lines.append("There is no market here. For what can be done, see alternatives().")
        lines += [f"{name} stays behind, and is not counted." for name in self.unhauled]
        lines += [f"It leaves {show(n)} {UNIT[s]} of {s}." for s, n in self.left_behind.items()]
        if self.if_late:
            lines.append(f"If {DAYS_LATE} days late: {_chances(self.if_late)}.")
        if self.if_dry:
            well = self.dry_place or f"the oasis of leg {self.dry_leg}"
            lines.append(f"If {well} is dry: {_chances(self.if_dry)}.")
        if self.minimum and self.minimum.reaches:
            lines.append(f"The bare minimum is {self.minimum._in_a_line()}")
        for remedy in self.remedies:
            chances = f"all arrive {remedy.chance:.0%}, fit {remedy.fit:.0%}"
            lines.append(f"{remedy.change}, with {_load(remedy)}: {chances}.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [
            {name.capitalize(): n if isinstance(n, str) else show(n) for name, n in share.items()}
            for share in self.shares_by_crew
        ]
        return card("What to pack", repr(self).splitlines(), rows)


def _plain(amount: int | Fraction) -> int | Fraction:
    return amount.numerator if amount.denominator == 1 else amount


def _load(of: Advice | Remedy) -> str:
    food = f" and {show(of.food)} lb of food" if of.food else ""
    return f"{show(of.water)} gal of water{food}"


def _chances(odds: Odds) -> str:
    return f"all arrive {percent(odds.all_arrive)}, fit {percent(odds.all_fit)}"
