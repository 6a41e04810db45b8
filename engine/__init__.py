"""Fewcast's engine: read a table, compare models on it, and forecast."""

from .analysis import Analysis, Outlook, Rule, Scenario, Target
from .api import analyse, compare
from .comparison import Comparison
from .errors import InputError
from .tables import Preparation, Table, read_table
from .text import speaking

__all__ = [
    "Analysis",
    "Comparison",
    "InputError",
    "Outlook",
    "Preparation",
    "Rule",
    "Scenario",
    "Table",
    "Target",
    "analyse",
    "compare",
    "read_table",
    "speaking",
]
