"""What the journey planner takes, and what its templates are given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ...charts.figure import CROWD
from ...engine import limits
from ...forecast.advice import Aim
from ...forecast.moves import Move
from ...forecast.packer import DAYS_LATE
from ...rules.course import Course, Stage
from ...rules.crews import Crew
from ...rules.world import Group, Member
from ..core.rendered import Options
from .answer import TRYING_LOADS, Answer
from .sketch import Sketch


class PlannerOptions(Options, total=False):
    route: str
    legs: Sequence[Mapping[str, Any]]
    miles: float | None
    days: int | None
    plan: Mapping[str, Any]
    target: float
    aim: Aim
    spare_days: int
    budget: float | None
    charts: bool


@dataclass(frozen=True)
class PlannerView:
    sketch: Sketch
    legs: Mapping[str, Mapping[str, Any]]
    stages: Mapping[str, Stage]
    course: Course | None
    moved_to: str
    """The start that the route names, if the group is somewhere else."""
    left_behind: list[str]
    hitching: Move | None
    """Who could pull a vehicle that would be left behind."""
    on_less: list[str]
    """Those who have a shorter ration than the group."""
    group: Group
    crews: list[Crew[Member]]
    today: object
    """The group's conditions with the plan applied. `crews` has the plan applied too."""
    choices: dict[str, str]
    chosen: str
    grounds: dict[str, str]
    weather_tables: dict[str, str]
    guides: dict[str, str]
    saved: Course | None
    changed: bool
    journey: str
    """The sketch as JSON, which the page keeps."""
    answer: Answer
    at_market: bool
    purse: Fraction
    notice: str
    undo: str
    redo: str
    crowd: int = CROWD
    most_legs: int = limits.LEGS
    trying_loads: str = TRYING_LOADS
    days_late: int = DAYS_LATE
