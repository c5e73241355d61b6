"""Imports and exports, as methods of `Campaign`."""

from ..engine.keeper import Keeper


class Transfers:
    keeper: Keeper
