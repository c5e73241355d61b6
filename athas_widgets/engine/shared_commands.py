"""The commands that are the same under every rule set."""

from .command import commands_in
from .commands import (
    almanac,
    caravan,
    events,
    features,
    goods,
    groups,
    notes,
    party,
    provision,
    routes,
    sources,
    supplies,
)

SHARED_COMMANDS = commands_in(
    almanac,
    caravan,
    events,
    features,
    goods,
    groups,
    notes,
    party,
    provision,
    routes,
    sources,
    supplies,
)
