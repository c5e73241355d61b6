"""What a rule set says of its files: its roster, its characters and its printed sheet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .columns import Column
from .drafts import MemberDraft
from .json_tree import Node


@dataclass(frozen=True)
class Layout:
    """The columns of a rule set's roster, and how to read them."""

    columns: tuple[Column, ...]
    telltales: set[str]
    """The lines that only a roster for these rules would have."""
    examples: list[dict[str, object]]
    """The template's rows. The first decides its columns."""
    settle: Callable[[MemberDraft], None]
    """Converts columns such as "rations" or "quests" into arguments of `add_member`."""
    ambiguous: dict[str, str] = field(default_factory=dict)
    """By spelling, why a heading is refused where there is no column for gear."""


class Boxes(NamedTuple):
    """A printed cell to tick off in pencil."""

    marked: int
    of: int


@dataclass(frozen=True)
class Formats:
    roster: Layout
    headings: Sequence[str]
    """The column headings of the printed party sheet."""
    cells: Callable[[Any, Any], Sequence[str | Boxes]]
    """A member's printed cells. This and `troubles` take the world and the member."""
    troubles: Callable[[Any, Any], Mapping[str, object]]
    kept: str
    """What importing a member again leaves alone."""
    sources: Mapping[str, str] = field(default_factory=dict)
    """How to get each kind of character file."""
    read_json: Callable[[Node, Any], tuple[str, MemberDraft]] | None = None
    """Takes the document and the world. Gives the kind of file, and the character."""
    read_pdf: Callable[[Mapping[str, str], str, Any], tuple[str, MemberDraft]] | None = None
    """Like `read_json`, but takes a PDF's fields, its file name and the world."""


NAME = Column(
    "name",
    "Name",
    "character, character name, hero, hero name, member, pc, pc name, char name",
    "text",
)
RACE = Column("race", "Race", "species, ancestry", "text")
WATER = (
    Column("water", "Water (gal)", "water carried", unit="gal"),
    Column("room", "Container room (gal)", "water capacity, max water", unit="gal"),
    Column("waterskins", "Waterskins", "waterskin, skins", written=False),
    Column("canteens", "Canteens", "canteen", written=False),
)
RARE = (
    Column("features", "Features", "", "list"),
    Column("water_need", "Water need (gal)", "water a day, water per day, daily water", unit="gal"),
    Column("beast", "Beast", "animal", "yes or no"),
    Column("crew", "Crew", "", "text"),
    Column("hired", "Hired", "hireling", "yes or no"),
    Column("wage", "Wage", "wages, daily wage", unit="cp"),
    Column("off_screen", "Off-screen", "", "yes or no"),
    Column("drunk", "Drunk today (gal)", unit="gal"),
)
