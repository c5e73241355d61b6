"""Working out what to pack."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from ..charts.frames import Row
from ..engine.perform import perform
from ..rules.amounts import total
from ..rules.caravan import unhauled_stores
from ..rules.goods import SUPPLIES
from ..rules.money import bill, wares_gained
from .advice import Advice, Wish
from .aims import reaches
from .budget import within_budget
from .curve import Curve
from .journeys import Progress
from .odds import Odds, forecast
from .packer import AS_IT_IS, LoadsToTry, Packer, Tried
from .plan import Trip
from .ranking import CHANCES, beats, best
from .remedies import remedies
from .search import DOUBT, ROUNDS, LoadSearch, play_round
from .tally import tally
from .trials import Outcomes, Tick, scaled

_MISHAP_RUNS = 2_000
_TRIES = 3
"""Loads that are forecast in full, before settling for the best of those."""


class _Checked(NamedTuple):
    """A load with the figures of a full forecast, on dice that did not pick it."""

    tried: Tried
    advice: Advice
    packed: Trip


def advise(trip: Trip, wish: Wish) -> Advice:
    return deque(advice_by_stages(trip, wish, lambda _: None), maxlen=1).pop()


def advice_by_stages(trip: Trip, wish: Wish, progress: Progress) -> Iterator[Advice]:
    """Yield the advice and then, if it falls short, the same with what would help."""
    done = 0.0

    def tick() -> None:
        progress(done)

    if wish.budget is not None:
        wish = wish.model_copy(update={"aim": "fit"})
    packer = Packer(trip, wish.spare_days if wish.aim == "fit" else 0)
    search, least = LoadSearch(packer, wish), None
    if wish.budget is not None:
        running = within_budget(search, wish.budget, tick)
    else:
        running = [search]
        if wish.aim == "fit":
            least = LoadSearch(packer, wish.model_copy(update={"aim": "alive"}))
        for place, round in enumerate(ROUNDS):
            done = place / len(ROUNDS) / 2
            play_round([search, least] if least else running, round, tick)
    done = 0.5
    chosen = _chosen(search, running, tick)
    minimum = _chosen(least, [least], tick).advice if least else None
    done = 0.7
    advice = replace(_with_mishaps(chosen, tick), minimum=minimum)
    yield advice
    if not advice.reaches and wish.budget is None:
        done = 0.8
        yield replace(advice, remedies=remedies(advice, packer, tick))


def _chosen(plain: LoadSearch, running: list[LoadSearch], tick: Tick) -> _Checked:
    """Pick the best load that a full forecast bears out. The party's own stays unless beaten."""
    wish, ranking = plain.wish, plain.ranking
    left = [x for search in running for x in search.doubting(DOUBT) if x.load != AS_IT_IS]
    checked: list[_Checked] = []
    if plain.as_it_is:
        hopeful = replace(plain.as_it_is, doubt=-2 * DOUBT)
        rival = best(left, ranking) if left else None
        if not (rival and beats(rival, hopeful, ranking)):
            checked.append(own := _checked(_again(hopeful, rival, tick), wish, tick))
            if not (rival and beats(rival, own.tried, ranking)):
                return own
    while left and len(checked) < _TRIES:
        left.remove(hoped := best(left, ranking))
        found = _checked(hoped, wish, tick)
        if wish.budget is not None and found.advice.total > wish.budget:
            continue
        checked.append(found)
        if reaches(found.tried, wish) >= reaches(hoped, wish):
            break
        # It was lucky, and so was any that did no better.
        left = [x for x in left if _odds_of(x) > _odds_of(hoped)]
    if not checked:
        assert plain.as_it_is
        return _checked(plain.as_it_is, wish, tick)
    return best(checked, [measure.through(lambda each: each.tried) for measure in ranking])


def _odds_of(tried: Tried) -> tuple[float, float, int]:
    return tried.showing.all_arrive, tried.showing.all_fit, tried.amounts.pounds


def _again(tried: Tried, rival: Tried | None, tick: Tick) -> Tried:
    """Play a load again, with as many runs as its rival has had."""
    if not rival or tried.showing.runs >= rival.showing.runs:
        return tried
    return tried.packer.try_out([LoadsToTry([tried.load], rival.showing.runs, wary=True)], tick)[0][
        0
    ]


def _checked(tried: Tried, wish: Wish, tick: Tick) -> _Checked:
    packer, trip, shares = tried.packer, tried.packer.trip, _shares(tried)
    provisions = _provisions(tried, shares)
    packed = replace(trip, world=perform(trip.world, trip.rules, "provision", provisions)[0])
    game = trip.plan.game(packed)
    record = Outcomes(game, trip.plan.runs)
    odds = Odds(tally(game, lambda _: tick(), record))
    (showing,) = record.showings(0, 1, trip.plan.runs)
    # The two games may count in different units.
    units = packer.game.packs.parts / game.packs.parts
    lowest = showing.lowest if units == 1 else (showing.lowest * units + 1e-6) // 1
    tried = replace(tried, showing=replace(showing, lowest=lowest), doubt=0)
    over = (
        (supply, had - total([Fraction(share.get(supply, 0)) for share in shares]))
        for supply, had in zip(SUPPLIES, packer.game.shared_stock(), strict=True)
    )
    in_hand = min(tried.in_hand(wish.target), wish.spare_days)
    advice = Advice(
        wish=wish,
        reaches=reaches(tried, wish),
        in_hand=in_hand if in_hand >= 0 else None,
        shares=shares,
        provisions=provisions,
        odds=odds,
        left_behind={supply: amount for supply, amount in over if amount > 0},
        unhauled=[store.name for store in unhauled_stores(trip.world, trip.group)],
        packed=packed.world.holders == trip.world.holders and not packer.outfit.count,
        cost=packer.outlay
        + bill(trip.world, trip.group, wares_gained(trip.world, packed.world, trip.group)),
        tolls=packer.tolls,
        wages=packer.wages(odds.arrival_day),
        group=trip.group,
        at_market=trip.at_market,
        weighs=packer.carried is not None,
        outfit=packer.outfit,
        by_water=Curve(tried, float(sum(x["water"] for x in shares)), closely=wish.aim == "alive"),
    )
    return _Checked(tried, advice, packed)


def _shares(tried: Tried) -> list[Row]:
    packer = tried.packer
    packs, (runs, travelling) = packer.game.packs, packer.packed([tried.load])
    bought, held = packer.bought(runs), runs.lots[:, : packs.shared_kinds].sum(axis=1)
    rows = [*(packs.first_member + n for n in packs.sheet_order), *range(packs.first_member)]

    def amount(row: int, place: int) -> Fraction:
        if tried.load == AS_IT_IS:
            shared = (lot for lot in packs.holders[row].pack.lots if not lot.private)
            return total([lot.amount for lot in shared if lot.supply == SUPPLIES[place]])
        return packs.amount(held[place, row, 0], SUPPLIES[place])

    return [
        {"holder": packs.holders[row].name}
        | {f"{container}s": int(counts[row, 0]) for container, counts in bought.items()}
        | {supply: amount(row, place) for place, supply in enumerate(packs.supplies)}
        for row in rows
        if travelling[row, 0]
    ]


def _provisions(tried: Tried, shares: list[Row]) -> dict[str, dict[str, Any]]:
    """Make the arguments of `provision`. Whoever is to keep defiled supplies gets none."""
    holders = tried.packer.game.packs.holders if tried.load == AS_IT_IS else []
    keeping = {h.name for h in holders if any(not lot.private for lot in h.pack.marked)}
    return {
        name: {
            share["holder"]: share[name]
            for share in shares
            if not (name in SUPPLIES and share["holder"] in keeping)
        }
        for name in shares[0]
        if name != "holder"
    }


def _with_mishaps(chosen: _Checked, tick: Tick) -> Advice:
    tried, advice, packed = chosen
    packer, trip = tried.packer, packed.with_runs(_MISHAP_RUNS)
    late, *wells = packer.mishaps
    advice = replace(advice, if_late=forecast(late.befalling(trip), lambda _: tick()))
    if not wells:
        return advice
    if wells[1:] and not tried.mishaps:
        entry = LoadsToTry([tried.load], scaled(ROUNDS[-1].runs, trip), wary=True)
        tried = packer.try_out([entry], tick)[0][0]
    harms = {
        well: [m.of(x) for m in CHANCES] for well, x in zip(wells, tried.mishaps[1:], strict=False)
    }
    worst = min(wells, key=lambda well: harms.get(well, []))
    assert worst.dry is not None
    if_dry = forecast(worst.befalling(trip), lambda _: tick())
    name = place.name if (place := trip.route.legs[worst.dry].place) else ""
    return replace(advice, if_dry=if_dry, dry_leg=worst.dry + 1, dry_place=name)
