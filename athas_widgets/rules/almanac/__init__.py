"""Features, weather, grounds, hazards and tables: names with effects, which the rules read."""
