"""Working out one of Foundry's formulas, such as `floor(@details.level / 2) + 1`."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

from simpleeval import InvalidExpression, SimpleEval

from ...rules.amounts import MOST

_LONGEST = 200
_REFERENCE = re.compile(r"@([\w.-]*\w)")
_REMARK = re.compile(r"\[[^\]]*\]|(?<=[\d ])(?:ft|feet)\b\.?|Math\.")
_FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "trunc": math.trunc,
    "abs": abs,
    "min": min,
    "max": max,
}
_ARITHMETIC = re.compile(rf"(?:\b(?:{'|'.join(_FUNCTIONS)})\(|[-+*/(),. 0-9])*")
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}


def evaluate(formula: str, look_up: Callable[[str], Fraction | None]) -> Fraction | None:
    """Work out a formula.

    Return None if it rolls dice, refers to what `look_up` does not know, or is not arithmetic.
    """

    def value(reference: re.Match[str]) -> str:
        known = look_up(reference[1])
        return "?" if known is None else f"({known})"

    if len(formula) > _LONGEST:
        return None
    arithmetic = _REFERENCE.sub(value, _REMARK.sub("", " ".join(formula.split()))).strip()
    if not _ARITHMETIC.fullmatch(arithmetic):
        return None
    try:
        result = SimpleEval(_OPERATORS, _FUNCTIONS, {}).eval(arithmetic or "0")
        number = Fraction(result).limit_denominator(MOST)
    except (InvalidExpression, SyntaxError, ArithmeticError, TypeError, ValueError):
        return None
    return number if abs(number) <= MOST else None
