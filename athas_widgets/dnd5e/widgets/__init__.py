"""The 5e parts of the widgets."""
