"""The chronicle, and its form for amending an entry."""
