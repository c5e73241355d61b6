"""What a Foundry actor carries."""

from fractions import Fraction

from ...files.drafts import MemberDraft
from ...files.json_tree import Node
from ...rules.amounts import ZERO
from .characters import POUNDS
from .foundry_references import system
from .inventory import Inventory


def write_inventory(
    draft: MemberDraft, items: list[Node], purse: Node, *, metric: bool = False
) -> None:
    inventory, inside = Inventory(draft), _inside_magic_bags(items)
    inventory.add_coins(purse)
    holders = {system(item)["container"].text for item in items} - {""}
    for item in items:
        data = system(item)
        inventory.add_coins(data["currency"], weightless=item["_id"].text in inside)
        if not data["weight"].given and not data["quantity"].given:
            continue
        if data["type.value"].text == "natural" or data["weaponType"].text == "natural":
            continue
        count = data["quantity"].whole(1)
        if metric and data["weight"] and not isinstance(data["weight"].value, dict):
            draft.assume(
                "The speed is in metres, so the weights may be kilograms. They have no unit, "
                "and are taken as pounds.",
                "gear_lb",
            )
        inventory.add(
            item["name"].text,
            _pounds(data["weight"]),
            count,
            # What a container holds is listed as items of its own.
            filled=ZERO if item["_id"].text in holders else _containers_filled(data["uses"], count),
            weightless=data["container"].text in inside,
            known_as=data["identifier"].text or item["flags.babele.originalName"].text,
            edible="food" in (data["type.value"].text, data["consumableType"].text),
        )
    inventory.write()


def _pounds(weight: Node) -> Fraction | None:
    if not weight.given:
        return None
    if not isinstance(weight.value, dict):
        return weight.number()
    if (unit := weight["units"].text or "lb") not in POUNDS:
        raise weight["units"].refusal(f"is “{unit}”, which is not a known weight")
    return weight["value"].number() * POUNDS[unit]


def _containers_filled(uses: Node, count: int) -> Fraction | None:
    """Return how many containers' worth a stack holds, if it counts uses.

    Uses are counted for the one in hand. The rest of a stack are full.
    """
    if not uses["max"].text.isdecimal() or not (most := int(uses["max"].text)):
        return None
    left = most - uses["spent"].number() if uses["spent"].given else uses["value"].number(most)
    return count - 1 + left / most


def _inside_magic_bags(items: list[Node]) -> set[str]:
    """Return the ids of the containers whose contents weigh nothing, however deeply nested."""
    children: dict[str, list[str]] = {}
    waiting = []
    for item in items:
        data = system(item)
        children.setdefault(data["container"].text, []).append(item["_id"].text)
        properties = [each.text for each in data["properties"].each()]
        if "weightlessContents" in properties or data["capacity.weightless"]:
            waiting.append(item["_id"].text)
    found = set()
    while waiting:
        if id := waiting.pop():
            found.add(id)
            waiting += children.pop(id, [])
    return found
