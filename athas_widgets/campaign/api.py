"""`Campaign`, with a method for each command. `scripts/docs` writes their types into api.pyi."""

from collections.abc import Callable
from functools import cache, partial

from ..engine import limits
from ..rules.errors import AthasError
from ..ruleset import RULESET_NAMES, AnyRuleset, ruleset
from ..storage.repository import Repository, new_world
from .calls import File, Outcome, as_method, as_path
from .campaign import BaseCampaign
from .demos import ready_party


class Campaign(BaseCampaign):
    """One campaign, in one file. Make one with `create`, `open` or `demo`.

    Every command of its rules is a method: `add_member`, `forage`, `end_day` and so on. Each
    acts on the latest saved state and is saved before it returns, or raises `AthasError` and
    changes nothing.
    """

    @staticmethod
    def create(
        path: File | None, rules: str = "5e", seed: int | None = None, name: str = ""
    ) -> "Campaign":
        """A new, empty campaign under "5e" or "saga". With a path of None it is kept in memory."""
        file, chosen = None if path is None else as_path(path), ruleset(rules)
        name = name or (file and file.stem.strip()[: limits.NAME_LETTERS]) or "Campaign"
        return campaign_of(Repository.create(file, chosen, new_world(chosen, name, seed)))

    @staticmethod
    def open(path: File, rules: str | None = None) -> "Campaign":
        """A saved campaign. Naming its `rules` checks them, and tells an editor its commands."""
        wanted, repo = rules and ruleset(rules), Repository.open(as_path(path))
        if wanted and wanted is not repo.rules:
            repo.close()
            raise AthasError(f"{repo.database.name} is played by the {repo.rules.title} rules.")
        return campaign_of(repo)

    @staticmethod
    def recover(path: File, copy: File) -> "Campaign":
        """Copy a damaged campaign to a new file, as it stood at its last good entry, and open that.

        The copy's last entry is a note that says what is missing. The damaged file is left alone.
        """
        from ..files.recovery import recover_file

        recover_file(as_path(path), as_path(copy))
        return Campaign.open(copy)

    @staticmethod
    def demo(rules: str = "5e", path: File | None = None, seed: int | None = None) -> "Campaign":
        """A ready party, three days out of Tyr. In memory, unless given a path."""
        file = None if path is None else as_path(path)
        return campaign_of(ready_party(file, ruleset(rules), seed))

    def __getattr__(self, name: str) -> Callable[..., Outcome]:
        """Another rule set's command is found too, so that its refusal can say why."""
        for rules in map(ruleset, RULESET_NAMES):
            if name in rules.commands:
                return partial(as_method(rules.commands[name]), self)
        raise AttributeError(f"A campaign has no {name!r}.", name=name, obj=self)


@cache
def campaign_class(rules: AnyRuleset) -> type[Campaign]:
    methods = {name: as_method(kind) for name, kind in rules.commands.items()}
    return type(rules.class_name, (Campaign,), {**methods, "__doc__": Campaign.__doc__})


def campaign_of(repo: Repository) -> Campaign:
    return campaign_class(repo.rules)(repo)


def __getattr__(name: str) -> type[Campaign]:
    for rules in map(ruleset, RULESET_NAMES if name.endswith("Campaign") else ()):
        if name == rules.class_name:
            return campaign_class(rules)
    raise AttributeError(name)
