"""The commands that every rule set has."""
