"""All that the GM has prepared, in the order that the road will bring it."""

from dataclasses import dataclass
from typing import Any

from ...engine.coming_notes import ComingNote, coming_notes
from ...rules.atlas.places import Place
from ...rules.due_notes import due_notes
from ...rules.prepared import Prepared
from ...rules.world import World
from ..core.base import Reply, Widget
from .form import PrepForm, arguments, prep_form


@dataclass(frozen=True)
class PrepView:
    form: PrepForm
    notes: list[ComingNote]
    """The notes, with those that are due first."""
    ahead: list[Place]
    """The places on the first group's way."""


class Prep(Widget):
    """`value` is the notes that are waiting, as in `Campaign.prepared`."""

    page, title = "widgets/prep/prep", "Prep"

    def view_model(self, world: World) -> PrepView:
        course = world.course(world.main_group.id)
        return PrepView(
            prep_form(world),
            [
                *(ComingNote(note, 0) for note in due_notes(world)),
                *coming_notes(world, self.repo.rules),
            ],
            [place for _, place, _ in course.places()] if course else [],
        )

    def current_value(self, world: World) -> list[Prepared]:
        return self.campaign.prepared

    def do_prepare(self, **form: Any) -> Reply:
        return self.announce(self.submit("prepare", arguments(**form)))

    def do_edit(self, **form: Any) -> Reply:
        entry = self.submit("edit_prepared", arguments(**form))
        self.do_show(editing="", when="")
        return self.announce(entry)
