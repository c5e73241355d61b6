"""The party as Python callers read it."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine.fields import find
from ..engine.ruleset import AnyRuleset
from ..rules.errors import AthasError
from ..rules.world import AnyWorld


class UnknownMemberError(AthasError, KeyError):
    """Also a `KeyError`, so that `in` and `get` work as on any mapping."""

    __str__ = AthasError.__str__


class Standing:
    """A member at one moment: every line of the sheet, and the figures that follow from them."""

    def __init__(self, world: AnyWorld, member: str, rules: AnyRuleset) -> None:
        stored = world.member(member)
        public = {name: getattr(stored, name) for name in dir(stored) if not name.startswith("_")}
        vars(self).update({name: value for name, value in public.items() if not callable(value)})
        vars(self).update(water=stored.pack.water, food=stored.pack.food)
        vars(self).update(group=world.group(stored.group).name)
        vars(self).update(rules.figures(world, member))
        self._shown = {"water": f"{stored.pack.water} gal", **rules.condition(world, member)}

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"A member has no {name!r}.")

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AthasError(f"Use edit_member({self.name!r}, {name}=…), so that it is saved.")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Standing) and vars(self) == vars(other)

    def __repr__(self) -> str:
        figures = ", ".join(f"{what} {figure}" for what, figure in self._shown.items())
        return f"<{self.name}: {figures if self.alive else 'dead'}>"


class Party(Mapping[str, Standing]):
    """Members by name, in sheet order, at one moment."""

    def __init__(self, world: AnyWorld, rules: AnyRuleset) -> None:
        self._world, self._rules = world, rules

    def __getitem__(self, name: str) -> Standing:
        try:
            return Standing(self._world, find(self._world.members, name, "member").id, self._rules)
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
