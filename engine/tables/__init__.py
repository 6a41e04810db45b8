"""Tables as people really save them: bytes -> Grid (text, which can be mended) -> Table (numbers)."""

from .checks import constant_columns, duplicate_columns, observations, outliers
from .limits import MAX_BYTES, MAX_DRIVERS, MAX_GROUPED_BYTES, MAX_ROWS
from .prepare import Preparation, prepare, sources
from .read.formats.workbook import sheet_names
from .read.grid import Grid
from .read.options import ENCODINGS, Ambiguous, ReadOptions, Unreadable
from .read.reading import from_frame, read_file, read_grid, read_table, write_csv
from .read.values.parsing import group_candidates, parse_grid, split_groups
from .sums import tied_by_sum
from .table import Table, Timeline
from .typed import steps_of

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_DRIVERS",
    "MAX_GROUPED_BYTES",
    "MAX_ROWS",
    "Ambiguous",
    "Grid",
    "Preparation",
    "ReadOptions",
    "Table",
    "Timeline",
    "Unreadable",
    "constant_columns",
    "duplicate_columns",
    "from_frame",
    "group_candidates",
    "observations",
    "outliers",
    "parse_grid",
    "prepare",
    "read_file",
    "read_grid",
    "read_table",
    "sheet_names",
    "sources",
    "split_groups",
    "steps_of",
    "tied_by_sum",
    "write_csv",
]
