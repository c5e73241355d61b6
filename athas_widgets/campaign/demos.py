"""The ready parties, three days out of Tyr."""

import tomllib
from pathlib import Path
from typing import Any

from ..engine.perform import perform
from ..ruleset import AnyRuleset
from ..storage.repository import Repository, new_world


def demo_script(rules: AnyRuleset) -> dict[str, Any]:
    return tomllib.loads((rules.folder / "demo.toml").read_text("utf-8"))


def ready_party(path: Path | None, rules: AnyRuleset, seed: int | None) -> Repository:
    """Make a demo campaign.

    The packing is the starting state. The three days are played, so they can be undone.
    """
    script = demo_script(rules)
    world = new_world(rules, script["name"], seed)
    for name, arguments in script["packing"]:
        world, _ = perform(world, rules, name, arguments)
    repo = Repository.create(path, rules, world)
    for name, arguments in script["days"]:
        repo.submit(name, arguments)
    return repo
