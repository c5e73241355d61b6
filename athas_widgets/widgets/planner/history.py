"""The planner's own Undo and Redo, which take back only what was done in it."""

from dataclasses import dataclass

from ...rules.errors import AthasError
from ...storage.repository import Repository
from .sketch import Sketch


@dataclass(frozen=True)
class PlannerStep:
    """A change to the sketch, with the journal's entry if it also changed the campaign."""

    title: str
    before: Sketch
    after: Sketch
    entry: int | None = None


class OvertakenError(AthasError):
    """A step no longer fits the campaign. It is dropped, so the next press reaches past it."""

    def __init__(self, step: PlannerStep, done: str) -> None:
        title = step.title[:1].upper() + step.title[1:]
        super().__init__(f"“{title}” cannot be {done} here, since the game has gone on.")


class PlannerHistory:
    def __init__(self) -> None:
        self.done: list[PlannerStep] = []
        self.undone: list[PlannerStep] = []

    def add(self, step: PlannerStep) -> None:
        self.done.append(step)
        self.undone.clear()

    def undo(self, repo: Repository) -> PlannerStep:
        if not self.done:
            raise AthasError("Nothing has been done in the planner.")
        step = self.done.pop()
        if step.entry not in (None, repo.head.entry.id):
            raise OvertakenError(step, "taken back")
        if step.entry:
            repo.undo(step.entry)
        self.undone.append(step)
        return step

    def redo(self, repo: Repository) -> PlannerStep:
        if not self.undone:
            raise AthasError("There is nothing to redo.")
        step, redo = self.undone.pop(), repo.head.redo
        if step.entry not in (None, redo and redo.id):
            raise OvertakenError(step, "done again")
        if step.entry:
            repo.redo(step.entry)
        self.done.append(step)
        return step

    def undone_elsewhere(self, repo: Repository) -> PlannerStep | None:
        """Take back the last step too, if the campaign's own Undo has taken back its entry."""
        if self.done and (redo := repo.head.redo) and self.done[-1].entry == redo.id:
            self.undone.append(self.done.pop())
            return self.undone[-1]
        return None
