"""The almanac, and the forms that change it."""
