"""Which column is the target and which columns drive it, where the user has not said."""

from .derived import computed_from
from .drivers import choose_drivers, filled_cells, misadded_rows
from .target import early_rows, guess_target, likely_targets

__all__ = [
    "choose_drivers",
    "computed_from",
    "early_rows",
    "filled_cells",
    "guess_target",
    "likely_targets",
    "misadded_rows",
]
