"""Will we make it, and what should we pack or do?"""

import json
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, Unpack

import traitlets
from pydantic import TypeAdapter, ValidationError

from ...campaign.api import Campaign
from ...charts.vega import bundle
from ...engine.fields import find, fold
from ...engine.legs import as_given, named_way, read_legs, routes_by_name, start_of
from ...engine.spots import read_place
from ...forecast.advice import Wish
from ...forecast.alternatives import alternatives
from ...forecast.journeys import read_trip
from ...forecast.moves import CommandCall, Move, hitchings
from ...forecast.plan import Trip
from ...rules.atlas.position import Position
from ...rules.atlas.ways import usual_way
from ...rules.caravan import unhauled_stores
from ...rules.course import Course, Stage, survey, title
from ...rules.crews import crew_id, crews
from ...rules.errors import AthasError
from ...rules.money import purse
from ...rules.rationing import on_less_than_their_group
from ...rules.world import World
from ...ruleset import RULESET_NAMES
from .. import road_drawer
from ..core.base import Reply
from ..core.charted import ChartedWidget
from ..core.table import Table
from ..core.templating import exact
from .answer import Answer, Ask
from .history import OvertakenError, PlannerHistory, PlannerStep
from .sketch import NEW_LEG, USUAL_DAYS, Given, Sketch, without_blanks
from .view import PlannerOptions, PlannerView

HERE, BY_DAYS, NEW, TO = "#here", "#days", "#new", "#to "
"""In the list of routes: the rest of the one under way, a journey of so many days, a blank one,
and the start of a way from here to a place."""
_INPUTS = ("legs", "route", "miles", "days", "plan", "target", "aim", "spare_days", "budget")
_USUAL_WORK, _LEAST_RUNS = 20_000_000, 500
"""Unless the plan gives `runs`, they are cut to keep within `_USUAL_WORK` member-days."""


def _dry_run() -> None:
    """Load what the answer needs now: a dashboard's kernel starts before its visitor comes."""
    for rules in RULESET_NAMES:
        with Campaign.create(None, rules) as scratch:
            scratch.add_member("Anyone")
            scratch.packing_advice(miles=1, runs=10)
    with suppress(AthasError, OSError):
        bundle()


class JourneyPlanner(ChartedWidget):
    """The odds of a journey, with the load to pack or, away from a market, what to do.

    Give a `route` by name, `miles`, `legs` or `days`. With none it takes the route under way,
    the way to the nearest city, or else Tyr to Urik. `plan` holds any other arguments
    of `Campaign.forecast`. `target`, `aim`, `spare_days` and `budget` are as for `packing_advice`.
    `value` is the odds and `advice` the packing advice. Both are None until they are worked out:
    `wait()` for them. With `charts`, those are open from the start.
    """

    page, title = "widgets/planner/journey_planner", "Journey planner"
    scripts = (*ChartedWidget.scripts, "planner")

    route = traitlets.Unicode(help="The name of the route on show.")
    legs = traitlets.List(traitlets.Dict(), help="With none, the rest of the route under way.")
    miles = traitlets.Float(None, allow_none=True, help="Setting it makes a route of one leg.")
    days = traitlets.Int(None, allow_none=True, help="In place of the miles of the first leg.")
    plan = traitlets.Dict()
    target = traitlets.Float(Sketch.target)
    aim = traitlets.Unicode(Sketch.aim, help='"fit", or "alive" for the bare minimum.')
    spare_days = traitlets.Int(Sketch.spare_days)
    budget = traitlets.Float(None, allow_none=True, help="Ceramic pieces that may be spent.")
    advice = traitlets.Any(read_only=True)
    alternatives = traitlets.Any(
        read_only=True, help="At a market, None unless they are on their way and in peril."
    )

    def __init__(self, campaign: Campaign | Table, **options: Unpack[PlannerOptions]) -> None:
        traits: dict[str, Any] = dict(options)
        self._answer = Answer(lambda: self.table.lock, self.redraw)
        self._sketch, self._notice = Sketch(), ""
        self._history = PlannerHistory()
        self._asked: object = None
        self._is_fresh = True
        self._quiet = True
        """True during setup, and while the sketch is copied to the traits: do not react then."""
        given = {name: traits.pop(name) for name in _INPUTS if name in traits}
        with_charts = traits.pop("charts", False)
        super().__init__(campaign, **traits)
        if with_charts:
            self.ui["charts"] = "yes"
        self.observe(self._take_trait, list(_INPUTS))
        self.table.planners.append(self)
        if not self.table.connected:
            threading.Thread(target=_dry_run, daemon=True).start()
        try:
            for name, value in given.items():
                setattr(self, name, value)
                self._sketch = self._with_trait(name, getattr(self, name))
            self._quiet = False
            self.redraw()
            if self._answer.trouble and self.world.present():
                raise AthasError(self._answer.trouble)
        except (AthasError, traitlets.TraitError):
            self.close()
            raise

    def close(self) -> None:
        self._answer.job.stop()
        if getattr(self, "table", None) and self in self.table.planners:
            self.table.planners.remove(self)
        super().close()

    def set_hidden(self, hidden: bool) -> None:
        super().set_hidden(hidden)
        if hidden and self._answer.doing:
            self._answer.refuse("")
            self._asked = None

    def wait(self, timeout: float | None = None) -> "JourneyPlanner":
        """Until the odds and the advice are worked out, however long that takes."""
        self._answer.asked_for_more.set()
        self._answer.job.wait(timeout)
        return self

    def _with_trait(self, name: str, value: Any) -> Sketch:
        sketch = self._sketch
        if name == "route":
            return self._chosen(value)
        if name == "legs":
            return sketch.of_legs(value)
        if name != "miles":
            return replace(sketch, **{name: value})
        if value is None:
            return sketch
        first, *others = sketch.legs.values() or [{}]
        leg = {**({} if others or sketch.stands_in else first), "miles": value}
        return replace(sketch.of_legs([leg]), route="", days=None)

    def _take_trait(self, change: dict[str, Any]) -> None:
        with self.table.lock:
            if not self._quiet:
                self._sketch = self._with_trait(change["name"], change["new"])
                self.redraw()

    def _set_traits(self, miles: float | None) -> None:
        sketch = self._sketch
        legs = [] if sketch.from_here else list(sketch.legs.values())
        self._quiet = True
        try:
            for name in _INPUTS:
                setattr(self, name, {**vars(sketch), "legs": legs, "miles": miles}[name])
        finally:
            self._quiet = False

    def _trip(self, sketch: Sketch, world: World) -> tuple[Trip, Wish]:
        trip = read_trip(world, self.repo.rules, sketch.forecast_arguments(world))
        if "runs" not in sketch.plan:
            trip = trip.with_runs(max(_LEAST_RUNS, _USUAL_WORK // trip.member_days))
        return trip, Wish.read(sketch.wish, world)

    def draw(self) -> None:
        if self._quiet:
            return
        if self.folded:
            self._answer.refuse("")
            self._asked = None
        else:
            self._ask(self.world)
        if self.ui.get("charts"):
            self.show_charts(self._answer.specs, coming=bool(self._answer.doing))
        else:
            self.show_charts({})
        super().draw()

    def _ask(self, world: World) -> None:
        """Start on the answer, unless it is the same question as before."""
        if step := self._history.undone_elsewhere(self.repo):
            self._sketch = step.before
        sketch = self._sketch
        if sketch.is_outrun(world):
            self._notice = "The group has moved on, so the changes to its legs no longer fit."
        self._sketch = sketch = sketch.fitted(world)
        asked = (replace(world, routes=()), sketch.forecast_arguments(world), sketch.wish)
        if asked != self._asked:
            self._asked = asked
            try:
                self._planned, wish = self._trip(sketch, world)
                self._answer.work_out(self._planned, wish, self._what_else(world))
            except AthasError as error:
                self._answer.refuse(str(error))
        by_miles = not self._answer.trouble and self._planned.by_miles
        self._set_traits(float(self._planned.route.miles) if by_miles else None)

    def _what_else(self, world: World) -> Ask | None:
        """Return the search for alternatives, unless the group has yet to leave a market.

        Each answer first takes up the plan that is on show.
        """
        trip, sketch, rules = self._planned, self._sketch, self.repo.rules
        if trip.at_market and not sketch.from_here:
            return None
        asked, given = sketch.forecast_arguments(world), rules.commands["start_route"].model_fields
        plan = {name: value for name, value in asked.items() if name not in given}
        orders = {name: value for name, value in asked.items() if name in given}
        if sketch.days is None and not sketch.from_here:
            command = "start_route"
        else:
            command = "change_route" if sketch.group(world).journey else "set_conditions"
        orders = {k: v for k, v in orders.items() if k in rules.commands[command].model_fields}
        first = [CommandCall(command, orders)] if orders.keys() - {"group"} else []
        plan |= {"group": trip.group, "runs": trip.plan.runs}
        return lambda progress: alternatives(world, rules, plan, progress, first)

    def _saved(self, routes: Iterable[Course]) -> tuple[Course | None, bool]:
        """Return the route that has the sketch's name, and whether the sketch's legs differ."""
        sketch = self._sketch
        route = next((x for x in routes if fold(x.name) == fold(sketch.route)), None)
        if sketch.from_here or not route:
            return None, False
        with suppress(AthasError):
            legs = read_legs(list(sketch.legs.values()), self.world, self.repo.rules).legs
            return route, legs != route.given
        return route, True

    def _stages(self, world: World, legs: Mapping[str, Given]) -> dict[str, Stage]:
        """Return each leg as the map has it, unless the legs are not yet sound."""
        with suppress(AthasError):
            read = read_legs(list(legs.values()), world, self.repo.rules).legs
            stages = survey(world.atlas, read, self._sketch.group(world).position).legs
            return dict(zip(legs, stages, strict=True)) if len(stages) == len(legs) else {}
        return {}

    def view_model(self, world: World) -> PlannerView:
        sketch, routes = self._sketch, routes_by_name(world).values()
        group, (named, changed) = sketch.group(world), self._saved(routes)
        course, at, choices = world.course(group.id), group.position, {}
        if group.journey and not group.journey.heading:
            choices[HERE] = f"From here: {title(world.atlas, group.journey, for_gm=True)}"
        for route in (r for r in routes if r.id or not at.is_mapped or r is named):
            about = "changed" if changed and route is named else f"{exact(route.miles)} miles"
            choices[route.name] = f"{route.name} ({about})"
        cities = (p for p in world.atlas.places if p.kind == "city" and p != at.place(world.atlas))
        choices |= {TO + city.id: f"From here to {city.name}" for city in cities if at.is_mapped}
        legs = sketch.grounded_legs(world)
        stages = self._stages(world, sketch.shown_legs(world))
        start = next((stage.start for stage in stages.values()), "")
        elsewhere = start and at.spot and at != Position(start)
        chosen = HERE if sketch.from_here else named.name if named else sketch.route
        if (chosen := BY_DAYS if sketch.days is not None else chosen) not in (*choices, BY_DAYS):
            end = [*stages.values()][-1].place if stages else None
            unnamed = f"To {end.name}" if end else "A new route"
            choices = {chosen: f"{chosen or unnamed} (not saved)", **choices}
        if not (sketch.from_here or named or any(stage.to for stage in stages.values())):
            # A journey that is being typed has nothing else to say what it is.
            self.ui.setdefault("details", "yes")
        planned = world if self._answer.trouble else self._planned.world
        replanned = (planned.members, planned.group(group.id).conditions) != (
            world.members,
            group.conditions,
        )
        history = self._history
        return PlannerView(
            sketch=sketch,
            legs=legs,
            stages=stages,
            course=course,
            moved_to=(world.atlas.name(start) or "the start") if elsewhere else "",
            left_behind=[store.name for store in unhauled_stores(world, group.id)],
            hitching=self._hitching(),
            on_less=[m.name for m in on_less_than_their_group(planned, group.id)],
            group=group,
            crews=crews(planned.present(group.id)),
            today=planned.group(group.id).conditions,
            choices=choices | {NEW: "A blank route", BY_DAYS: "A number of days"},
            chosen=chosen,
            grounds=road_drawer.article_choices(world, "ground"),
            weather_tables=road_drawer.article_choices(world, "table"),
            guides=road_drawer.guide_choices(world, planned.group(group.id)),
            saved=named if named and named.id else None,
            changed=bool(sketch.changed_at or replanned) if sketch.from_here else changed,
            journey=json.dumps(asdict(sketch), default=str),
            answer=self._answer,
            at_market=bool(self._answer.trouble) or self._planned.at_market,
            purse=purse(world.within_reach(group.id)),
            notice=self._notice,
            undo=history.done[-1].title if history.done else "",
            redo=history.undone[-1].title if history.undone else "",
        )

    def _hitching(self) -> Move | None:
        return None if self._answer.trouble else next(hitchings(self._planned), None)

    def current_value(self, world: World) -> object:
        answer = self._answer
        self.set_trait("advice", answer.advice if "advice" in answer.final else None)
        self.set_trait(
            "alternatives", answer.alternatives if "alternatives" in answer.fresh else None
        )
        return answer.odds if "odds" in answer.final else None

    def _change(self, title: str, sketch: Sketch, notice: str = "") -> None:
        """Take a change from the page, and refuse it at once if the plan would make no sense."""
        world = self.world
        sketch = sketch.fitted(world)
        if world.present(sketch.group(world).id):
            self._trip(sketch, world)
        if sketch != self._sketch:
            self._record(PlannerStep(title, self._sketch, sketch), notice)

    def _record(self, step: PlannerStep, notice: str = "") -> None:
        self._history.add(step)
        self._show(step.after, notice)

    def _show(self, sketch: Sketch, notice: str = "") -> None:
        self._sketch, self._notice = sketch, notice
        self.redraw()

    def do_undo(self) -> Reply:
        try:
            self._show((step := self._history.undo(self.repo)).before)
        except OvertakenError as error:
            return self._passed_over(error)
        return {"say": f"Undone: {step.title}."}

    def do_redo(self) -> Reply:
        try:
            self._show((step := self._history.redo(self.repo)).after)
        except OvertakenError as error:
            return self._passed_over(error)
        return {"say": f"Redone: {step.title}."}

    def _passed_over(self, error: OvertakenError) -> Reply:
        self._show(self._sketch, str(error))
        return {"say": self._notice}

    def _chosen(self, route: str | None) -> Sketch:
        sketch = self._sketch
        if route == BY_DAYS:
            legs = sketch.legs if sketch.legs and not sketch.changed_at else None
            kept = sketch if legs else sketch.of_legs([NEW_LEG])
            return replace(kept, days=sketch.days or USUAL_DAYS, stands_in="")
        if route == HERE:
            return replace(sketch.of_legs([]), route="", days=None)
        if not route:
            return sketch
        world = self.world
        if route == NEW:
            return replace(sketch.of_legs([NEW_LEG]), route="", days=None)
        if route.startswith(TO):
            to = read_place(world.atlas, route.removeprefix(TO))
            way = usual_way(world.atlas, start_of(sketch.group(world), None), [to])
            return replace(sketch.of_legs(as_given(way)), route="", days=None)
        known = routes_by_name(world)
        if fold(route) not in map(fold, known) and (named := named_way(world, route)):
            return replace(sketch.of_route(named), route=route)
        return sketch.of_route(find(list(known.values()), route, "route", "route"))

    def do_choose(self, route: str | None) -> None:
        old, new = self._sketch, self._chosen(route)
        named, changed = self._saved(routes_by_name(self.world).values())
        typed = any("miles" in leg for leg in old.legs.values()) and [*old.legs.values()] != [
            NEW_LEG
        ]
        unsaved = typed and old.days is None and (changed or not named) and new.legs != old.legs
        notice = "The legs that were here are not saved. Undo brings them back." if unsaved else ""
        if route in (NEW, BY_DAYS):
            self.ui["details"] = "yes"
        self._change("the choice of journey", new, notice)

    def do_resume(self, **sketch: object) -> None:
        """Restore the journey that was on show before a reload, unless another is asked for."""
        if not self._is_fresh:
            return
        with suppress(AthasError, ValidationError):
            self._change("", TypeAdapter(Sketch).validate_python(sketch))
            self._history.done.clear()
            self.redraw()

    def take_up(self, group: str, way: Course | None = None) -> None:
        sketch = self._sketch = replace(self._sketch, plan={**self._sketch.plan, "group": group})
        if way:
            sketch = replace(sketch.of_legs(as_given(way)), route="", days=None)
        self._change("the route from the map", sketch if way else self._chosen(HERE))
        self._is_fresh = False
        self.reveal() if self.reveal else self.redraw()

    def do_days(self, days: object) -> None:
        read = read_trip(self.world, self.repo.rules, {"days": days or 0}).plan.days
        self._change("the days", replace(self._sketch, days=read, stands_in=""))

    def do_wish(self, **changes: object) -> None:
        wish = Wish.read(without_blanks({**self._sketch.wish, **changes}), self.world)
        figures = {**dict(wish), "budget": None if wish.budget is None else float(wish.budget)}
        self._change("the aim of the advice", replace(self._sketch, **figures))

    def do_plan(self, **changes: object) -> None:
        sketch = replace(self._sketch, plan=without_blanks(self._sketch.plan | changes))
        self._change("the plan", sketch)

    def do_group(self, group: str) -> None:
        """Switch to another group, which has a plan and a way of its own."""
        old, orders = self._sketch, self._orders()
        kept = {name: value for name, value in old.plan.items() if name not in orders}
        others = old.others | {orders["group"]: orders}
        sketch = replace(old, plan={**kept, "group": group})
        own = others.pop(sketch.group(self.world).id, {})
        sketch = replace(sketch, plan=own | sketch.plan, others=others)
        under_way = sketch.days is None and sketch.group(self.world).journey
        sketch = sketch.of_legs([]) if under_way or sketch.from_here else sketch
        self._change("the choice of group", sketch)

    def do_forager(self, member: str, forages: bool) -> None:
        """Set whether a member, or a crew, forages."""
        members = self._planned.world.members
        ticked = (m for m in members if (forages if member in (m.id, crew_id(m)) else m.forages))
        self.do_plan(foragers=[each.id for each in ticked])

    def do_leg(self, leg: str, **changes: object) -> None:
        self._change("the change to a leg", self._sketch.with_leg(self.world, leg, changes))

    def do_add_leg(self) -> None:
        self._change("the new leg", self._sketch.with_leg(self.world, None, None))

    def do_remove_leg(self, leg: str) -> None:
        self._change("removing a leg", self._sketch.with_leg(self.world, leg, None))

    def do_rename(self, name: str | None) -> None:
        self._change("the route’s name", replace(self._sketch, route=str(name or "")))

    def do_keep_working(self) -> None:
        self._answer.asked_for_more.set()

    def _issue(self, command: str, then: Sketch | None = None, **arguments: object) -> Reply:
        before = self._sketch
        entry = self.submit(command, arguments)
        self._record(PlannerStep(entry.title.lower(), before, then or before, entry.id))
        return self.announce(entry)

    def _orders(self) -> dict[str, Any]:
        """Return the part of the plan that a group can be given."""
        taken = self.repo.rules.commands["change_route"].model_fields
        return {name: v for name, v in self._sketch.orders(self.world).items() if name in taken}

    def _under_way(self) -> Sketch:
        """Return the sketch to show once the group has taken up this plan."""
        self._trip(self._sketch, self.world)
        orders = self._orders()
        kept = {name: value for name, value in self._sketch.plan.items() if name not in orders}
        return replace(self._chosen(HERE), plan={**kept, "group": orders["group"]})

    def do_save(self) -> Reply:
        if not self._sketch.route:
            raise AthasError("Give the route a name first.")
        first, *later = self._sketch.legs.values()
        if not (first.get("miles") or first.get("start")):
            first = {
                **first,
                "start": self._sketch.group(self.world).position.as_spot(self.world.atlas),
            }
        return self._issue("save_route", name=self._sketch.route, legs=[first, *later])

    def do_forget(self, route: str) -> Reply:
        return self._issue("remove_route", route=route)

    def do_set_out(self) -> Reply:
        if self._sketch.from_here:
            raise AthasError("The group has set out already.")
        world, name = self.world, self._sketch.route
        # A name that only says where the way runs is the map's, and not the GM's.
        own = name and (
            fold(name) in (fold(r.name) for r in world.routes) or not named_way(world, name)
        )
        way = {"legs": list(self._sketch.legs.values())} | ({"route": name} if own else {})
        return self._issue("start_route", self._under_way(), **way, **self._orders())

    def do_apply(self) -> Reply:
        legs = {"legs": list(self._sketch.legs.values())} if self._sketch.changed_at else {}
        return self._issue("change_route", self._under_way(), **legs, **self._orders())

    def do_follow(self, name: str) -> Reply:
        answer, before = self._answer, self._sketch
        fresh = answer.alternatives if "alternatives" in answer.fresh else None
        if not (chosen := next((each for each in fresh or () if each.name == name), None)):
            raise AthasError("The odds are being worked out again. Wait for them.")
        after = self._under_way()
        after = after if chosen.odds.miles else replace(before, plan=after.plan)
        if not self.campaign.follow(chosen):
            return {"say": "They carry on."}
        entry = self.repo.head.entry
        self._record(PlannerStep(name[:1].lower() + name[1:], before, after, entry.id))
        return self.announce(entry)

    def do_hitch(self) -> Reply:
        if not (move := self._hitching()):
            raise AthasError("There is nothing to hitch.")
        before = self._sketch
        *_, entry = [self.submit(command, dict(arguments)) for command, arguments in move.steps]
        self._record(PlannerStep("the hitching", before, before, entry.id))
        return self.announce(entry)

    def do_pack(self, minimum: bool = False, buy: bool = False) -> Reply:
        advice = self._answer.advice if "advice" in self._answer.fresh else None
        if not (advice := advice and (advice.minimum if minimum else advice)):
            raise AthasError("The advice is being worked out again. Wait for it.")
        if buy:
            return self._issue("buy_load", None, **advice.purchase)
        return self._issue("provision", None, **advice.provisions)
