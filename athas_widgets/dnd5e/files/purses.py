"""What the coins on a sheet are worth in ceramic pieces."""

import re
from collections import Counter
from fractions import Fraction

from ...files.drafts import MemberDraft, tidy
from ...files.json_tree import Node
from ...rules.amounts import HALF
from ...rules.goods import BITS, in_cp
from ...rules.grammar import series
from ...rules.money import rounded_down

METALS = {
    "pp": Fraction(10),
    "gp": Fraction(1),
    "ep": HALF,
    "sp": Fraction(1, 10),
    "cp": Fraction(1, 100),
}
"""What each coin is worth in ceramic pieces. Gold is ceramic, as in the price list."""
_OF_ATHAS = {
    r"(?:ceramic)?bits?|cb|bt": Fraction(1, BITS),
    r"ceramics?(?:pieces?|coins?)?|cer": Fraction(1),
}
"""The coins of Athas, as modules for Dark Sun name them."""


def coins_in(purse: Node) -> Counter[str]:
    names = purse.value if isinstance(purse.value, dict) else ()
    counted = (name for name in names if name in METALS or type(purse[name].value) is int)
    return +Counter({name: purse[name].whole() for name in counted})


def _worth(name: str) -> Fraction | None:
    letters = re.sub(r"[^a-z]", "", name.casefold())
    named = (worth for pattern, worth in _OF_ATHAS.items() if re.fullmatch(pattern, letters))
    return METALS.get(name) or next(named, None)


def _cp_is_ceramic(coins: Counter[str]) -> bool:
    return coins.keys() & METALS == {"cp"}


def value_of(coins: Counter[str]) -> Fraction:
    worths = {name: _worth(name) or 0 for name in coins}
    worths |= {"cp": 1} if _cp_is_ceramic(coins) else {}
    return rounded_down(Fraction(sum(worths[name] * count for name, count in coins.items())))


def write_coins(draft: MemberDraft, coins: Counter[str]) -> None:
    draft.sheet["coins"] = value = value_of(coins)
    if unknown := [f"{n:,} “{tidy(name)}”" for name, n in coins.items() if not _worth(name)]:
        draft.assume(f"Coins of unknown worth are left out: {series(unknown[:10])}.", "coins")
    known = [f"{n:,} {tidy(name)}" for name, n in coins.items() if _worth(name)][:10]
    if _cp_is_ceramic(coins):
        why = "With no other metal beside it, CP is taken as ceramic and not copper"
    else:
        why = "Coins go by value, with gold as ceramic"
    if known:
        draft.assume(f"{why}: {series(known)} make {in_cp(value)} ceramic pieces.", "coins")
