"""Format 2 as format 3: one position in place of its copies, and articles with ids."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from ..engine.legs import on_the_map
from ..engine.rulebook import AnyRulebook
from ..rules.almanac.articles import name_key
from ..rules.atlas.places import Atlas, tyr_region
from ..rules.atlas.position import Position
from ..rules.course import survey
from ..rules.grammar import count_and_name
from ..rules.route import Journey, Leg, Marched

Json = dict[str, Any]
_SPELLS = {
    "Create Water": ("10", "0", 0),
    "Create Food and Water": ("30", "45", 0),
    "Goodberry": ("0", "0", 10),
}
"""The water, the food and the number fed that format 2 gave each."""


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _stored(value: object) -> Any:
    kind: type = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def upgrade_state(state: Json, rules: AnyRulebook) -> None:
    _upgrade_articles(state, rules)
    own = state["own_atlas"]
    for place in own["places"] if own else ():
        place["dried"] = False
    atlas = _adapter(Atlas).validate_python(own) if own else tyr_region()
    grounds = {id: article.conditions for id, article in rules.world_type.book.articles.items()}
    grounds |= {name_key(a["section"], a["name"]): a["conditions"] for a in state["articles"]}
    upgrade = _Upgrade(atlas, grounds)
    for group in state["groups"]:
        upgrade.group(group)
    for route in state["routes"]:
        route["legs"] = [_stored(leg) for old in upgrade.legs(route["legs"], "") for leg in old]
    for holder in (*state["members"], *state["stores"]):
        spot, supposed, miles = holder.pop("spot"), holder.pop("supposed"), holder.pop("left_at", 0)
        left = holder.get("left_on") or (spot and not holder.get("alive", True))
        at = Position(spot) if spot else Position(beyond=Fraction(miles))
        holder["position"] = _stored(at) if left else None
        holder["believed"] = _stored(Position(supposed)) if left and supposed else None
        holder["ware"] = ""
    for member in state["members"]:
        member |= {"crew": "", "hired": False, "wage": "0", "spent_off_sheet": []}
    for ware in state["wares"]:
        ware["places"] = {}
    state |= {"wages_owed": {}, "odd_bits": 0, "prepared": []}
    for source in state["sources"]:
        gives = source["water"], source["food"], source["feeds"]
        source |= {"stays": False, "spell": _SPELLS.get(source["name"]) == gives}


def upgrade_record(command: str, record: Json) -> None:
    # "12 guards" was one member's name, and must be when the entry is run again.
    if command == "add_member" and count_and_name(record["arguments"]["name"])[0] is not None:
        record["arguments"]["count"] = 1
    for fact in record.get("facts", ()):
        if fact["kind"] in ("edited", "conditions"):
            fact["data"]["changes"] = list(map(_in_parts, fact["data"]["changes"]))


def _in_parts(change: str) -> list[str]:
    """Split a change that format 2 kept as words, such as "hot from yes to no"."""
    what, _, values = change.partition(" from ")
    was, _, to = values.partition(" to ")
    return [what, was, to]


def _upgrade_articles(state: Json, rules: AnyRulebook) -> None:
    features = [feature for member in state["members"] for feature in member["features"]]
    weathers = [group["weather"] for group in state["groups"] if group["weather"]]
    articles = [*state["articles"], *features, *weathers]
    lists = [part["effects"] for article in articles for part in (article, *article["rows"])]
    for effects in (*lists, *(group["events"] for group in state["groups"])):
        for effect in effects:
            effect["largest"] = ""
    for article in articles:
        article["id"] = name_key(article["section"], article["name"])
    # A sheet's copy follows the book, unless the GM has changed that feature.
    book, own = rules.world_type.book.articles, {article["id"] for article in state["articles"]}
    for feature in features:
        if feature["id"] not in own:
            feature["effects"] = _stored(book[feature["id"]])["effects"]


class _Upgrade:
    def __init__(self, atlas: Atlas, grounds: dict[str, dict[str, str]]) -> None:
        self._atlas, self._grounds = atlas, grounds

    def _own(self, conditions: Json) -> Json:
        """Return the conditions, without those that only repeat their ground's."""
        ground = self._grounds.get(name_key("ground", conditions.get("ground", "")), {})
        return {name: value for name, value in conditions.items() if ground.get(name) != value}

    def legs(self, stored: list[Json], start: str) -> list[list[Leg]]:
        """Return the legs that each old one becomes. One leg could go by several places."""
        found: list[list[Leg]] = []
        for old in stored:
            conditions, start = self._own(old["conditions"]), old["start"] or start
            leg = Leg(Fraction(old["miles"]), old["name"], conditions, old["oasis"], old["start"])
            found.append([])
            for new in on_the_map(self._atlas, leg, start, old["to"]):
                road = None if new.across else self._atlas.road(start, new.to)
                if road and road.ground == conditions.get("ground"):
                    new = replace(
                        new, conditions={k: v for k, v in conditions.items() if k != "ground"}
                    )
                found[-1].append(new)
                start = new.to
        return found

    def group(self, group: Json) -> None:
        today, old = group["conditions"], group.pop("journey")
        standing, spot, beyond = (
            dict(group.pop("usual") or today),
            group.pop("spot"),
            group.pop("beyond"),
        )
        for_today = {name: value for name, value in today.items() if standing[name] != value}
        at, journey = Position(spot, beyond=Fraction(beyond if spot else group["miles"])), None
        if old:
            # The GM may have changed what the leg under way had set.
            leg = old["route"]["legs"][min(old["leg"], len(old["route"]["legs"]) - 1)]
            names = {
                *leg["conditions"],
                *(self._of_ground(standing) if "ground" in leg["conditions"] else ()),
            }
            leg["conditions"] = {name: standing[name] for name in sorted(names)}
            standing |= {"ground": ""} if "ground" in names else {}
            at, journey = self._journey(old, Fraction(group["miles"]) - Fraction(old["start"]), at)
        ground = self._of_ground(standing)
        group |= {
            "standing": standing,
            "overrides": {
                name: standing[name] for name in ground if ground[name] != standing[name]
            },
            "for_today": for_today,
            "position": _stored(at),
            "journey": journey and _stored(journey),
            "marched": _stored(Marched()),
            "tolls": {},
        }

    def _of_ground(self, conditions: Json) -> dict[str, str]:
        return self._grounds.get(name_key("ground", conditions["ground"]), {})

    def _journey(self, old: Json, made: Fraction, at: Position) -> tuple[Position, Journey | None]:
        legs = [leg for each in self.legs(old["route"]["legs"], old["origin"]) for leg in each]
        course = survey(self._atlas, legs, Position(old["origin"]))
        along, rest = course.position(made), course.beyond(made)
        # Format 2 also mapped typed legs, if a later one named a place.
        at = along if along.is_mapped else at
        ahead = tuple(replace(leg, start="") if not n else leg for n, leg in enumerate(rest.given))
        journey = Journey(
            ahead, "", old["route"]["name"], old["origin"], made, len(legs) - len(ahead)
        )
        return at, journey if ahead else None
