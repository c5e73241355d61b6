"""What would help a party that no load gets across as it wishes."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from ..engine.commands.provision import Outfit
from ..rules.errors import AthasError
from ..rules.goods import POUNDS_PER
from .advice import Advice, Remedy
from .aims import reaches
from .odds import Odds
from .packer import LoadsToTry, Packer
from .plan import Trip
from .ranking import ARRIVING, best
from .search import DOUBT, GLANCE, LoadSearch, Round, play_round
from .trials import Tick, scaled

_FIRST_LOOK, _LOOK, _RUNS = 40, Round(48, 1 / 20, 1), 500
_FIRST_DAYS = 3
_PROMISING = 0.8
"""A load that comes this close to the aim may have a neighbour that reaches it."""


def remedies(advice: Advice, packer: Packer, tick: Tick) -> list[Remedy]:
    """List the changes that reach the aim or, if none does, those that surely help."""
    trip, dry, spare = packer.trip, max(packer.stretches), advice.spare_days
    pounds = _daily_use(advice.odds) * dry + packer.rations(spare, spare).pounds
    # A party that only means to live gets by on about half.
    pounds /= 2 if advice.aim == "alive" else 1
    found: list[Remedy] = []

    def only_enough_will_do() -> bool:
        return advice.chance >= advice.target or any(remedy.reaches for remedy in found)

    def tried(name: str, trip: Trip, outfit: Outfit | None = None) -> list[Remedy]:
        search = LoadSearch(Packer(trip, spare, outfit), advice.wish, wary=False)
        remedy = _remedy(name, search, None if only_enough_will_do() else advice.odds, tick)
        return [remedy] if remedy else []

    # The last carries most. Once it has reached the aim, the others are sooner dropped.
    for doses in reversed(list(trip.plan.more_carriers(trip, (dry + spare,) * 2, pounds))):
        helping: list[Remedy] = []
        with suppress(AthasError):  # The party may be at a limit already.
            for name, outfit in doses:
                if (helping := tried(name, trip, outfit) or helping) and helping[0].reaches:
                    break
        found[:0] = helping
    for order in trip.plan.other_orders(trip):
        if not (order.is_hardship and advice.aim == "fit" and only_enough_will_do()):
            found += tried(order.name, trip.plan.varied(trip, None, **order.conditions))
    enough = [remedy for remedy in found if remedy.reaches]
    return enough or sorted(found, key=lambda remedy: (-remedy.chance, -remedy.fit))


def _daily_use(odds: Odds) -> Fraction:
    """Return the most pounds that the stock falls by on an early day, after finds and sources."""
    falls = [0.0] * _FIRST_DAYS
    for before, after in pairwise(odds.supplies):
        if before["day"] < after["day"] <= _FIRST_DAYS:
            falls[before["day"]] += (before["mean"] - after["mean"]) * POUNDS_PER[after["supply"]]
    return Fraction(max(0, round(max(falls))))


def _remedy(name: str, search: LoadSearch, to_beat: Odds | None, tick: Tick) -> Remedy | None:
    """Search for a load under one change. With no odds to beat, it must reach the aim."""
    packer, wish = search.packer, search.wish

    def helps() -> bool:
        return to_beat is not None and search.leader.showing.all_arrive > to_beat.all_arrive

    if to_beat or wish.aim == "alive":
        play_round([search], GLANCE, tick)
        near = max(x.showing.fed if wish.aim == "fit" else x.showing.lasted for x in search.tried)
        promising = helps() or near > _PROMISING
    else:
        entry = LoadsToTry(search.heaviest_bearable(), scaled(_FIRST_LOOK, packer.trip))
        search.take(packer.try_out([entry], tick)[0])
        most = max((x.in_hand(wish.target * _PROMISING) for x in search.tried), default=-1)
        promising = most >= wish.spare_days
    if not promising:
        return None
    play_round([search], _LOOK, tick)
    if not (helps() or any(reaches(x, wish) for x in search.doubting(-DOUBT))):
        return None
    play_round([search], Round(_RUNS), tick)
    tried = best(search.doubting(DOUBT), search.ranking)
    showing, enough, load = tried.showing, reaches(tried, wish), tried.amounts
    if not (enough or (to_beat and ARRIVING.gain(showing, to_beat) > 0)):
        return None
    return Remedy(name, enough, showing.all_arrive, showing.all_fit, load.gallons, load.food)
