"""Jupyter widgets for running desert survival in Dark Sun. Start with `Campaign.demo("5e")`."""

import lazy_loader

# The names are in __init__.pyi, and load on first use: the rules alone need no widget code.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
