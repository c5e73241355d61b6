"""`Campaign`, the thin front that users call."""
