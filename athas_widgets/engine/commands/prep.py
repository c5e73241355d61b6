"""The GM's prep: notes that wait for a place, a day or a mile of the road."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from ...rules.almanac.articles import Section
from ...rules.amounts import MOST, ZERO
from ...rules.calendar import YEAR, read_day
from ...rules.errors import AthasError
from ...rules.facts import GM_ONLY
from ...rules.prepared import Prepared
from ...rules.turn import Turn
from ...rules.world import World
from .. import limits
from ..command import Asking, Command
from ..fields import Amount, GroupId, Name, check_room, find, text, whole
from ..rulebook import AnyRulebook
from ..spots import PlaceId

_WHENS = ("at", "day", "date", "in_miles")
_CARRIED: tuple[Section, ...] = ("weather", "hazard", "table")


def _note(value: object, info: ValidationInfo) -> str:
    assert info.context is not None
    notes = info.context.prepared
    same = (note.id for note in notes if note.text == value)
    return str(next(same, None) or find(notes, value, "prepared note", info.field_name).id)


NoteId = Annotated[str, BeforeValidator(_note)]
NoteText = Annotated[str, text(limits.PREPARED_LETTERS, one_line=False)]


def _found(world: World, id: str) -> Prepared:
    return next(note for note in world.prepared if note.id == id)


def _with(world: World, new: Prepared) -> World:
    return replace(world, prepared=tuple(new if n.id == new.id else n for n in world.prepared))


class PreparingBase(Command):
    at: PlaceId | None = None
    """The place where it comes up."""
    day: Annotated[int, whole(1, MOST)] | None = None
    """The day on which it comes up."""
    date: Name | None = None
    """The date on which it comes up, such as "15 Bloom"."""
    in_miles: Amount | None = None
    """How many miles on it comes up."""
    group: GroupId | None = None
    """Whose miles are counted."""
    weather: Name | None = None
    """One of the almanac's, to play."""
    hazard: Name | None = None
    """One of the almanac's, to play."""
    table: Name | None = None
    """One of the almanac's, to roll on."""

    def _day(self, world: World, turn: Turn) -> int:
        """Return the day that the note waits for, taking a date as the next time that it comes."""
        if not self.date:
            if self.day and self.day < world.day and not turn.is_rerun:
                raise AthasError(f"Day {self.day} is past: it is now day {world.day}.", "day")
            return self.day or 0
        try:
            day_of_year = read_day(self.date, merchants=world.calendar.merchants)
        except ValueError as error:
            raise AthasError(f"The date {error}.", "date") from None
        return world.day + (day_of_year - world.date.days) % YEAR

    def written_on(self, note: Prepared, world: World, turn: Turn) -> Prepared:
        given = self.given()
        if (said := [name for name in _WHENS if given.get(name) is not None])[1:]:
            raise AthasError("Give only one of a place, a day, a date and miles.", said[1])
        if said:
            group = (self.group or world.main_group.id) if self.in_miles else ""
            note = replace(note, at=self.at or "", day=self._day(world, turn), group=group)
            note = replace(note, in_miles=self.in_miles or ZERO)
        names: dict[str, Any] = {
            section: world.almanac.find(section, name, section).name if name else ""
            for section in _CARRIED
            if section in given
            for name in [given[section]]
        }
        note = replace(note, text=given.get("text", note.text), **names)
        turn.tell(
            "prepared", text=note.text, place=world.atlas.name(note.at), on=note.day,
            miles=note.in_miles, carries=note.carries, audience=GM_ONLY,
        )  # fmt: skip
        return note


class Prepare(PreparingBase):
    """Prepare a note for a place, a day, a date, or so many miles on. With none, it is pinned now.

    It may carry a weather, a hazard and a table, for `play_prepared`. Players never see it.
    """

    positional = ("text",)

    text: NoteText
    """The note."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        check_room(world.prepared, limits.PREPARED, "prepared notes")
        note = self.written_on(Prepared(id=turn.new_id(), text=""), world, turn)
        return replace(world, prepared=(*world.prepared, note))


class EditPrepared(PreparingBase):
    """Reword a prepared note, change what it carries, or put it off to another place or time."""

    positional = ("note",)

    note: NoteId
    """One from `prepared` or `due`, or its text."""
    text: NoteText = ""
    """The note."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        return _with(world, self.written_on(_found(world, self.note), world, turn))


class PlayPrepared(Asking):
    """Play the weather, the hazard and the table that a note carries. The note stays in view."""

    positional = ("note",)

    note: NoteId
    """One from `prepared` or `due`, or its text."""
    hazard: bool = True
    """False leaves its hazard to the `hazard` command, which can say who meets it."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        note = _found(world, self.note)
        if not note.carries:
            raise AthasError("That note has nothing left to play.", "note")
        if not self.hazard:
            turn.tell("note_played", text=note.text, audience=GM_ONLY)
        whose = {"group": note.group} if note.group and world.present(note.group) else {}
        for name, argument, article in (
            ("set_conditions", "weather", note.weather),
            ("hazard", "name", note.hazard if self.hazard else ""),
            ("roll_table", "table", note.table),
        ):
            if article:
                command = rules.commands[name].read({argument: article, **whose}, world)
                assert isinstance(command, Command)
                world = command.apply(world, turn, rules)
        return _with(world, Prepared(id=note.id, text=note.text, group=note.group))


class DealWith(Command):
    """Put a prepared note away, whether or not it has come up. The chronicle keeps its words."""

    positional = ("note",)

    note: NoteId
    """One from `prepared` or `due`, or its text."""

    def apply(self, world: World, turn: Turn, rules: AnyRulebook) -> World:
        note = _found(world, self.note)
        turn.tell("dealt_with", text=note.text, was_due=note.is_due, audience=GM_ONLY)
        return replace(world, prepared=tuple(n for n in world.prepared if n is not note))
