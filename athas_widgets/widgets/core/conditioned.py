"""Widgets whose input traits are a campaign's conditions, kept in step both ways."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ...campaign.api import Campaign
from ...engine.commands.conditions import Conditioned
from ...rules.errors import AthasError
from ...rules.world import World
from ...ruleset import AnyRuleset
from .base import Widget
from .table import Table


class ConditionedWidget(Widget):
    """A widget whose traits are the campaign's conditions.

    Setting a trait sets that condition for every group. A trait reads the first group's.
    """

    inputs: ClassVar[tuple[str, ...]]

    def __init__(self, campaign: Campaign | Table, options: Mapping[str, Any]) -> None:
        traits = dict(options)
        given = {name: traits.pop(name) for name in self.inputs if name in traits}
        self._saved: dict[str, Any] = {}
        if given and isinstance(campaign, Table):
            raise AthasError("A Table has no campaign yet, so its conditions cannot be set here.")
        super().__init__(campaign, **traits)
        if not self.table.campaign:
            # A stock control that is linked to a trait refuses None.
            rules = self.table.likely_rules
            self._show_conditions(rules.world_type(), rules)
        self.observe(lambda change: self._set({change["name"]: change["new"]}), list(self.inputs))
        try:
            self._set(given)
        except AthasError:
            self.close()
            raise

    def _set(self, asked: dict[str, Any]) -> None:
        with self.table.lock:
            new = {k: v for k, v in asked.items() if k not in self._saved or v != self._saved[k]}
            try:
                if new := {name: value for name, value in new.items() if value is not None}:
                    self.repo.submit("set_conditions", new, self.table.actor)
            finally:
                self._mirror()

    def draw(self) -> None:
        super().draw()
        self._mirror()

    def _mirror(self) -> None:
        if not self.obstacle():
            self._show_conditions(self.world, self.repo.rules)

    def _show_conditions(self, world: World, rules: AnyRuleset) -> None:
        conditions = vars(world.groups[0].conditions)
        setting = rules.commands["set_conditions"]
        assert issubclass(setting, Conditioned)
        for name in self.inputs:
            # A shorthand, such as rations, has a value only while its parts agree.
            parts = {conditions[p] for p in setting.shorthands.get(name, [name]) if p in conditions}
            self._saved[name] = parts.pop() if len(parts) == 1 else None
        for name, value in self._saved.items():
            if getattr(self, name) != value:
                setattr(self, name, str(value) if isinstance(value, str) else value)
