"""The odds of a journey, as methods of `Campaign`."""

from ..engine.keeper import Keeper


class Forecasting:
    keeper: Keeper
