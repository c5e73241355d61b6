"""Saving routes, setting out on one, and packing for it."""

from dataclasses import replace

from ...rules.amounts import ZERO
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.goods import Lot, Pack
from ...rules.turn import Turn
from ...rules.wayfaring import begin_journey
from ...rules.world import AnyWorld
from .. import limits
from ..command import Command
from ..fields import Amount, Count, GroupId, HolderId, Name, check_free, check_room, find, fold
from ..legs import Legs, read_legs, routes_on_offer
from ..ruleset import AnyRuleset
from .conditions import Conditioned
from .goods import check_supplies


class SaveRoute(Command):
    """Save a route, in place of any of that name.

    Each leg is a dict of `miles` and, if wanted, a `name`, an `oasis` at its end, and any
    conditions that `set_conditions` takes.
    """

    positional = ("name", "legs")

    name: Name
    legs: Legs

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        others = tuple(route for route in world.routes if fold(route.name) != fold(self.name))
        check_free(others, self.name)
        check_room(others, limits.ROUTES, "routes")
        route = replace(read_legs(self.legs, world, rules), name=self.name, id=turn.new_id())
        turn.tell("route_saved", route=route.name, miles=route.miles, audience=GM_ONLY)
        return replace(world, routes=(*others, route))


class RemoveRoute(Command):
    """Forget a saved route. A group that is on it carries on."""

    positional = ("route",)

    route: Name

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        route = find(world.routes, self.route, "saved route", "route")
        turn.tell("route_removed", route=route.name, audience=GM_ONLY)
        return replace(world, routes=tuple(r for r in world.routes if r is not route))


class StartRouteBase(Conditioned):
    """A group follows a route, leg by leg. With `legs`, the route is saved first."""

    positional = ("route",)

    route: Name
    legs: Legs = []

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        group = self.group or world.main_group.id
        if self.legs:
            world = SaveRoute(name=self.route, legs=self.legs).apply(world, turn, rules)
        route = find(routes_on_offer(world), self.route, "route", "route")
        world = self.model_copy(update={"group": group}).for_groups(world, turn)
        world = self.prepare(world, turn, group)
        turn.tell("set_out", group=world.group(group).name, route=route.name, miles=route.miles)
        return begin_journey(world, group, route)


class LeaveRoute(Command):
    """A group gives up its route. The conditions stay as they are."""

    positional = ("group",)

    group: GroupId | None = None

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        group = world.group(self.group or world.main_group.id)
        if not group.journey:
            raise AthasError(f"{group.name} is not on a route.", "group")
        turn.tell("route_left", group=group.name, route=group.journey.route.name)
        return world.put(replace(group, journey=None))


class Provision(Command):
    """Give holders so much clean, shared water and food in place of theirs.

    Each gets the new `canteens` given, or as many as the water needs if that is more.
    """

    water: dict[HolderId, Amount] = {}
    food: dict[HolderId, Amount] = {}
    canteens: dict[HolderId, Count] = {}

    def apply(self, world: AnyWorld, turn: Turn, rules: AnyRuleset) -> AnyWorld:
        check_supplies(rules, food=sum(self.food.values(), ZERO))
        if not (ids := dict.fromkeys([*self.water, *self.food, *self.canteens])):
            raise AthasError("Say who gets how much water or food.", "water")
        for holder in map(world.holder, ids):
            new = [Lot("water", self.water[holder.id])] if holder.id in self.water else []
            new += [Lot("food", self.food[holder.id])] if holder.id in self.food else []
            replaced = {lot.supply for lot in new}
            kept = [lot for lot in holder.pack.lots if lot.private or lot.supply not in replaced]
            pack = holder.pack.with_lots([*kept, *new]).with_canteens(
                self.canteens.get(holder.id, 0)
            )
            canteens = int(pack.gallons - holder.pack.gallons)
            turn.tell(
                "provisioned", holder, goods=Pack().plus(*new).listed(), canteens=canteens,
                change={s: pack.amount(s) - holder.pack.amount(s) for s in rules.supplies},
            )  # fmt: skip
            world = world.repacked({holder.id: pack})
        return world
