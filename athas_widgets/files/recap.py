"""A page for the players: where they went, what befell whom, and what is left."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from ..engine.actors import Actor, view
from ..engine.health import muster
from ..engine.speech import WORDING
from ..rules.atlas.whereabouts import locate, where_and_whither
from ..rules.goods import UNIT, in_cp
from ..rules.money import purse
from ..storage.repository import Repository
from .passages import Recap, story_of

_READER = Actor("screen")


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(WORDING)
    return jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))


def recap_html(repo: Repository, **which: object) -> bytes:
    """Return the recap page, made only from what a table screen may see."""
    rules, now = repo.rules, repo.head.world
    story = story_of(repo, _READER, Recap.read(which, now))
    before, after = (view(world, _READER, rules) for world in (story.before, story.after))
    long_dead = {member.id for member in before.members if not member.alive}
    page = _template().render(
        name=now.name,
        story=story,
        calendar=now.calendar,
        left_on=after.day,
        start=where_and_whither(before, before.main_group),
        miles=max(0, after.main_group.miles - before.main_group.miles),
        groups=[
            (
                group.name,
                locate(after, group).phrase,
                [
                    (after.stock(supply, group.id), UNIT[supply], supply)
                    for supply in rules.supplies
                ],
                in_cp(purse(after.within_reach(group.id))),
            )
            for group in after.peopled
        ],
        wages=[f"{in_cp(owed)} cp to {name}" for name, owed in after.wages_owed.items()],
        muster=muster(after, (m for m in after.members if m.id not in long_dead), rules),
    )
    return page.encode()
