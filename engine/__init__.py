"""Fewcast's engine: read a table, compare models on it, and forecast.

The public names are in `__init__.pyi`. Each loads at its first use, so reading a table never waits for the models.
"""

from lazy_loader import attach_stub

__getattr__, __dir__, __all__ = attach_stub(__name__, __file__)
