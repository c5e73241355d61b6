"""Which beasts and wagons to spend a budget on."""

from fractions import Fraction
from itertools import islice

from ..rules.errors import AthasError
from ..rules.goods import POUNDS_PER
from ..rules.money import bill
from .packer import Packer
from .ranking import Ranking, beats, in_order
from .search import ROUNDS, LoadSearch, play_round
from .trials import Tick

_HEATS = 2
"""Every outfit plays so many of the rounds. Only the best two go on, and the dearest."""
_ROOM_TO_SPARE = 1.5


def _needs_no_help(search: LoadSearch) -> bool:
    """Say whether more carriers could make the leading load neither safer nor quicker."""
    leader = search.leader
    if (carried := search.packer.carried) is None:
        return False
    pounds = leader.amounts.pounds + leader.amounts.empty * POUNDS_PER["water"]
    return pounds * (1 if search.is_plain else _ROOM_TO_SPARE) <= carried


def within_budget(plain: LoadSearch, budget: Fraction, tick: Tick) -> list[LoadSearch]:
    """Race a search for each outfit, and return the last left. `plain` buys no beast.

    Outfits are tried from the cheapest up, so a larger budget tries all that a smaller one does.
    """
    packer, wish, trip = plain.packer, plain.wish, plain.packer.trip

    def begun(search: LoadSearch) -> LoadSearch:
        for round in ROUNDS[:_HEATS]:
            if round is ROUNDS[0] or search.tried:
                play_round([search], round, tick)
        return search

    searches = [begun(plain)]
    days = max(packer.stretches) + wish.spare_days, Fraction(packer.days + wish.spare_days)
    for outfit in () if _needs_no_help(plain) else trip.plan.outfits(trip, days):
        if bill(trip.world, trip.group, outfit.wares(trip.world)) + packer.overheads(None) > budget:
            break
        try:
            search = begun(LoadSearch(Packer(trip, wish.spare_days, outfit), wish))
        except AthasError:  # The party is at a limit already.
            break
        if search.tried:
            searches.append(search)
            if _needs_no_help(search):
                break
    ranking: Ranking[LoadSearch] = [
        measure.through(lambda search: search.leader) for measure in plain.ranking
    ]
    for round in ROUNDS[_HEATS:]:
        first, *second = islice(in_order(searches, ranking), 2)
        rivals = [x for x in second if round.reach > 1 or not beats(first, x, ranking)]
        if first.is_plain:
            rivals = [x for x in rivals if not beats(first, x, ranking) or not x.is_plain]
        elif round.reach or not first.is_content:
            # A shortfall of a few points shows only in many runs.
            rivals.append(searches[-1])
        searches = [search for search in searches if search in (first, *rivals)]
        for search in searches:
            play_round([search], round, tick)
        searches = [search for search in searches if search.tried] or [plain]
    return searches
