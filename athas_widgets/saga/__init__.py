"""All of the SAGA rule set but its pure rules. `ruleset.py` joins it to the rest."""
