"""Fewcast's engine: read a table, compare models on it, and forecast."""

from .analysis import Analysis, Target
from .analysis.outlook import Outlook, Rule, Scenario
from .api import analyse, compare
from .comparing.comparison import Comparison
from .errors import InputError
from .groups.comparison import GroupComparison, compare_groups, read_groups
from .tables import Preparation, Table, read_table
from .text import speaking

__all__ = [
    "Analysis",
    "Comparison",
    "GroupComparison",
    "InputError",
    "Outlook",
    "Preparation",
    "Rule",
    "Scenario",
    "Table",
    "Target",
    "analyse",
    "compare",
    "compare_groups",
    "read_groups",
    "read_table",
    "speaking",
]
