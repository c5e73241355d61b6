"""A campaign as flat rows of numbers, text and booleans."""

from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Literal

from ..charts.figure import Figure
from ..charts.frames import DAY, MEMBER, Frame, Row
from ..engine.journal import Entry
from ..engine.prose import lines
from ..rules.errors import AthasError
from ..rules.goods import POUNDS_PER, Lot
from ..rules.money import purse
from ..rules.world import World
from ..storage.repository import Repository
from .party import MemberSnapshot

Records = Literal["party", "journal", "rolls", "goods"]
_PRIVATE = ("_", "own", "rolled")
"""How the names of a member's inner workings begin."""


def _plain(value: object) -> str | float:
    if type(value) is str or isinstance(value, int | float):
        return value
    if isinstance(value, tuple):
        return ", ".join(str(getattr(x, "name", None) or getattr(x, "lack", x)) for x in value)
    if isinstance(value, Fraction):
        return float(value)
    return str(value or "")


def _party(repo: Repository) -> Iterator[Row]:
    world, rules = repo.head.world, repo.rules
    for member in world.members:
        row = vars(MemberSnapshot(world, member.id, rules))
        row |= {f"{supply}_need": rules.need(world, member.id, supply) for supply in rules.supplies}
        row |= {how: world.names.get(row[how], "") for how in ("rides", "hauls")}
        yield {k: v for k, v in row.items() if not (k.startswith(_PRIVATE) or is_dataclass(v))}


def _story(repo: Repository) -> Iterator[Entry]:
    with repo.reading() as store:
        yield from store.story(repo.head.entry.id, oldest_first=True)


def _journal(repo: Repository) -> Iterator[Row]:
    world = repo.head.world
    names = world.names
    for entry in _story(repo):
        yield {
            "entry": entry.id, "day": entry.day, "date": world.calendar.on(entry.day),
            "command": entry.name, "by": names.get(entry.actor, entry.actor),
            "text": " ".join(line.text for line in lines(entry.facts, repo.rules)),
        }  # fmt: skip


def _rolls(repo: Repository) -> Iterator[Row]:
    for entry in _story(repo):
        for fact in entry.facts:
            about = {"entry": entry.id, "day": fact.day, "member": fact.data.get("name", "")}
            about |= {"kind": fact.kind, "sides": 0, "card": "", "typed": False, "kept": True}
            for roll in fact.rolls:
                yield about | vars(roll)
            for card in (card for card in fact.cards if card[0].isdecimal()):
                yield about | {"card": card, "face": int(card.split()[0])}


def _goods(repo: Repository) -> Iterator[Row]:
    for holder in repo.head.world.holders:
        pack = holder.pack
        things: list[tuple[str, str, Fraction | int, Fraction | int, Lot | None]] = [
            *((x.supply, x.supply, x.amount, POUNDS_PER[x.supply], x) for x in pack.lots),
            *(("container", x.name, x.count, x.weight, None) for x in pack.containers),
            *(("gear", x.name, x.count, x.weight, None) for x in pack.gear),
        ]
        for kind, name, amount, each, lot in things:
            yield {
                "holder": holder.name, "kind": kind, "name": name, "amount": float(amount),
                "pounds": float(amount * each), "private": bool(lot and lot.private),
                "taint": lot.taint if lot else "clean",
            }  # fmt: skip


_KINDS: dict[str, Callable[[Repository], Iterator[Row]]] = {
    "party": _party,
    "journal": _journal,
    "rolls": _rolls,
    "goods": _goods,
}


def records(repo: Repository, of: str) -> list[Row]:
    if str(of) not in _KINDS:
        raise AthasError(f"There are no records of “{of!s:.40}”. Choose from {', '.join(_KINDS)}.")
    with repo.lock:
        return [{name: _plain(value) for name, value in row.items()} for row in _KINDS[of](repo)]


def tracked_charts(repo: Repository) -> dict[str, Frame]:
    """Return the charts that are read from each morning's state, and not from the journal."""
    by_group = {"miles": "Miles travelled", "coins": "Ceramic pieces"}
    return {
        name: Frame(title, "lines", DAY, (name, title), series)
        for titles, series in ((by_group, ("group", "Group")), (repo.rules.tracked, MEMBER))
        for name, title in titles.items()
    }


def track(repo: Repository, of: str) -> Figure:
    def rows(world: World) -> list[Row]:
        if of in repo.rules.tracked:
            each = [("member", m.name, repo.rules.track(world, m.id, of)) for m in world.present()]
        else:
            each = [
                ("group", g.name, g.miles if of == "miles" else purse(world.within_reach(g.id)))
                for g in world.peopled
            ]
        return [{"day": world.day - 1, whose: name, of: float(n)} for whose, name, n in each]

    with repo.reading() as store:
        ids = list(store.day_ends(repo.head.entry.id))[::-1]
        return Figure(
            tracked_charts(repo)[of], [row for id in ids for row in rows(store.world(id))]
        )
