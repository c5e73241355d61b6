"""The GM's own summary of the last game night, for when she comes back to a campaign."""

from dataclasses import dataclass

from ..engine.actors import GM
from ..engine.coming_notes import ComingNote, coming_notes
from ..engine.health import Muster, muster
from ..files.passages import Passage, Recap, Story, story_of
from ..rules.atlas.whereabouts import locate
from ..rules.due_notes import due_notes
from ..rules.prepared import Prepared
from ..rules.world import World
from ..storage.repository import Repository

_DAYS, _PASSAGES, _COMING = 10, 6, 4


@dataclass(frozen=True)
class Summary:
    story: Story
    passages: list[Passage]
    """The latest passages, and any earlier that has a note of the GM's or a death."""
    places: list[tuple[str, str]]
    """Each group's name, and where it is."""
    muster: Muster
    pinned: list[Prepared]
    coming: list[ComingNote]


def _where(world: World, group: str) -> str:
    here, course = locate(world, world.group(group)).phrase, world.course(group)
    end = course.legs[-1].place if course else None
    bound = f"bound for {end.name}" if end and not here.endswith(end.name) else ""
    return ", ".join(filter(None, (here or "off the map", bound)))


def summary(repo: Repository) -> Summary:
    """Sum up the last game night. With no game nights marked, it tells the last ten days."""
    world = repo.head.world
    asked = Recap() if world.game_nights else Recap(first_day=max(1, world.day - _DAYS))
    story = story_of(repo, GM, asked)
    earlier = (
        passage._replace(lines=kept)
        for passage in story.passages[:-_PASSAGES]
        if (kept := [x for x in passage.lines if x.fact.kind == "note" or x.tone == "dire"])
    )
    return Summary(
        story,
        [*earlier, *story.passages[-_PASSAGES:]],
        [(group.name, _where(world, group.id)) for group in world.peopled],
        muster(world, world.present(), repo.rules),
        due_notes(world),
        coming_notes(world, repo.rules)[:_COMING],
    )
