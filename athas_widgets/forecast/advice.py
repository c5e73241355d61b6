"""What to pack, as it is given to the GM."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import PlainValidator

from ..charts.figure import Figure
from ..charts.frames import Frame, Row
from ..engine.commands.provision import Outfit
from ..engine.display import card
from ..engine.fields import Amount, one_of, whole
from ..engine.forms import Form
from ..engine.speech import plural
from ..rules.amounts import read_number, show
from ..rules.goods import CONTAINERS, POUNDS_PER, UNIT, Supply, in_cp
from .odds import Odds

if TYPE_CHECKING:
    import altair as alt

Aim = Literal["fit", "alive"]
DAYS_LATE = 2
_DIP = 0.04
"""A drop in chance must exceed this to count as more than noise."""


def _chance(value: object) -> float:
    chance = read_number(value)
    if not 0 < chance <= 1:
        raise ValueError("must be a chance above 0 and at most 1, such as 0.9")
    return float(chance)


class Wish(Form):
    """What the load is for."""

    target: Annotated[float, PlainValidator(_chance)] = 0.9
    aim: Annotated[Aim, one_of(Aim)] = "fit"
    spare_days: Annotated[int, whole(0, 30)] = 2
    budget: Amount | None = None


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
    """The lightest load that `reaches` the aim or, if none does, the safest."""

    wish: Wish
    reaches: bool
    shares: list[Row]
    """Each holder's water and food, and its new canteens and barrels."""
    odds: Odds
    """Just what a forecast gives once the load is packed."""
    left_behind: dict[Supply, Fraction]
    """What the party has now, and would not keep."""
    packed: bool
    """The party has this load already."""
    cost: Fraction
    """Ceramic pieces for all that is new, at the prices where the group is."""
    tolls: Fraction
    """For the water on the way. They are not in the cost, or the budget."""
    group: str
    outfit: Outfit = field(default_factory=Outfit)
    """The beasts and wagons that a budget is spent on."""
    curve: list[Row] = field(default_factory=list)
    """The chances at other gallons, with this food."""
    if_late: Odds | None = None
    if_dry: Odds | None = None
    dry_leg: int | None = None
    """The number of the leg whose oasis would be missed most."""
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
    def water(self) -> int | Fraction:
        return self._in_all("water")

    @property
    def food(self) -> int | Fraction:
        return self._in_all("food")

    @property
    def canteens(self) -> int:
        """To add to the containers that the party has."""
        return int(self._in_all("canteens"))

    @property
    def barrels(self) -> int:
        return int(self._in_all("barrels"))

    @property
    def pounds(self) -> int | Fraction:
        """With the new barrels."""
        barrels = self.barrels * CONTAINERS["barrel"].weight
        return _plain(self.water * POUNDS_PER["water"] + self.food + barrels)

    @property
    def chance(self) -> float:
        """That all arrive."""
        return self.odds.all_arrive

    @property
    def fit(self) -> float:
        """That all arrive fit."""
        return self.odds.all_fit

    @property
    def margin(self) -> float:
        return self.odds.margin

    @property
    def days(self) -> int | None:
        """On the road, most likely."""
        return self.odds.arrival_day

    @property
    def worst(self) -> tuple[str, float] | None:
        """Who comes off worst, and their mean exhaustion or Endurance at the end."""
        return self.odds.worst

    @property
    def safe_again_at(self) -> int | None:
        """If a little more water lowers the odds, the gallons at which they recover."""
        more = [row for row in self.curve if row["gallons"] > self.water]
        dips = [place for place, row in enumerate(more) if row["chance"] < self.target - _DIP]
        over = self.reaches and dips and dips[-1] + 1 < len(more)
        return int(more[dips[-1] + 1]["gallons"]) if over else None

    @property
    def provisions(self) -> dict[str, dict[str, Any]]:
        """For `Campaign.provision(**advice.provisions)`."""
        return provisions(self.shares)

    @property
    def purchase(self) -> dict[str, Any]:
        """For `Campaign.buy_load(**advice.purchase)`."""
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
        days = f", {plural(self.days, 'day')}" if self.days else ""
        return f"{_load(self)} ({float(self.pounds):,.0f} lb{days}): {_chances(self.odds)}."

    def __repr__(self) -> str:
        spare = f" with {plural(self.spare_days, 'spare day')}" if self.spare_days else ""
        if self.wish.budget is not None:
            beasts = f"{self.outfit}, and " if self.outfit.count else ""
            lead = f"The safest that {in_cp(self.wish.budget)} cp can buy is {beasts}".strip()
        elif self.aim == "alive":
            lead = "The bare minimum is" if self.reaches else "No load is enough. The best is"
        elif self.reaches:
            lead = f"To arrive fit{spare}, pack"
        else:
            lead = f"No load that the party can carry gets it there fit{spare}. The safest is"
        lines = [f"{lead} {self._in_a_line()}"]
        bought = {"Barrels": self.barrels, "Canteens": self.canteens}
        lines += [f"{what} to add: {count}." for what, count in bought.items() if count]
        lines += [f"It costs {in_cp(self.cost)} cp."] if self.cost else []
        lines += [f"Tolls for water on the way are {in_cp(self.tolls)} cp more."] * bool(self.tolls)
        lines += [f"It leaves {show(n)} {UNIT[s]} of {s}." for s, n in self.left_behind.items()]
        if self.if_late:
            lines.append(f"If {DAYS_LATE} days late: {_chances(self.if_late)}.")
        if self.if_dry:
            lines.append(f"If the oasis of leg {self.dry_leg} is dry: {_chances(self.if_dry)}.")
        if self.minimum and self.minimum.reaches:
            lines.append(f"The bare minimum is {self.minimum._in_a_line()}")
        for remedy in self.remedies:
            chances = f"all arrive {remedy.chance:.0%}, fit {remedy.fit:.0%}"
            lines.append(f"{remedy.change}, with {_load(remedy)}: {chances}.")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = [
            {name.capitalize(): n if isinstance(n, str) else show(n) for name, n in share.items()}
            for share in self.shares
        ]
        return card("What to pack", repr(self).splitlines(), rows)


def provisions(shares: list[Row]) -> dict[str, dict[str, Any]]:
    goods = [name for name in shares[0] if name != "holder"]
    return {name: {share["holder"]: share[name] for share in shares} for name in goods}


def _plain(amount: int | Fraction) -> int | Fraction:
    return amount.numerator if amount.denominator == 1 else amount


def _load(of: Advice | Remedy) -> str:
    food = f" and {show(of.food)} lb of food" if of.food else ""
    return f"{show(of.water)} gal of water{food}"


def _chances(odds: Odds) -> str:
    return f"all arrive {odds.all_arrive:.1%}, fit {odds.all_fit:.1%}"
