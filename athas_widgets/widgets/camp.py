"""The day's conditions, what ending it will cost, and End day."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Unpack

import traitlets

from ..campaign.api import Campaign
from ..engine.coming_notes import ComingNote, coming_notes
from ..engine.commands.sources import left_to_give, on_offer
from ..engine.permission import may
from ..engine.prose import Line
from ..rules.almanac.gifts import gifts_of
from ..rules.almanac.reading import NONE
from ..rules.caravan import unhauled_stores
from ..rules.due_notes import due_notes
from ..rules.errors import AthasError
from ..rules.goods import Supply
from ..rules.prepared import Prepared
from ..rules.rationing import least, rations_of
from ..rules.world import Group, Member, Ration, Source, World
from .core.base import Reply
from .core.conditioned import ConditionedWidget
from .core.drafts import DayDraft
from .core.rendered import Options
from .core.table import Table
from .core.views import Tonight
from .march import Destinations, MarchView, destinations, march_view
from .pass_days_drawer import PassDaysView, pass_days_view
from .peril import Perils
from .road_drawer import (
    RoadDrawerView,
    article_choices,
    effects_around,
    footing_choices,
    road_drawer_view,
    with_crews,
)

_LOOK_BACK = 20
"""How many entries back to look for last night's events. Older ones are no longer shown."""
_WARNING_DAYS = 2


def _word() -> Any:
    return traitlets.Unicode(None, allow_none=True).tag(sync=True)


@dataclass(frozen=True)
class CampedGroup:
    """One group, as the day would end for it."""

    group: Group
    miles: Fraction
    meals: list[tuple[Supply, Fraction, Fraction]]
    """What is served of each supply, and what is left."""
    sources: list[tuple[Source, list[str]]]
    left_behind: list[str]
    around: list[tuple[str, list[str]]]
    gifts: list[tuple[str, list[str]]]
    """What features and weather give, by their names."""
    march: MarchView
    going: tuple[dict[str, str], str]
    chosen: dict[str, list[str]]
    """The short rations that players have chosen, such as "half water", by the member's name."""


def _chosen_rations(world: World, group: str) -> dict[str, list[str]]:
    chosen: dict[str, list[str]] = {}
    for member in world.present(group):
        for supply in (choice.supply for choice in member.own_choices):
            allowed, _, ration = rations_of(world, member, supply)
            if ration and least(ration, allowed) is not allowed:
                words = f"{'no' if ration is Ration.NONE else ration} {supply}"
                chosen.setdefault(member.name, []).append(words)
    return chosen


def _first_to_stop(groups: list[CampedGroup]) -> CampedGroup | None:
    """Find the group that reaches a stop earliest in the day."""
    hours = {
        place: each.group.marched.hours + each.march.stop.march.hours
        for place, each in enumerate(groups)
        if each.march.stop
    }
    return groups[min(hours, key=hours.__getitem__)] if hours else None


@dataclass(frozen=True)
class CampView:
    groups: list[CampedGroup]
    stopping: CampedGroup | None
    """The group that the main button marches."""
    own: Tonight
    present: list[Member]
    has_players: bool
    has_planner: bool
    apart: set[str]
    draft: dict[str, Any]
    given_back: dict[str, str]
    trouble: str
    night: list[Line]
    latest: list[Line]
    played: bool
    """Whether the latest entry played what a prepared note carried."""
    offered: list[tuple[Source, list[str]]]
    weathers: dict[str, str]
    road: RoadDrawerView | None
    passing: PassDaysView | None
    where_to: Destinations | None
    due: list[Prepared]
    soon: list[ComingNote]
    """The prepared notes that today or tomorrow will bring."""
    perils: dict[str, int]


class CampOptions(Options, total=False):
    hot: bool
    long_rest: bool
    share_loads: bool
    hours: int
    pace: str
    terrain: str
    shelter: str
    travel: str
    rations: str
    water_ration: str
    food_ration: str


class Camp(ConditionedWidget):
    """`value` is the day. A trait that the campaign's rules lack is None."""

    page, title = "widgets/camp", "Camp"
    styles = ("*/widgets/parts.css", "widgets/peril.css")
    inputs = tuple(CampOptions.__optional_keys__ - Options.__optional_keys__)

    hot = traitlets.Bool(None, allow_none=True).tag(sync=True)
    long_rest = traitlets.Bool(None, allow_none=True).tag(sync=True)
    share_loads = traitlets.Bool(None, allow_none=True).tag(sync=True)
    hours = traitlets.Int(None, allow_none=True).tag(sync=True)
    pace, terrain, shelter, travel = _word(), _word(), _word(), _word()
    rations, water_ration, food_ration = _word(), _word(), _word()

    def __init__(self, campaign: Campaign | Table, **traits: Unpack[CampOptions]) -> None:
        self._draft, self.perils = DayDraft(), Perils(self)
        super().__init__(campaign, traits)

    def view_model(self, world: World) -> CampView:
        rules, head, trouble = self.repo.rules, self.repo.head, ""
        undone = head.redo.record.arguments if head.redo and head.redo.name == "end_day" else None
        draft = self._draft.read(world, undone)
        each = self._set_apart(world) if self.ui.get("each") else set[str]()
        try:
            tonight = rules.views().camp(world, draft, each=each)
        except AthasError as error:
            tonight, trouble = rules.views().camp(world, {}, each=each), str(error)

        def camped(group: Group) -> CampedGroup:
            march = march_view(world, group.id, rules)
            miles = march.rest.miles
            served = tonight.served[group.id]
            return CampedGroup(
                group,
                miles,
                meals=[(s, served[s], tonight.after.stock(s, group.id)) for s in rules.supplies],
                sources=[
                    (source, left_to_give(source, rules)) for source in world.sources_of(group.id)
                ],
                left_behind=[store.name for store in unhauled_stores(world, group.id)]
                if miles
                else [],
                around=effects_around(world, group),
                gifts=[
                    (g.name, left_to_give(g, rules))
                    for g in gifts_of(world.effects(group.id), group.id)
                ],
                march=march,
                going=footing_choices(world, group),
                chosen=_chosen_rations(world, group.id),
            )

        groups = list(map(camped, world.peopled))
        tool, _, whose = self.ui.get("tool", "").partition(" ")
        asking = tool == "where" and any(group.id == whose for group in world.groups)
        return CampView(
            groups=groups,
            stopping=_first_to_stop(groups),
            own=tonight,
            present=world.present(),
            has_players=self.table.has_players and may(world, "roll"),
            has_planner=bool(self.table.planner),
            apart=each,
            draft=draft,
            given_back=self._draft.given_back,
            trouble=trouble,
            night=self._last_night(),
            latest=self.told(head.entry),
            played=self._has_just_played(),
            offered=[(s, left_to_give(s, rules)) for s in on_offer(world)]
            if tool == "sources"
            else [],
            perils=self.perils.of(world),
            weathers=article_choices(world, "weather"),
            passing=pass_days_view(world, rules) if tool == "pass" else None,
            where_to=destinations(world, whose) if asking else None,
            due=due_notes(world),
            soon=[each for each in coming_notes(world, rules) if each.days <= _WARNING_DAYS],
            road=road_drawer_view(world, self.ui) if tool == "road" else None,
        )

    def _set_apart(self, world: World) -> set[str]:
        """Return those who differ from their group, and whoever was chosen so that they can."""
        differing = {member.id for member in world.members if member.own != type(member.own)()}
        return differing | set(self.ui.get("apart", "").split())

    def do_set_apart(self, member: str | None) -> None:
        self.do_show(apart=" ".join([*self.ui.get("apart", "").split()[-20:], member or ""]))

    def _has_just_played(self) -> bool:
        last = self.repo.head.entry
        first = self.repo.undone_with(last)[0] if last.name == "hazard" else last
        return first.name == "play_prepared"

    def _last_night(self) -> list[Line]:
        """Return last night's events.

        They stay up all day, so that the controls below do not jump.
        """
        with self.repo.reading() as store:
            story = store.story(self.repo.head.entry.id, most=_LOOK_BACK)
            entry = next((e for e in story if e.name in ("end_day", "pass_days")), None)
        told = self.told(entry) if entry else []
        # Show the good news too for whoever was harmed, since a rest may have undone the harm.
        harmed = {""}.union(*(line.about for line in told if line.tone in ("bad", "dire")))
        return [x for x in told if x.about & harmed and x.tone not in ("quiet", "plain")]

    def current_value(self, world: World) -> int:
        return world.day

    def do_march(self, **form: object) -> Reply:
        """March part of the day.

        The form has the whole night's dice. A march takes only those for finding the way.
        """
        taken = self.repo.rules.commands["march"].model_fields
        entry = self.submit("march", {name: v for name, v in form.items() if name in taken})
        self._close("halt")
        return self.announce(entry)

    def do_set_out(self, **where: object) -> Reply:
        entry = self.submit("start_route", where)
        self._close("where")
        return self.announce(entry)

    def do_put(self, group: str, place: str) -> Reply:
        """Put a group on the map, and leave "Where to?" open, since places can now be chosen."""
        entry = self.submit("place_group", {"group": group, "place": place})
        self.do_show(going="")
        return self.announce(entry)

    def _close(self, tool: str) -> None:
        """Close a drawer without a redraw, which the command that was just issued will bring."""
        if self.ui.get("tool", "").startswith(tool):
            self.ui |= {"tool": "", "going": ""}

    def do_weather(self, group: str, weather: str | None) -> Reply:
        """Set a group's weather.

        Hot and Mild stand until they are changed. Any other weather is for today.
        """
        standing = {"Hot": True, "Mild": False}
        said = (
            {"hot": standing[weather], "weather": NONE}
            if weather in standing
            else {"weather": weather}
        )
        return self.announce(self.submit("set_conditions", {**said, "group": group}))

    def do_going(self, group: str, going: str) -> Reply:
        kind, _, name = going.partition(" ")
        said = {"ground" if kind == "ground" else "terrain": name}
        return self.announce(self.submit("set_conditions", {**said, "group": group}))

    def do_rations(self, group: str, rations: str) -> Reply:
        said = dict(zip(("water_ration", "food_ration"), rations.split(), strict=False))
        return self.announce(self.submit("set_conditions", {**said, "group": group}))

    def do_plan(self, group: str) -> None:
        if self.table.planner:
            self.table.planner.take_up(group)

    def do_hazard(self, listed: str = "", **form: object) -> Reply:
        """Issue a hazard from its form.

        The page leaves out what is blank, where the command would take the almanac's figure.
        A form that a prepared note opened plays that note.
        """
        form = with_crews(self.world, form)
        if not form.get("members"):
            raise AthasError("Tick who meets it.", "members")
        if listed:
            form["name"] = listed
        elif known := self.world.almanac.get("hazard", form.get("name", "")):
            raise AthasError(
                f"{known.name} is in the list. Choose it, or use another name.", "name"
            )
        shown = road_drawer_view(self.world, {"hazard": listed}).blanks
        cleared = {blank.name: 0 for blank in shown if blank.value and blank.is_box}
        note = next((n for n in due_notes(self.world) if n.id == self.ui.get("note")), None)
        if not (note and listed and note.hazard == listed):
            return self.announce(self.submit("hazard", cleared | form))
        # Two entries, so that the hazard can be amended like any other.
        self.submit("play_prepared", {"note": note.id, "hazard": False})
        entry = self.submit("hazard", cleared | form)
        self._close("road")
        return self.announce(entry)

    def do_draft(self, draft: object) -> None:
        self._draft.write(draft, self.world)
        self.redraw()
