"""The commands that are the same under every rule set."""

from importlib import import_module

from .command import commands_in

_MODULES = (
    "almanac", "atlas", "buying", "calendar", "caravan", "events", "features", "goods", "groups",
    "hiring", "marching", "notes", "party", "players", "prep", "prices", "provision", "routes",
    "selling", "sources", "supplies", "trade", "travelling_light",
)  # fmt: skip
SHARED_COMMANDS = commands_in(
    *(import_module(f".commands.{name}", __package__) for name in _MODULES)
)
