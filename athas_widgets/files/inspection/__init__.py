"""Whether a stranger's states and entries are ones that play could have made."""
