"""Plain data in, charts out. Only `drawing` imports Altair, which takes a second."""
