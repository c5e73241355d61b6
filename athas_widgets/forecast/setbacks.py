"""What each harsh weather or ground costs a journey, and what getting lost does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..rules.almanac.effects import is_harsh
from ..rules.conditions import with_conditions
from .game import AnyGame
from .journeys import Progress
from .plan import Answers, Trip
from .ranking import CHANCES
from .trials import SOONER, Showing, trial

LOST = "Getting lost"
_RUNS, _MOST_TRIED = 4_000, 8
_DAYS = replace(SOONER, slack=0.05)


@dataclass(frozen=True, order=True)
class Setback:
    """One kind of bad luck, and what would be gained if it never happened."""

    arrive: float
    """In the chance that all arrive."""
    fit: float
    days: float
    name: str

    def __str__(self) -> str:
        costs = {
            f"{self.arrive * 100:.0f} points of the chance that all arrive": self.arrive,
            f"{self.fit * 100:.0f} points of the chance that all arrive fit": self.fit,
            f"{self.days:.1f} days": self.days,
        }
        return f"{self.name} costs {', '.join(words for words, cost in costs.items() if cost)}"


def _spared(game: AnyGame, trip: Trip) -> Iterator[tuple[str, Trip]]:
    """Yield the trip without each setback in turn."""
    world, group = trip.world, trip.world.group(trip.group)
    if trip.by_miles and (group.conditions.guide or group.lost):
        sure = replace(with_conditions(world, group, {"guide": ""}), lost=None)
        yield LOST, replace(trip, world=world.put(sure))
    weathers = (weather for each in game.situations.values() for weather in each.weathers)
    grounds = (world.almanac.get("ground", footing.ground) for footing in game.footings)
    for article in dict.fromkeys(filter(None, [*weathers, *grounds])):
        if any(map(is_harsh, article.effects)):
            calm = replace(article, effects=())
            spared = replace(world, articles=(*world.articles, calm))
            today = replace(group, weather=calm) if group.weather == article else group
            yield article.name, replace(trip, world=spared.put(today))


def setbacks(game: AnyGame, progress: Progress | None = None) -> list[Setback]:
    """List setbacks, costliest first, by playing the same journeys again without each."""

    def played(trip: Trip) -> Showing:
        runs = min(_RUNS, trip.plan.runs)
        return trial(trip.plan.game(trip), runs, lambda: progress(0) if progress else None)

    # Another thread may still be adding to the trip's own answers.
    trip = replace(game.trip, answers=Answers())
    if not (spared := list(_spared(game, trip))[:_MOST_TRIED]):
        return []
    usual, found = played(trip), []
    for name, without in spared:
        showing = played(without)
        arrive, fit = (max(0.0, measure.gain(showing, usual)) for measure in CHANCES)
        days = max(0.0, _DAYS.gain(showing, usual)) if usual.all_arrive else 0.0
        if arrive or fit or days:
            found.append(Setback(arrive, fit, days, name))
    return sorted(found, reverse=True)
