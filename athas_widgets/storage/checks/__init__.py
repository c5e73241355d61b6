"""Whether a state or an entry that was read is one that play could have made."""
