"""A page for the players: where they went, what befell whom, and what is left."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Annotated

from jinja2 import Environment, StrictUndefined, Template

from ..engine.actors import Actor, facts_for, view
from ..engine.fields import whole
from ..engine.forms import Form
from ..engine.journal import Entry
from ..engine.prose import WORDING, Line
from ..engine.speech import aloud
from ..rules.amounts import MOST, show
from ..rules.atlas.whereabouts import whereabouts
from ..rules.errors import AthasError
from ..rules.goods import UNIT, in_cp
from ..rules.money import purse
from ..storage.repository import Repository

_READER = Actor("screen")
Number = Annotated[int, whole(1, MOST)]


class Recap(Form):
    night: Number | None = None
    first_day: Number | None = None
    last_day: Number | None = None

    def entries(self, story: Iterable[Entry], nights: int) -> list[Entry]:
        """Oldest first. With nothing said, the last game night or, if there is none, all."""
        by_days = self.first_day or self.last_day
        if self.night and by_days:
            raise AthasError("Give either a game night or days, not both.", "night")
        if (night := 0 if by_days else self.night or nights) > nights:
            raise AthasError(f"There is no game night {night}: the last is {nights}.", "night")
        found = []
        for entry in story:
            if entry.day < (self.first_day or 0) and not any(map(self.covers, _days(entry))):
                break
            if nights == night if night else any(map(self.covers, _days(entry))):
                found.append(entry)
            nights -= entry.name == "begin_game_night"
            if nights < night:
                break
        if not found:
            raise AthasError("Nothing happened on those days.", "first_day")
        return found[::-1]

    def covers(self, day: int) -> bool:
        return (self.first_day or 0) <= day <= (self.last_day or day)


def _days(entry: Entry) -> set[int]:
    return {entry.day, *(fact.day for fact in entry.facts)}


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.filters.update(WORDING, aloud=aloud)
    return jinja.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))


def recap_html(repo: Repository, **which: object) -> bytes:
    """It is made only from what a table screen may see."""
    rules = repo.rules
    with repo.reading() as store:
        now = repo.head.world
        asked = Recap.read(which, now)
        entries = asked.entries(store.story(repo.head.entry.id), now.game_nights)
        ends = store.world_before(entries[0].id), store.world(entries[-1].id)
    before, after = (view(world, _READER, rules) for world in ends)
    facts = [f for e in entries for f in facts_for(e.facts, _READER) if asked.covers(f.day)]
    told = [(line, text) for fact in facts if (text := (line := Line(fact, rules)).in_recap)]
    days = [day for entry in entries for day in _days(entry) if asked.covers(day)]
    opening = entries[0].facts[0].data if entries[0].name == "begin_game_night" else {}
    long_dead = {member.id for member in before.members if not member.alive}
    page = _template().render(
        name=now.name,
        night=opening if not (asked.first_day or asked.last_day) else {},
        dates=[(day, now.calendar.on(day)) for day in (min(days), max(days))],
        start=whereabouts(before, before.main_group),
        miles=max(0, after.main_group.miles - before.main_group.miles),
        days=[
            (day, now.calendar.on(day), list(of_day))
            for day, of_day in groupby(told, key=lambda each: each[0].fact.day)
        ],
        groups=[
            (
                group.name,
                whereabouts(after, group),
                {s: f"{show(after.stock(s, group.id))} {UNIT[s]}" for s in rules.supplies},
                in_cp(purse(after.within_reach(group.id))),
            )
            for group in after.peopled
        ],
        people=[(m, rules.troubles(after, m.id)) for m in after.members if m.id not in long_dead],
    )
    return page.encode()
