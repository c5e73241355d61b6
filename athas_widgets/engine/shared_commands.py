"""The commands that are the same under every rule set."""

from .command import commands_in
from .commands import caravan, goods, groups, notes, party, provision, routes, sources, supplies

SHARED_COMMANDS = commands_in(
    caravan, goods, groups, notes, party, provision, routes, sources, supplies
)
