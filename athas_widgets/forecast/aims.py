"""How loads are ranked, and when one meets the GM's wish."""

from .advice import Wish
from .packer import Tried
from .ranking import ARRIVING, FIT, Measure, Ranking, error_of, is_certain
from .trials import LASTING, SOONER, Showing

_MISHAP_SLACK = 0.03


def _showing(tried: Tried) -> Showing:
    return tried.showing


def reaches(tried: Tried, wish: Wish) -> bool:
    if wish.aim == "fit":
        return tried.bearable and tried.in_hand(wish.target) >= wish.spare_days
    showing = tried.showing
    return round(showing.runs * (1 - showing.all_arrive)) <= tried.may_fail(wish.target)


def _survival(tried: Tried, wish: Wish) -> list[tuple[float, float]]:
    """Return the chances of surviving a delay and the worst dry well, each with its error."""
    late, dry = tried.mishaps[:1], sorted(tried.mishaps[1:], key=ARRIVING.of)[:1]
    chances = ((min(each.all_arrive, wish.target), each.runs) for each in (*late, *dry))
    return [(chance, error_of(chance, runs) * (chance < wish.target)) for chance, runs in chances]


def survives_mishaps(tried: Tried, wish: Wish) -> bool:
    return all(chance >= wish.target - _MISHAP_SLACK for chance, _ in _survival(tried, wish))


def lacks_nothing(tried: Tried, wish: Wish) -> bool:
    """Say whether another load could only be quicker or cheaper."""
    if wish.aim == "alive":
        return reaches(tried, wish)
    return is_certain(tried.showing) and reaches(tried, wish) and survives_mishaps(tried, wish)


def ranking_for(wish: Wish) -> Ranking[Tried]:
    arriving, lasting = ARRIVING.through(_showing), LASTING.through(_showing)
    lighter = Measure[Tried](lambda x: -x.amounts.pounds)
    cheaper = Measure[Tried](lambda x: -round(x.cost, 1))
    if wish.aim == "alive":
        return [
            Measure(lambda x: reaches(x, wish)),
            Measure(lambda x: 1 if reaches(x, wish) else arriving.of(x), arriving.slack),
            *(lasting, lighter, cheaper),
        ]
    return [
        *(arriving, lasting, FIT.through(_showing)),
        Measure(lambda x: x.bearable),
        Measure(lambda x: min(x.in_hand(wish.target), wish.spare_days)),
        Measure(
            lambda x: sum(chance for chance, _ in _survival(x, wish)),
            _MISHAP_SLACK,
            lambda x: max((error for _, error in _survival(x, wish)), default=0),
        ),
        Measure(lambda x: -x.showing.harm if x.showing.all_arrive > 0.5 else 0, 0.25),
        Measure(lambda x: -x.dumped),
        *(SOONER.through(_showing), cheaper, lighter),
    ]
