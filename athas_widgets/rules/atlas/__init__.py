"""The map: its places and roads, the ways between them, and where each group is."""
