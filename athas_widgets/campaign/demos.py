"""The ready parties, three days out of Tyr."""

import tomllib
from pathlib import Path

from ..engine.perform import perform
from ..engine.ruleset import AnyRuleset
from ..storage.keeper import Keeper, new_world


def ready_party(path: Path | None, rules: AnyRuleset, seed: int | None) -> Keeper:
    """The packing is the starting state. The three days are played, so they can be undone."""
    script = tomllib.loads(Path(__file__).with_name("demos.toml").read_text("utf-8"))[rules.name]
    world = new_world(rules, script["name"], seed)
    for name, arguments in script["packing"]:
        world, _ = perform(world, rules, name, arguments)
    keeper = Keeper.create(path, rules, world)
    for name, arguments in script["days"]:
        keeper.submit(name, arguments)
    return keeper
