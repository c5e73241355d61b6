"""The GM's prepared notes: writing them, and the list of what is waiting."""
