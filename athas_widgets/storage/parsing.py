"""Parsing a stored world."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from ..engine.rulebook import AnyRulebook

_SHORT = 40
_parse_amount = SchemaValidator(core_schema.fraction_schema()).validate_python
_recall_amount = lru_cache(maxsize=4096)(_parse_amount)


def _amount(stored: object) -> Fraction:
    short = isinstance(stored, str) and len(stored) <= _SHORT
    amount: Fraction = _recall_amount(stored) if short else _parse_amount(stored)
    return amount


def _recalling(schema: Any) -> Any:
    if isinstance(schema, list):
        return [_recalling(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema == core_schema.fraction_schema():
        return core_schema.no_info_plain_validator_function(_amount)
    return {key: _recalling(part) for key, part in schema.items()}


@cache
def world_parser(rules: AnyRulebook) -> SchemaValidator:
    """Return the codec's own parser, changed so that it remembers amounts.

    A world has hundreds, mostly alike. Parsing each anew was most of the cost of reading it, and
    two worlds that share their amounts are also much quicker to compare.
    """
    return SchemaValidator(_recalling(rules.codec.core_schema))
