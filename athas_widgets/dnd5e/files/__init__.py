"""Reading 5e characters and rosters."""
