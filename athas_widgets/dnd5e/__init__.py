"""All of the D&D 5e rule set but its pure rules. `ruleset.py` joins it to the rest."""
