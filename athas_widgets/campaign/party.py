"""The party as Python callers read it."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from fractions import Fraction
from inspect import getmembers
from typing import Any, TypeVar, cast

from ..engine.display import card
from ..engine.fields import find
from ..rules.amounts import show
from ..rules.errors import AthasError
from ..rules.world import World
from ..ruleset import AnyRuleset


class UnknownMemberError(AthasError, KeyError):
    """Also a `KeyError`, so that `in` and `get` work as on any mapping."""

    __str__ = AthasError.__str__


def lines_of(kind: type[Any]) -> list[str]:
    """List a kind of member's fields and properties."""
    properties = getmembers(kind, lambda each: isinstance(each, property))
    return [*(field.name for field in fields(kind)), *(name for name, _ in properties)]


class MemberSnapshot:
    """A member at one moment: every line of the sheet, and the figures that follow from them."""

    name: str
    alive: bool
    purse: Fraction
    """Ceramic pieces, with the bits."""

    def __init__(self, world: World, member: str, rules: AnyRuleset) -> None:
        stored = world.member(member)
        vars(self).update({name: getattr(stored, name) for name in lines_of(type(stored))})
        vars(self).update(water=stored.pack.water, food=stored.pack.food, purse=stored.pack.purse)
        vars(self).update(group=world.group(stored.group).name)
        vars(self).update(rules.figures(world, member))
        self._shown = {"water": f"{stored.pack.water} gal", **rules.condition(world, member)}

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AthasError(f"Use edit_member({self.name!r}, {name}=…), so that it is saved.")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MemberSnapshot) and vars(self) == vars(other)

    def __repr__(self) -> str:
        figures = ", ".join(f"{what} {figure}" for what, figure in self._shown.items())
        return f"<{self.name}: {figures if self.alive else 'dead'}>"

    def row(self) -> dict[str, str]:
        """Its line in a table."""
        shown = {what[:1].upper() + what[1:]: figure for what, figure in self._shown.items()}
        shown["Water"] = f"{show(vars(self)['water'])} gal"
        return {"Name": self.name, **(shown if self.alive else dict.fromkeys(shown, "dead"))}

    def _repr_html_(self) -> str:
        return card("", rows=[self.row()])


M = TypeVar("M", bound=MemberSnapshot, covariant=True)


class Party(Mapping[str, M]):
    """Members by name, in sheet order, at one moment."""

    def __init__(self, world: World, rules: AnyRuleset) -> None:
        self._world, self._rules = world, rules

    def __getitem__(self, name: str) -> M:
        try:
            id = find(self._world.members, name, "member").id
            return cast(M, MemberSnapshot(self._world, id, self._rules))
        except AthasError as error:
            raise UnknownMemberError(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return (member.name for member in self._world.members)

    def __len__(self) -> int:
        return len(self._world.members)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Party):
            return NotImplemented
        return self._world.holders == other._world.holders

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.values())) or "<nobody yet>"

    def _repr_html_(self) -> str:
        return card("", ["" if self else "Nobody yet."], [each.row() for each in self.values()])
