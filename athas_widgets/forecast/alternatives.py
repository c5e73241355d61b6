"""The answer to "what should we do?"."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, islice
from statistics import fmean

from ..engine.display import card
from ..engine.perform import perform
from ..engine.speech import percent, plural
from ..rules.errors import AthasError
from ..rules.goods import in_cp
from ..rules.grammar import series
from ..rules.money import tolls
from ..rules.world import World
from ..ruleset import AnyRuleset
from .game import AnyGame
from .journeys import Progress, read_trip
from .moves import CommandCall, Move, moves
from .odds import Odds
from .plan import Trip
from .ranking import ARRIVING, FIT, Measure, Ranking, beats, best, in_order, is_certain
from .tally import tally
from .trials import LASTING, SOONER, Showing, scaled, trial

_CARRY_ON, _SET_OUT = "Carry on", "Set out on this route"
USUAL_DAYS = 10
"""For a group with nowhere to arrive, the odds are of living so long."""
_GLANCE, _LOOK = 200, 1_000
_PAIRED, _PAIRS, _CLOSE, _SHOWN = 4, 5, 3, 2
"""At most so many moves are paired, pairs tried, close calls played again, and answers given."""
_HELPS, _NEARLY = 0.03, 0.9


@dataclass(frozen=True, repr=False)
class Alternative:
    """One thing to do, for `Campaign.follow`."""

    name: str
    odds: Odds
    """Just what a forecast gives once it is followed."""
    gives_up: str
    abandons: bool
    """It gives up the destination, so its odds are of arriving somewhere else."""
    steps: tuple[CommandCall, ...]
    world: World = field(compare=False)
    """As it was when this was worked out."""

    @property
    def days(self) -> int | None:
        """The likeliest number of days on the road."""
        return self.odds.arrival_day if self.odds.miles else None

    def steps_from(self, world: World) -> tuple[CommandCall, ...]:
        if replace(world, routes=self.world.routes, chance=self.world.chance) != self.world:
            raise AthasError("Things have changed since that was worked out. Ask again.")
        return self.steps

    def _row(self) -> dict[str, str]:
        return {
            "What to do": self.name,
            "All arrive": percent(self.odds.all_arrive),
            "Fit": percent(self.odds.all_fit),
            "Days": str(self.days or "–"),
            "Gives up": self.gives_up or "nothing",
        }

    def __repr__(self) -> str:
        odds, days = self.odds, f", in {plural(self.days, 'day')}" if self.days else ""
        chances = f"all {'arrive' if odds.miles else 'survive'} {percent(odds.all_arrive)}"
        lost = f" It gives up {self.gives_up}." if self.gives_up else ""
        return f"{self.name}: {chances}, fit {percent(odds.all_fit)}{days}.{lost}"


class Alternatives(list[Alternative]):
    """A list of alternatives, the best first."""

    def __repr__(self) -> str:
        return "\n".join(map(repr, self))

    def _repr_html_(self) -> str:
        return card("What should we do?", rows=[each._row() for each in self])


@dataclass(frozen=True, eq=False)
class _Option:
    moves: tuple[Move, ...]
    game: AnyGame
    showing: Showing

    @property
    def sets(self) -> frozenset[str]:
        return frozenset().union(*(move.sets for move in self.moves))

    @property
    def is_free(self) -> bool:
        return not any(move.gives_up or move.is_a_way for move in self.moves)

    @property
    def abandons(self) -> bool:
        return any(move.abandons for move in self.moves)


_SAFER: Ranking[_Option] = [m.through(lambda x: x.showing) for m in (ARRIVING, LASTING, FIT)]
_BETTER: Ranking[_Option] = [
    *_SAFER,
    Measure(lambda x: -len(x.moves)),
    Measure(lambda x: -sum(bool(move.gives_up) for move in x.moves)),
    Measure(lambda x: x.showing.fed, _HELPS),
    SOONER.through(lambda x: x.showing),
    Measure(lambda x: -float(x.game.trip.route.miles)),
]
_LIVES: Ranking[Alternative] = [
    ARRIVING.through(lambda x: x.odds),
    Measure(lambda x: 1 if x.odds.all_arrive > 0.02 else fmean(x.odds.survival.values()), 0.02),
]
_RANKING: Ranking[Alternative] = [
    *_LIVES,
    # A caravan master turns back to save lives, and not to save a hungry day.
    Measure(lambda x: not x.abandons),
    FIT.through(lambda x: x.odds),
    Measure(lambda x: -len(x.steps)),
]


def alternatives(
    world: World,
    rules: AnyRuleset,
    plan: Mapping[str, object],
    progress: Progress = lambda _: None,
    first: Sequence[CommandCall] = (),
) -> Alternatives:
    """Find the best things to do. Each takes the `first` steps before its own.

    `plan` has only what no command sets. Each alternative is forecast by giving its commands to a
    copy of the world, so none can promise more than following it does.
    """
    taken = rules.commands["start_route"].model_fields.keys() - {"group"}
    for name in sorted(plan.keys() & {*taken, "miles"}):
        raise AthasError(f"Alternatives are to the plan as it stands. Set {name} first.", name)
    return _Adviser(world, rules, plan, progress, tuple(first)).alternatives()


class _Adviser:
    def __init__(
        self,
        world: World,
        rules: AnyRuleset,
        plan: Mapping[str, object],
        progress: Progress,
        first: tuple[CommandCall, ...],
    ) -> None:
        self._world, self._rules, self._first = world, rules, first
        self._progress, self._done = progress, 0.0
        self._played: dict[frozenset[Move], list[_Option]] = {}
        group = rules.plan().read(plan, world).group or world.main_group.id
        self._plan, self._group = {**plan, "group": group}, group
        for step in first:
            world = perform(world, rules, *step)[0]
        self._trip = self._read(world, self._plan)

    def _tick(self) -> None:
        self._progress(self._done)

    def _read(self, world: World, plan: Mapping[str, object]) -> Trip:
        journey = world.group(self._group).journey
        endless = (not journey or journey.heading) and plan.get("days") is None
        return read_trip(world, self._rules, {**plan, "days": USUAL_DAYS} if endless else plan)

    def _steps(self, made: Sequence[Move]) -> list[CommandCall]:
        steps = (step for move in made for step in move.steps)
        whose = {"group": self._group}
        return [
            CommandCall(name, arguments if "member" in arguments else {**arguments, **whose})
            for name, arguments in steps
        ]

    def _tried(self, *made: Move) -> list[_Option]:
        """Play these moves together, once. The list is empty if their commands are refused."""
        if (key := frozenset(made)) not in self._played:
            # A new way comes first, since orders are for the leg under way.
            self._played[key] = self._play(tuple(sorted(made, key=lambda move: not move.is_a_way)))
        return self._played[key]

    def _play(self, made: tuple[Move, ...]) -> list[_Option]:
        world, ends = self._trip.world, any(move.is_a_way for move in made)
        try:
            for step in self._steps(made):
                world = perform(world, self._rules, *step)[0]
            trip = self._read(world, {**self._plan, "days": None} if ends else self._plan)
            game = trip.plan.game(replace(trip, answers=self._trip.answers))
        except AthasError:
            if not made:
                raise
            return []
        return [_Option(made, game, trial(game, scaled(_GLANCE, trip), self._tick))]

    def alternatives(self) -> Alternatives:
        (usual,) = self._tried()
        carry_on = self._in_full(usual)
        if is_certain(carry_on.odds):
            return Alternatives([carry_on])
        self._done = 0.1
        every = list(moves(self._trip))
        # Hardship can only save lives, and leaving the journey is for nothing less.
        staying = [x for x in every if not (x.abandons or (x.is_hardship and _all_live(usual)))]
        options = [option for x in staying if not x.is_a_way for option in self._tried(x)]
        self._done = 0.3
        options += self._detours([x for x in staying if x.is_a_way], _helpful(options, usual))
        self._done = 0.5
        singles = [option for option in options if not option.moves[1:]]
        singles.sort(key=lambda option: -_gain(option, usual))
        helpful = _helpful(singles, usual)
        # With lives still at stake, even what does not help alone may tip it.
        if singles and not _all_live(first := best(singles, _BETTER)):
            options += self._paired((first, other) for other in singles if other.is_free)
        if not any(is_certain(option.showing) for option in options):
            options += self._paired(combinations(helpful, 2))
        if options and not _all_live(pair := best(options, _BETTER)) and pair.moves[1:]:
            options += self._paired((pair, other) for other in singles)
        keeping = self._best(options, usual, _SHOWN)
        self._done, leader, leaving = 0.7, keeping[0] if keeping else usual, []
        if not _all_live(leader):
            leaving = self._best(self._ways_out(every, helpful), leader, 1)
        found = [self._in_full(option) for option in (*keeping, *leaving)]
        safer: Ranking[Alternative] = [*_LIVES, FIT.through(lambda x: x.odds)]
        found = list(in_order((x for x in found if beats(x, carry_on, safer)), _RANKING))
        ahead = [each for each in found if beats(each, carry_on, _RANKING)]
        return Alternatives([*ahead, carry_on, *(x for x in found if x not in ahead)])

    def _detours(self, ways: list[Move], helpful: list[_Option]) -> list[_Option]:
        """Try detours from the shortest, until one is enough: no longer one could be better.

        One that is nearly enough is tried at once with the order that helps most.
        """
        found: list[_Option] = []
        for way in (option for move in ways for option in self._tried(move)):
            found.append(way)
            if way.showing.all_arrive > _NEARLY and not is_certain(way.showing):
                found += self._paired((way, x) for x in helpful[:1] if not is_certain(x.showing))
            if is_certain(found[-1].showing):
                break
        return found

    def _ways_out(self, every: list[Move], helpful: list[_Option]) -> list[_Option]:
        ways: list[_Option] = []
        for move in (move for move in every if move.abandons):
            ways += self._tried(move)
            if ways and is_certain(ways[-1].showing):
                return ways
        if not ways or _all_live(way := best(ways, _BETTER)):
            return ways
        return [*ways, *self._paired((way, other) for other in helpful)]

    def _paired(self, pairs: Iterable[tuple[_Option, _Option]]) -> Iterator[_Option]:
        """Yield the pairs that do better than either part, until one is enough."""
        pairs = islice(((one, other) for one, other in pairs if not one.sets & other.sets), _PAIRS)
        for one, other in pairs:
            for pair in self._tried(*one.moves, *other.moves):
                if all(best([part, pair], _BETTER) is pair for part in (one, other)):
                    yield pair
                    if is_certain(pair.showing):
                        return

    def _best(self, options: list[_Option], rival: _Option, most: int) -> list[_Option]:
        """Pick the best that seem safer than the rival. A close call is played again at length."""
        options = [x for x in options if best([rival, x], _SAFER) is x]
        options = list(in_order(options, _BETTER))
        close = [x for x in options if not beats(options[0], x, _SAFER)][:_CLOSE]
        if close[1:] and not is_certain(close[0].showing):
            runs = scaled(_LOOK, self._trip)
            again = [replace(x, showing=trial(x.game, runs, self._tick)) for x in close]
            options = [*in_order(again, _BETTER), *(x for x in options if x not in close)]
        return _one_of_a_kind(options)[:most]

    def _in_full(self, option: _Option) -> Alternative:
        game, made = option.game, option.moves
        game.ends_at_a_death = False
        sets_out = any(step.command == "start_route" for step in self._first)
        first, *more = [move.name for move in made] or [_SET_OUT if sets_out else _CARRY_ON]
        *others, last = [first, *(each[0].lower() + each[1:] for each in more)]
        name = ", ".join([*others, f"and {last}"]) if others else last
        lost = self._detour(game.trip) if made and made[0].is_a_way and not option.abandons else []
        lost += [move.gives_up for move in made]
        steps = (*self._first, *self._steps(made))
        odds = Odds(tally(game, lambda _: self._tick()))
        *most, last = list(filter(None, lost)) or [""]
        gives_up = f"{'; '.join(most)}; and {last}" if most else last
        return Alternative(name, odds, gives_up, option.abandons, steps, self._world)

    def _detour(self, trip: Trip) -> list[str]:
        def costs(trip: Trip) -> tuple[Fraction, Fraction]:
            return trip.route.miles, tolls(trip.world, trip.route, trip.group)

        if not self._trip.by_miles:
            return []
        miles, toll = (new - old for new, old in zip(costs(trip), costs(self._trip), strict=True))
        more = [plural(round(miles), "more mile")] if round(miles) > 0 else []
        more += [f"{in_cp(toll)} cp in tolls"] if toll > 0 else []
        return [f"the planned way{f' (it takes {series(more)})' if more else ''}"]


def _all_live(option: _Option) -> bool:
    return option.showing.all_arrive == 1


def _gain(option: _Option, usual: _Option) -> float:
    """Score an option roughly, in a way that tells apart even those where nobody arrives."""
    new, old = option.showing, usual.showing
    lives = new.all_arrive - old.all_arrive + new.lasted - old.lasted
    return 3 * lives + max(0, new.all_fit - old.all_fit + new.fed - old.fed)


def _helpful(options: list[_Option], usual: _Option) -> list[_Option]:
    """Pick the few that are worth pairing, the most helpful first."""
    helping = (option for option in options if _gain(option, usual) > _HELPS)
    return _one_of_a_kind(sorted(helping, key=lambda option: -_gain(option, usual)))[:_PAIRED]


def _one_of_a_kind(options: Iterable[_Option]) -> list[_Option]:
    """Keep only the first of the options that change the same things."""
    found: dict[frozenset[str], _Option] = {}
    for option in options:
        found.setdefault(option.sets, option)
    return list(found.values())
