"""The SAGA parts of the widgets."""
