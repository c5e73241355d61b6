"""The types of every command and member, for editors. Running this module rewrites api.pyi."""

import inspect
import subprocess
import sys
from enum import EnumType
from fractions import Fraction
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from athas_widgets.campaign import api
from athas_widgets.campaign.calls import arguments_of, help_for
from athas_widgets.campaign.party import lines_of
from athas_widgets.dnd5e.commands.fields import Pools, SomeHitDice
from athas_widgets.engine.commands.atlas import Miles
from athas_widgets.engine.commands.prep import NoteId
from athas_widgets.engine.fields import Amount, Coins, Total
from athas_widgets.engine.legs import Legs, RouteName
from athas_widgets.engine.member_fields import Mounts, Whom
from athas_widgets.engine.spots import SpotName
from athas_widgets.ruleset import RULESET_NAMES, ruleset
from athas_widgets.saga.commands.fields import CardOrAura, Difficulty, OneCard

STUB = Path(api.__file__).with_suffix(".pyi")
_HEAD = """# Written by scripts/docs from the commands. Do not edit.
# A rule set names the arguments of `forecast`, which takes any in its base class.
# mypy: disable-error-code="override"

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, overload

from ..forecast.advice import Advice, Aim
from ..forecast.odds import Odds
from ..rules.prepared import Prepared
from ..rules.route import Leg, Route
from ..rules.saga.cards import Card
from ..storage.repository import Repository
from .calls import File, Outcome
from .campaign import BaseCampaign
from .party import MemberSnapshot, Party
"""
# What people may give, where that is not the type that it is read into.
_GIVEN_AS = [
    (Amount, "float | Fraction | str"),
    (Total, "float | Fraction | str"),
    (Coins, "float | Fraction | str"),
    (Pools, "str"),
    (SomeHitDice, "int | str"),
    (OneCard, "Card | str"),
    (CardOrAura, "Card | str"),
    (Difficulty, "int | str"),
    (Legs, "Sequence[Mapping[str, Any] | Leg]"),
    (RouteName, "Route | str"),
    (SpotName, "str | tuple[float, float]"),
    (Miles, "float"),
    (Whom, "str | Sequence[str]"),
    (Mounts, "str | Sequence[str]"),
    (NoteId, "Prepared | str"),
]
_OPENERS = {
    "create": "path: File | None, rules: {rules}, seed: int | None = ..., name: str = ...",
    "open": "path: File, rules: {rules}",
    "demo": "rules: {rules}, path: File | None = ..., seed: int | None = ...",
}


def _union(names):
    return " | ".join(dict.fromkeys(names))


def _given(kind):
    """The type of an argument."""
    origin, parts = get_origin(kind), get_args(kind)
    if named := next((name for known, name in _GIVEN_AS if kind == known), None):
        return named
    if origin is Annotated:
        return _given(parts[0])
    if origin in (Union, UnionType):
        return _union(map(_given, parts))
    if origin is Literal or isinstance(kind, EnumType):
        return f"Literal{[str(choice) for choice in parts or kind]}"
    if origin is dict:
        # A mapping's keys are invariant, so a literal would refuse a dict that was made earlier.
        return f"Mapping[str, {_given(parts[1])}]"
    if origin in (list, tuple):
        return _union([f"Sequence[{_given(parts[0])}]", _given(parts[0])])
    if issubclass(kind, BaseModel):
        return "Mapping[str, Any]"
    return "None" if kind is NoneType else kind.__name__


def _read(kind, imports):
    """The type of a member's figure."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return f"Literal{list(parts)}"
    if origin in (Union, UnionType):
        return _union(_read(part, imports) for part in parts)
    if origin is tuple:
        return f"tuple[{_read(parts[0], imports)}, ...]"
    if kind.__module__.startswith("athas_widgets"):
        *package, module = kind.__module__.split(".")[1:]
        imports.add(f"from ..{'.'.join(package)} import {module} as {package[-1]}_{module}")
        return f"{package[-1]}_{module}.{kind.__name__}"
    return "None" if kind is NoneType else kind.__name__


def _parameters(kind):
    hints = get_type_hints(kind, include_extras=True)
    if kind.called() == "set_house_rules":
        # None puts a setting back to the book.
        hints = {name: hints[name] | None for name in kind.model_fields}
    spelled = [
        f"{name}: {_given(hints[name])}{'' if kind.model_fields[name].is_required() else ' = ...'}"
        for name in arguments_of(kind)
    ]
    ordered, named = spelled[: len(kind.positional)], spelled[len(kind.positional) :]
    return [*ordered, *["*"] * bool(named), *named]


def _method(name, parameters, result, doc):
    body = f'"""{doc}\n"""'.replace("\n", "\n        ").replace("\n        \n", "\n\n")
    return f"    def {name}({', '.join(parameters)}) -> {result}:\n        {body}"


def _commands(commands):
    for name, kind in sorted(commands.items()):
        yield _method(name, ["self", *_parameters(kind)], "Outcome", help_for(kind))


def _member(rules, imports):
    kind = get_args(get_type_hints(rules.world_type)["members"])[0]
    hints = get_type_hints(kind)
    for name in set(lines_of(kind)) - hints.keys():
        hints[name] = get_type_hints(getattr(kind, name).fget)["return"]
    hints |= get_type_hints(get_type_hints(rules.figures)["return"])
    hints |= {"water": Fraction, "food": Fraction}
    yield f"class _{kind.__name__}(MemberSnapshot):"
    yield from (f"    {name}: {_read(hint, imports)}" for name, hint in sorted(hints.items()))
    yield f"class {rules.class_name}(Campaign):"
    yield f"    @property\n    def party(self) -> Party[_{kind.__name__}]: ..."


def _forecasts(rules):
    plan, base = _parameters(rules.plan())[1:], api.Campaign
    wish = [
        "target: float = ...",
        "*",
        "aim: Aim = ...",
        "spare_days: int = ...",
        f"budget: {_given(Amount)} | None = ...",
    ]
    for name, first, result in (("forecast", ["*"], "Odds"), ("packing_advice", wish, "Advice")):
        arguments = help_for(rules.plan()).partition("\n\nArgs:")[2]
        doc = f"{inspect.getdoc(getattr(base, name))}\n\nArgs:{arguments}"
        yield _method(name, ["self", *first, *plan], result, doc)


def _openers(sets):
    either = _union(rules.class_name for rules in sets)
    for name, parameters in _OPENERS.items():
        doc = inspect.getdoc(getattr(api.Campaign, name))
        forms = [(f'Literal["{rules.name}"]', rules.class_name) for rules in sets]
        if name == "open":
            forms.append(("str | None = ...", either))
        else:
            forms = [(f"{forms[0][0]} = ...", forms[0][1]), *forms[1:], ("str", either)]
        for given, result in forms:
            yield "    @overload\n    @staticmethod"
            yield _method(name, [parameters.format(rules=given)], result, doc)
    yield "    @staticmethod"
    yield _method(
        "recover", ["path: File, copy: File"], either, inspect.getdoc(api.Campaign.recover)
    )


def stub():
    sets, imports = [ruleset(name) for name in RULESET_NAMES], set()
    shared = {
        n: k for n, k in sets[0].commands.items() if all(s.commands.get(n) is k for s in sets)
    }
    lines = ["class Campaign(BaseCampaign):", f'    """{api.Campaign.__doc__}"""']
    lines += [*_openers(sets), *_commands(shared)]
    for rules in sets:
        own = {name: kind for name, kind in rules.commands.items() if name not in shared}
        lines += [*_member(rules, imports), *_forecasts(rules), *_commands(own)]
    text = "\n".join(
        [_HEAD, *imports, *lines, "def campaign_of(repo: Repository) -> Campaign: ..."]
    )
    for command in (["check", "--fix", "--select", "I", "--quiet"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename", STUB]
        text = subprocess.run(
            ruff, input=text, capture_output=True, encoding="utf-8", check=True
        ).stdout
    return text


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
