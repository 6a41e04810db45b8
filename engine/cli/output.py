"""What the command line writes: text, JSON, CSV and a progress bar."""

import csv
import json
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from tqdm import tqdm

from ..comparing.comparison import Comparison
from ..groups.comparison import GroupComparison
from ..progress import Progress, Watcher
from ..report.sheets import groups as sheets
from ..report.terminal import Part, lines
from ..tables.source import Source

QUIET_SECONDS = 0.5


def write_text(parts: Iterable[Part], file: TextIO | None = None) -> None:
    for line in list(lines(parts)):
        print(line, file=file)


def write_json(results: Comparison | GroupComparison) -> None:
    """Groups go one at a time, which takes far less memory."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    if isinstance(results, Comparison):
        print(encode(results.to_dict()))
        return
    for number, (group, values) in enumerate(results.dicts()):
        print("," if number else "{", encode(group), ": ", encode(values), sep="")
    print("}")


def write_groups(source: Source) -> None:
    """As `write_csv` does for one table, with the group in the first column."""
    sheet, timed = sheets.long_table(source.tables, source.group or ""), bool(source.table().time.name)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for group, time, *cells in (sheet.header, *sheet.rows):
        numbers = (
            cell if not isinstance(cell, float) else "" if math.isnan(cell) else repr(cell).removesuffix(".0")
            for cell in cells
        )
        writer.writerow([group, *([time] if timed else []), *numbers])


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """On standard error, if that is a terminal and the job is not over at once."""
    layout = "{percentage:3.0f}% |{bar:30}| {remaining} {desc}"
    with tqdm(total=1.0, bar_format=layout, delay=QUIET_SECONDS, leave=False, disable=None) as bar:

        def watch(progress: Progress) -> None:
            bar.set_description_str(str(progress.doing), refresh=False)
            bar.update(progress.share - bar.n)

        yield watch
