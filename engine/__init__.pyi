from .analysis import Analysis, Target
from .analysis.outlook import Outlook, Rule, Scenario
from .analysis.planning import Planning
from .api.running import analyse, compare, compare_groups, read_groups
from .api.updating import update
from .comparing.comparison import Comparison
from .errors import CannotFit, InputError
from .groups.comparison import GroupComparison
from .models.base import Fit, Model
from .models.sample import Rows, Sample
from .tables import Preparation, Table, read_table
from .text import msg, speaking

__all__ = [
    "Analysis",
    "CannotFit",
    "Comparison",
    "Fit",
    "GroupComparison",
    "InputError",
    "Model",
    "Outlook",
    "Planning",
    "Preparation",
    "Rows",
    "Rule",
    "Sample",
    "Scenario",
    "Table",
    "Target",
    "analyse",
    "compare",
    "compare_groups",
    "msg",
    "read_groups",
    "read_table",
    "speaking",
    "update",
]
