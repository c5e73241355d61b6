"""Plain data in, `alt.Chart` out. Only `drawing` imports Altair, which takes a second."""
