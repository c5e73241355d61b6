"""The commands that every rule set has, and the bases of those that each gives its own."""
