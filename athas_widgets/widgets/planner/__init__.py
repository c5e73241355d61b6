"""The journey planner."""
