"""A player's own page, and the view-only page of a table screen."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ..campaign.party import MemberSnapshot, Party
from ..engine.actors import Actor, facts_for
from ..engine.health import Muster, muster
from ..engine.journal import Entry
from ..engine.permission import may, why_no_edits
from ..engine.prose import Line, lines
from ..engine.rulebook import AnyRulebook
from ..rules.amounts import total
from ..rules.atlas.whereabouts import whereabouts
from ..rules.course import Course
from ..rules.facts import Fact
from ..rules.goods import Supply
from ..rules.rationing import Rations, ration_left, rations_of
from ..rules.world import Group, Member, World
from .core.results import ResultReader, Results
from .core.supplies import Stock, stocks
from .core.undo_labels import undone_for
from .map.drawing import Drawing, drawing_of
from .party.goods import Details, WithGoods, details_of

_ENTRIES, _LINES = 8, 10
_NOTE_STAYS = 30
"""The days for which a public note stays on the table screen."""


class SourceOffer(NamedTuple):
    """What a player can have now from their group's sources, towards the day's need."""

    supply: Supply
    amount: Fraction
    sources: list[str]


def _offers(world: World, me: Member, rules: AnyRulebook) -> Iterator[SourceOffer]:
    for supply in rules.supplies:
        giving = [s for s in world.sources_of(me.group) if supply in s.unlimited or s.left(supply)]
        limits = [rules.need(world, me.id, supply) - me.had(supply)]
        if not any(supply in source.unlimited for source in giving):
            limits.append(total([source.left(supply) for source in giving]))
        if (left := ration_left(world, me, supply, rules.need)) is not None:
            limits.append(left)
        if min(limits) > 0:
            yield SourceOffer(supply, min(limits), list(dict.fromkeys(s.name for s in giving)))


@dataclass(frozen=True)
class PlayerView:
    own: object
    me: Member | None
    carried: list[str]
    groups: list[tuple[Group, list[Stock], str]]
    """Each group with its stocks and its whereabouts."""
    courses: dict[str, Course | None]
    results: Results
    news: list[Line]
    undone: list[tuple[str, Line]]
    tab: str
    rolls: bool
    edits: bool
    """Whether the player may now look after their own pack."""
    why_not: str
    rations: dict[Supply, Rations]
    offers: list[SourceOffer]
    details: Details | None
    drawing: Drawing | None
    muster: Muster
    last_roll: Line | None
    note: str


class PlayerSheet(WithGoods):
    """`value` is the player's own member. Anyone else's key shows the whole party, to read."""

    page, title = "widgets/player_sheet", "Player"
    for_players = True
    styles = (*WithGoods.styles, "*/widgets/parts.css", "widgets/map/map.css")
    scripts = ("map", "television")

    @property
    def actor(self) -> Actor:
        """Return who is looking. Even for a GM, it shows only what the whole table may see."""
        return Actor("screen") if self.table.actor.is_gm else self.table.actor

    def obstacle(self) -> str:
        if obstacle := super().obstacle():
            return obstacle
        if self.actor.member and not self._me(self.world):
            return "Your character is no longer in this campaign."
        return ""

    @cached_property
    def _results(self) -> ResultReader:
        return ResultReader()

    def _me(self, world: World) -> Any:
        return next((member for member in world.members if member.id == self.actor.member), None)

    def view_model(self, world: World) -> PlayerView:
        me, rules = self._me(world), self.repo.rules
        groups = [world.group(me.group)] if me else world.peopled
        entries = self._latest_entries()
        tab = self.ui["tab"] if self.ui.get("tab") in ("pack", "map") else "today"
        why = why_no_edits(world, me) if me else ""
        edits = bool(me and me.alive and not why and may(world, "pack"))
        watched = [] if me else [m for m in world.members if m.present or self._died(m, entries)]
        results = self._results.of(self.actor, self.repo) if me else Results()
        return PlayerView(
            own=rules.views().player(world, self.actor.member),
            me=me,
            carried=me.pack.listed() if me else [],
            groups=[(g, stocks(world, rules, g.id), whereabouts(world, g)) for g in groups],
            courses={group.id: world.course(group.id) for group in groups},
            results=results,
            news=self._news(entries, results.last_night, groups[0]) if me else [],
            undone=undone_for(self.actor, self.repo) if me else [],
            tab=tab,
            rolls=bool(me and me.present and may(world, "roll")),
            edits=edits,
            why_not=why,
            rations={s: rations_of(world, me, s) for s in rules.supplies} if me else {},
            offers=list(_offers(world, me, rules)) if edits else [],
            details=details_of(world, me, rules) if edits and tab == "pack" else None,
            drawing=drawing_of(world) if tab == "map" or not me else None,
            muster=muster(world, watched, rules),
            last_roll=None if me else self._last_roll(entries),
            note="" if me else self._latest_note(world),
        )

    def _latest_entries(self) -> list[Entry]:
        """List the latest entries that the player may see.

        Those that are wholly secret do not count, or they would show by pushing news out.
        """
        with self.repo.reading() as store:
            story = store.story(self.repo.head.entry.id)
            return list(islice((e for e in story if facts_for(e.facts, self.actor)), _ENTRIES))

    def _died(self, member: Member, entries: list[Entry]) -> bool:
        return any(f.kind == "died" and f.who == member.id for e in entries for f in e.facts)

    def _last_roll(self, entries: list[Entry]) -> Line | None:
        facts = (
            fact for entry in entries for fact in entry.facts[::-1] if fact.rolls or fact.cards
        )
        seen = (fact for each in facts for fact in facts_for((each,), self.actor))
        return next((Line(fact, self.repo.rules) for fact in seen), None)

    def _latest_note(self, world: World) -> str:
        with self.repo.reading() as store:
            since = world.day - _NOTE_STAYS
            notes = store.story(self.repo.head.entry.id, first_day=since, name="note")
            seen = (fact for entry in notes for fact in facts_for(entry.facts, self.actor))
            return next((Line(fact, self.repo.rules).text for fact in seen), "")

    def _news(self, entries: list[Entry], shown: list[Line], group: Group) -> list[Line]:
        """Return the public notes, and whatever is about the player's member or their share."""

        def is_mine(fact: Fact) -> bool:
            shared_by = fact.data.get("group" if fact.kind == "looted" else "purse")
            return fact.who == self.actor.member or fact.kind == "note" or shared_by == group.name

        facts = (fact for entry in entries for fact in entry.facts[::-1])
        mine = tuple(filter(is_mine, facts))
        told = lines(facts_for(mine, self.actor)[: _LINES * 4], self.repo.rules)
        told = [line for line in told if all(line.fact != each.fact for each in shown)]
        today = self.repo.head.world.day
        # A full meal is not news, but a forage roll that failed today is.
        return [x for x in told if x.tone != "quiet" or x.fact.day == today][:_LINES]

    def current_value(self, world: World) -> MemberSnapshot | None:
        return Party[MemberSnapshot](world, self.repo.rules).get(self.actor.member)
