"""The Add anything box: what it makes of its text for one holder, before anything is added."""

from dataclasses import dataclass, field

from ...engine.actors import Actor
from ...engine.gear_list import GearList
from ...engine.perform import perform
from ...rules.errors import AthasError
from ...rules.goods import CONTAINERS, Pack
from ...rules.world import World
from ...ruleset import AnyRuleset
from ..core.base import NONSENSE
from .typed.parts import Gain, ReaderContext, TypedPart
from .typed.reader import read_goods


@dataclass(frozen=True)
class TypedForm:
    """What the box's form holds."""

    holder: str = ""
    text: str = ""
    answers: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_page(cls, form: object) -> "TypedForm":
        if not isinstance(form, dict) or not isinstance(answers := form.get("answers", {}), dict):
            raise AthasError(NONSENSE)
        given = {key: str(answer) for key, answer in answers.items()}
        return cls(str(form.get("holder", "")), str(form.get("text", "")), given)


@dataclass(frozen=True)
class AddedGoods:
    """The goods just added, which are shown while the pack stays as it was left."""

    holder: str
    pack: Pack
    goods: list[str]


def gains_of(parts: list[TypedPart]) -> list[tuple[TypedPart, Gain]]:
    """List the parts' gains with containers first, so that water listed before them has room."""
    gains = [(part, gain) for part in parts for gain in part.gains]
    return sorted(gains, key=lambda each: each[1].command != "add_container")


def understand(typed: TypedForm, world: World, rules: AnyRuleset, actor: Actor) -> list[TypedPart]:
    """Read what is typed into parts.

    Each gain is tried on `world`, so that a refusal shows while it is being typed.
    """
    holder = world.holder(typed.holder)
    listed = rules.catalogue(world)
    # Not the "Torch (2)" that tells apart two things of one name.
    unlisted = (item for item in holder.pack.gear if item.name not in listed)
    carried = {item.name: item.weight for item in unlisted if not item.name.endswith(")")}
    setting = ReaderContext(
        GearList(carried | listed),
        [*CONTAINERS.values(), *holder.pack.containers],
        eats="food" in rules.supplies,
        weighs=rules.allowance(world, holder) is not None,
        is_gm=actor.is_gm,
    )
    parts = read_goods(typed.text, setting, typed.answers)
    for part, gain in gains_of(parts):
        try:
            world, _ = perform(
                world, rules, gain.command, {"holder": holder.id, **gain.arguments}, actor
            )
        except AthasError as error:
            part.trouble = part.trouble or str(error)
    return parts
