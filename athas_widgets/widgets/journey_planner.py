"""Will we make it, and what should we pack?"""

import json
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets

from ..campaign.campaign import Campaign
from ..charts.vega import bundle
from ..engine import limits
from ..engine.fields import find
from ..engine.legs import FROM_TYR, as_given, routes_on_offer
from ..engine.rulesets import RULESET_NAMES
from ..forecast.journeys import read_trip
from ..forecast.packing import read_target
from ..forecast.plan import Trip
from ..rules.amounts import read_number, total
from ..rules.errors import AthasError
from ..rules.world import AnyWorld, Group
from .base import Reply
from .charted import ChartedWidget
from .journey_answer import Answer
from .table import Table
from .templating import exact

HERE, BY_DAYS = "#here", "#days"
"""In the list of routes: the rest of the one under way, and a journey of so many days."""
_LEG_ONLY = ("miles", "name", "oasis")
_INPUTS = ("legs", "days", "plan", "target")


def _rehearse() -> None:
    """A dashboard's kernel starts before its visitor comes: load and lay out the charts now."""
    for rules in RULESET_NAMES:
        with Campaign.create(None, rules) as scratch:
            scratch.add_member("Anyone")
            odds = scratch.forecast(miles=1, runs=10)
            for figure in (*odds.figures.values(), scratch.packing_advice(miles=1, runs=10).figure):
                figure.spec()


class JourneyPlanner(ChartedWidget):
    """The odds of a journey and the load to pack, worked out afresh whenever anything changes.

    Give a `route` by name, `miles`, `legs` or `days`; with none it takes the route under way, or
    Tyr to Urik. `plan` holds any other arguments of `Campaign.forecast`. `value` is the odds and
    `advice` the packing advice. Both are None until they are worked out: `wait()` for them.
    """

    page, title = "journey_planner", "Journey planner"
    scripts = (*ChartedWidget.scripts, "planner.js")

    route = traitlets.Unicode(help="The name of the route on show.")
    legs = traitlets.List(traitlets.Dict(), help="With none, the rest of the route under way.")
    miles = traitlets.Float(None, allow_none=True, help="Setting it makes a route of one leg.")
    days = traitlets.Int(None, allow_none=True, help="In place of the miles of the first leg.")
    plan = traitlets.Dict()
    target = traitlets.Float(0.9)
    advice = traitlets.Any(read_only=True)

    def __init__(self, campaign: Campaign | Table, **traits: Any) -> None:
        self._answer = Answer(lambda: self.table.lock, self.redraw)
        self._asked: object = None
        self._quiet = True
        """Several inputs are being set as one, or the first are still to come."""
        route, miles = traits.pop("route", ""), traits.pop("miles", None)
        super().__init__(campaign, **traits)
        self.observe(self._take_input, ["route", "miles", *_INPUTS])
        if not self.table.greeted:
            threading.Thread(target=_rehearse, daemon=True).start()
            bundle()
        self._quiet = False
        try:
            if route:
                self.do_choose(route)
            elif miles is not None:
                self._go_miles(miles)
            self.redraw()
            if self._answer.trouble and self.world.present():
                raise AthasError(self._answer.trouble)
        except AthasError:
            self.close()
            raise

    def _take_input(self, change: dict[str, Any]) -> None:
        with self.table.lock:
            if self._quiet:
                return
            if change["name"] == "route":
                self.do_choose(change["new"])
            elif change["name"] == "miles":
                self._go_miles(change["new"])
            self.redraw()

    def close(self) -> None:
        self._answer.errands.stop()
        super().close()

    def wait(self, timeout: float | None = None) -> "JourneyPlanner":
        """Until the odds and the advice are worked out."""
        self._answer.errands.wait(timeout)
        return self

    def _group(self, world: AnyWorld) -> Group[Any]:
        """The one chosen, or the first that is on a route."""
        wanted = self.plan.get("group", self.table.group)
        chosen = (group for group in world.groups if wanted in (group.id, group.name))
        on_a_route = (group for group in world.groups if group.journey)
        return next(chosen, None) or next(on_a_route, world.main_group)

    def _plan(self, world: AnyWorld) -> dict[str, Any]:
        plan = {**self.plan, "group": self._group(world).id}
        if isinstance(ticked := plan.get("foragers"), list):
            # The page ticks members by id, and one may have left the sheet since.
            ids = {member.id for member in world.members}
            plan["foragers"] = [who for who in ticked if who in ids or str(who)[:1] != "#"]
        return plan

    def _trip(self, world: AnyWorld) -> Trip:
        plan = self._plan(world)
        if self.days is not None:
            conditions = {
                k: v for leg in self.legs[:1] for k, v in leg.items() if k not in _LEG_ONLY
            }
            plan |= {**conditions, "days": self.days}
        elif self.legs:
            plan["legs"] = self.legs
        read_target(self.target)
        return read_trip(world, self.keeper.rules, plan)

    def _set(self, **inputs: Any) -> None:
        quiet, self._quiet = self._quiet, True
        try:
            for name, value in inputs.items():
                setattr(self, name, value)
        finally:
            self._quiet = quiet

    def _change(self, **inputs: Any) -> None:
        """From the page: refused at once if the plan would make no sense."""
        before = {name: getattr(self, name) for name in inputs}
        try:
            self._set(**inputs)
            if self.world.present(self._group(self.world).id):
                self._trip(self.world)
        except (AthasError, traitlets.TraitError):
            self._set(**before)
            raise
        self.redraw()

    def draw(self) -> None:
        if self._quiet:
            return
        if self.folded:
            self._answer.refuse("")
            self._asked = None
        else:
            self._ask(self.world)
        self.show_charts(self._answer.specs)
        super().draw()

    def _ask(self, world: AnyWorld) -> None:
        """Start on the answer, unless it is the same question as before."""
        if not self.legs and not self._group(world).journey:
            urik = find(routes_on_offer(world), FROM_TYR[1].name, "route")
            self._set(route=urik.name, legs=as_given(urik))
        asked = (replace(world, routes=()), [getattr(self, name) for name in _INPUTS])
        if asked == self._asked:
            return
        self._asked = asked
        try:
            self._planned = self._trip(world)
        except AthasError as error:
            self._answer.refuse(str(error))
            return
        self._set(miles=float(self._planned.route.miles) if self._planned.by_miles else None)
        self._answer.work_out(self._planned, self.target)

    def context(self, world: AnyWorld) -> dict[str, Any]:
        group, routes = self._group(world), routes_on_offer(world)
        choices = {HERE: f"From here, on {group.journey.route.name}"} if group.journey else {}
        for route in routes:
            changed = route.name == self.route and self.legs and self.legs != as_given(route)
            about = "changed" if changed else f"{exact(route.miles)} miles"
            choices[route.name] = f"{route.name} ({about})"
        chosen = BY_DAYS if self.days is not None else self.route if self.legs else HERE
        if chosen not in (*choices, BY_DAYS):
            choices = {chosen: f"{chosen or 'A new route'} (not saved)", **choices}
        planned = world if self._answer.trouble else self._planned.world
        return {
            "group": group,
            "planned": planned,
            "today": planned.group(group.id).conditions,
            "choices": choices | {BY_DAYS: "A number of days"},
            "chosen": chosen,
            "saved": any(route.name == self.route for route in world.routes),
            "left_out": self._answer.left_out(world),
            "need": partial(self.keeper.rules.daily_need, planned, group=group.id),
            "journey": json.dumps(
                {k: getattr(self, k) for k in ("route", "legs", "days", "plan")}, default=str
            ),
            "most_legs": limits.LEGS,
            "answer": self._answer,
            **{name: getattr(self, name) for name in ("route", *_INPUTS)},
        }

    def current_value(self, world: AnyWorld) -> object:
        answer = self._answer
        self.set_trait("advice", answer.advice if "advice" in answer.fresh else None)
        return answer.odds if "odds" in answer.fresh else None

    def _go_miles(self, miles: float | None) -> None:
        if miles is not None:
            first = self.legs[0] if len(self.legs) == 1 else {}
            self._set(route="", days=None, legs=[{**first, "miles": miles}])

    def do_choose(self, route: str | None) -> None:
        if route == BY_DAYS:
            self._set(days=self.days or 10)
        elif route == HERE:
            self._set(route="", days=None, legs=[])
        elif route:
            found = find(routes_on_offer(self.world), route, "route", "route")
            self._set(route=found.name, days=None, legs=as_given(found))
        if route == BY_DAYS and not self.legs:
            self._set(legs=[{"miles": 24}])
        self.redraw()

    def do_resume(
        self, route: str, legs: list[dict[str, Any]], days: int | None, plan: dict[str, Any]
    ) -> None:
        """The journey that the page was showing when the GM left it."""
        with suppress(AthasError, traitlets.TraitError):
            self._change(route=route, legs=legs, days=days, plan=plan)

    def do_days(self, days: object) -> None:
        self._change(days=read_trip(self.world, self.keeper.rules, {"days": days or 0}).last_day)

    def do_target(self, target: object) -> None:
        self._change(target=read_target(target))

    def do_plan(self, **changes: object) -> None:
        self._change(plan=_without_blanks(self.plan | changes))

    def do_forager(self, member: str, forages: bool) -> None:
        looking = (m.id for m in self._planned.world.members if m.forages and m.id != member)
        self.do_plan(foragers=[*looking, *[member] * bool(forages)])

    def do_leg(self, place: int, **changes: object) -> None:
        legs = enumerate(self.legs)
        self._change(legs=[_without_blanks(x | changes) if n == place else x for n, x in legs])

    def do_add_leg(self) -> None:
        self._change(legs=[*self.legs, {"miles": 24}])

    def do_remove_leg(self, place: int) -> None:
        self._change(legs=[leg for n, leg in enumerate(self.legs) if n != place] or self.legs)

    def do_rename(self, name: str | None) -> None:
        self._set(route=str(name or ""))
        self.redraw()

    def _issue(self, command: str, **arguments: Any) -> Reply:
        return self.announce(self.submit(command, arguments))

    def do_save(self) -> Reply:
        return self._issue("save_route", name=self._name(), legs=self.legs)

    def do_set_out(self) -> Reply:
        """The plan becomes the group's."""
        setting = self.keeper.rules.commands["start_route"].model_fields
        plan = {k: v for k, v in self._plan(self.world).items() if k in setting}
        reply = self._issue("start_route", route=self._name(), legs=self.legs, **plan)
        kept = {name: value for name, value in self.plan.items() if name not in setting}
        self._set(plan=kept | {"group": plan["group"]})
        self.do_choose(HERE)
        return reply

    def _name(self) -> str:
        return self.route or f"{exact(total([read_number(x['miles']) for x in self.legs]))} miles"

    def do_pack(self) -> Reply:
        if not self.advice:
            raise AthasError("The advice is being worked out again. Wait for it.")
        return self._issue("provision", **self.advice.provisions)


def _without_blanks(given: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value is not None}
