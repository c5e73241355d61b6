"""A page for the players: where they went, what befell whom, and what is left."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated

from jinja2 import Environment, StrictUndefined, Template

from ..engine.actors import Actor, facts_for, view
from ..engine.fields import whole
from ..engine.forms import Form
from ..engine.prose import WORDING, Line
from ..engine.speech import aloud
from ..rules.amounts import MOST, show
from ..rules.atlas.whereabouts import locate
from ..rules.errors import AthasError
from ..rules.facts import Fact
from ..rules.goods import UNIT, in_cp
from ..rules.money import purse
from ..storage.entries import Stored
from ..storage.repository import Repository
from ..storage.skimming import skim_facts

_READER = Actor("screen")
Number = Annotated[int, whole(1, MOST)]
Lines = list[tuple[int, Line | None]]
"""Each fact's day, and its line if a recap tells it."""
Told = tuple[Stored, Lines]


class Recap(Form):
    night: Number | None = None
    first_day: Number | None = None
    last_day: Number | None = None

    def entries(self, story: Iterable[Told], nights: int) -> Iterator[Told]:
        """Newest first. With nothing said, the last game night or, if there is none, all."""
        by_days = self.first_day or self.last_day
        if self.night and by_days:
            raise AthasError("Give either a game night or days, not both.", "night")
        if (night := 0 if by_days else self.night or nights) > nights:
            raise AthasError(f"There is no game night {night}: the last is {nights}.", "night")
        for entry, told in story:
            covered = any(map(self.covers, _days(entry, told)))
            if entry.day < (self.first_day or 0) and not covered:
                break
            if nights == night if night else covered:
                yield entry, told
            nights -= entry.name == "begin_game_night"
            if nights < night:
                break

    def covers(self, day: int) -> bool:
        return (self.first_day or 0) <= day <= (self.last_day or day)


def _days(entry: Stored, told: Lines) -> set[int]:
    return {entry.day, *(day for day, _ in told)}


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(WORDING, aloud=aloud)
    return jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))


def recap_html(repo: Repository, **which: object) -> bytes:
    """It is made only from what a table screen may see."""
    rules = repo.rules

    def recapped(fact: Fact) -> Line | None:
        seen = (Line(known, rules) for known in facts_for((fact,), _READER))
        return next((line for line in seen if line.in_recap), None)

    with repo.reading() as store:
        now = repo.head.world
        asked = Recap.read(which, now)
        story = skim_facts(store, store.stored_story(repo.head.entry.id), recapped)
        first = last = None
        told, days = list[tuple[int, Line]](), set[int]()
        for first, lines in asked.entries(story, now.game_nights):
            last = last or first
            days |= _days(first, lines)
            told += [(day, line) for day, line in reversed(lines) if line and asked.covers(day)]
        if not (first and last):
            raise AthasError("Nothing happened on those days.", "first_day")
        ends = store.world_before(first.id), store.world(last.id)
        opening = store.entry(first.id).facts[0].data if first.name == "begin_game_night" else {}
    before, after = (view(world, _READER, rules) for world in ends)
    shown = set(filter(asked.covers, days))
    long_dead = {member.id for member in before.members if not member.alive}
    page = _template().render(
        name=now.name,
        night=opening if not (asked.first_day or asked.last_day) else {},
        dates=[(day, now.calendar.on(day)) for day in (min(shown), max(shown))],
        # Days that passed as one entry have no states between them.
        reckoned=(min(days), max(days)) if days != shown else None,
        left_on=after.day,
        start=locate(before, before.main_group).phrase,
        miles=max(0, after.main_group.miles - before.main_group.miles),
        days=[
            (day, now.calendar.on(day), [line for _, line in of_day])
            for day, of_day in groupby(reversed(told), key=itemgetter(0))
        ],
        groups=[
            (
                group.name,
                locate(after, group).phrase,
                {s: f"{show(after.stock(s, group.id))} {UNIT[s]}" for s in rules.supplies},
                in_cp(purse(after.within_reach(group.id))),
            )
            for group in after.peopled
        ],
        people=[(m, rules.troubles(after, m.id)) for m in after.members if m.id not in long_dead],
    )
    return page.encode()
