"""Today's weather, chosen or rolled."""

from collections.abc import Sequence
from dataclasses import replace

from ..dice import Dice
from ..facts import GM_ONLY, Roll
from ..turn import Turn
from ..world import Group, W, World
from .articles import Article
from .effects import is_harsh
from .gifts import with_casts_restored
from .kinds import notes_for_fact


def weather_table(world: World, group: str) -> Article | None:
    name = world.group(group).conditions.weather_table
    return world.almanac.get("table", name) if name else None


def weather_on(world: World, table: Article, face: int) -> Article | None:
    name = table.row(face).weather
    return world.almanac.get("weather", name) if name else None


def set_weather(
    world: W,
    groups: Sequence[Group],
    weather: Article | None,
    turn: Turn,
    roll: Roll | None = None,
    *,
    tomorrow: bool = False,
) -> W:
    effects, says = weather.effects if weather else (), world.book.terms.says_all
    turn.tell(
        "weather", rolls=[roll] if roll else [], weather=weather.name if weather else "",
        groups=[group.name for group in groups] if len(groups) < len(world.peopled) else [],
        does=says(effect for effect in effects if not effect.hazard),
        hidden=notes_for_fact(says(effect for effect in effects if effect.hazard), "threats"),
        tomorrow=tomorrow, harsh=any(map(is_harsh, effects)),
    )  # fmt: skip
    return world.put(*(replace(group, weather=weather) for group in groups))


def tell_row(table: Article, face: int, turn: Turn) -> None:
    """Tell the text that a row has beside its weather."""
    if text := table.row(face).text:
        turn.tell("row_text", text=text, audience=GM_ONLY)


def roll_tomorrows_weather(world: W, turn: Turn) -> W:
    """Roll the weather for each group that has a table and no weather yet.

    Groups that use the same table share one sky.
    """
    waiting = [g for g in world.peopled if g.conditions.weather_table and not g.weather]
    for table in dict.fromkeys(filter(None, (weather_table(world, g.id) for g in waiting))):
        groups = [group for group in waiting if weather_table(world, group.id) == table]
        roll = Dice(turn, groups[0], ()).roll(table.die, "weather")
        weather = weather_on(world, table, roll.face)
        world = set_weather(world, groups, weather, turn, roll, tomorrow=True)
        tell_row(table, roll.face, turn)
    return world


def without_todays_effects(world: W) -> W:
    """Clear today's weather and events, and give back every cast."""
    world = with_casts_restored(world)
    stirred = [group for group in world.groups if group.weather or group.events]
    return world.put(*(replace(g, weather=None, events=()) for g in stirred)) if stirred else world
