"""The GM's own summary of the last game night, for when she comes back to a campaign."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.actors import GM
from ..engine.coming_notes import ComingNote, coming_notes
from ..engine.health import Muster, muster
from ..files.passages import Passage, Recap, Story, story_of
from ..rules.atlas.secrets import as_players_know
from ..rules.atlas.whereabouts import where_and_whither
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
    places: list[tuple[str, str, bool]]
    """Each group's name, where it is, and whether the players think otherwise."""
    muster: Muster
    pinned: list[Prepared]
    coming: list[ComingNote]


def _places(world: World) -> Iterator[tuple[str, str, bool]]:
    known = as_players_know(world)
    for group in world.peopled:
        where = where_and_whither(world, group)
        is_secret = where != where_and_whither(known, known.group(group.id))
        yield group.name, where or "off the map", is_secret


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
        list(_places(world)),
        muster(world, world.present(), repo.rules),
        due_notes(world),
        coming_notes(world, repo.rules)[:_COMING],
    )
