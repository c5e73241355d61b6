"""What every day's end has in common, whichever rules reckon the members."""

from fractions import Fraction

from .amounts import ZERO, total
from .caravan import leave_behind
from .errors import AthasError
from .facts import GM_ONLY
from .frozen import replace
from .goods import Lot
from .stowing import Allowance, fill_order, stow, stow_water
from .turn import Turn
from .wayfaring import follow_routes, reach_oasis
from .world import AnyWorld, W


def groups_to_reckon(world: AnyWorld) -> list[str]:
    if world.peopled:
        return [group.id for group in world.peopled]
    if any(member.alive for member in world.members):
        raise AthasError("No day can end: everyone alive is off-screen.")
    raise AthasError("No day can end with nobody alive in the party. Add a member first.")


def travel(world: W, group: str, miles: Fraction, turn: Turn) -> W:
    """Set out, leaving what nobody hauls, and add the day's miles."""
    if not miles:
        return world
    world = leave_behind(world, group, turn)
    world = world.put(replace(world.group(group), miles=world.group(group).miles + miles))
    return reach_oasis(world, group, miles, turn)


def empty_sources(world: W, group: str, allowance: Allowance[W], turn: Turn) -> W:
    """What the sources have left fills the containers, and the excess is lost (R13)."""
    for source in world.sources:
        if source.group != group:
            continue
        water, food = source.left("water"), ZERO
        if "water" in source.unlimited:
            water = total([holder.pack.room for holder in world.within_reach(group)])
        world, water = stow_water(world, group, Lot("water", water))
        for holder in fill_order(world, group):
            if source.spoils or not (rest := source.left("food") - food):
                break
            pounds = allowance(world, holder)
            room = rest if pounds is None else pounds
            world, packed = stow(world, Lot("food", rest), [holder], [room])
            food += packed
        turn.tell(
            "source_emptied",
            source=source.name,
            lost_water=max(ZERO, source.left("water") - water),
            lost_food=source.left("food") - food,
            change={"water": water, "food": food},
        )
    if excess := world.group(group).excess:
        turn.tell("excess_lost", amount=total([lot.amount for lot in excess]))
    return world


def next_morning(world: W, health: dict[str, int], turn: Turn) -> W:
    """Turn the page. `health` is each member's exhaustion or Endurance, kept for the charts."""
    world = follow_routes(world, turn)
    stock = [world.stock("water"), world.stock("food")]
    # The stock takes in private hoards.
    turn.tell("day_ended", stock=stock, health=health, audience=GM_ONLY)
    turn.day = world.day + 1
    return replace(
        world,
        day=turn.day,
        members=tuple(replace(m, drunk=ZERO, eaten=ZERO, had_defiled=False) for m in world.members),
        groups=tuple(replace(group, excess=(), morning_pace=None) for group in world.groups),
        sources=tuple(
            replace(s, used_water=ZERO, used_food=ZERO) for s in world.sources if s.daily
        ),
    )
