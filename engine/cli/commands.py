"""What each command does."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..api import analyse
from ..errors import InputError
from ..sharing.snapshot import Snapshot, from_file, to_file
from ..source import Provenance, Source
from ..tables import MAX_BYTES, MAX_GROUPED_BYTES, Ambiguous, read_file, read_grid, write_csv
from ..text import msg
from ..warmup import warm_up
from .arguments import analysis_of, read_options
from .printing import print_comparison

EXPORTS = (".xlsx", ".html", ".fewcast")


def read(options: argparse.Namespace) -> None:
    source, saved = _open(options)
    sys.stdout.write(write_csv(source.table(saved.view.group if saved else None)))


def compare(options: argparse.Namespace) -> None:
    if options.export and Path(options.export).suffix.lower() not in EXPORTS:
        raise InputError(msg("An export's name must end in one of: {suffixes}.", suffixes=EXPORTS))
    source, saved = _open(options)
    analysis = analysis_of(options, source.table(), saved.analysis if saved else None)
    with threadpool_limits(1):
        comparison = analyse(source.table(), analysis)
        if options.export:
            path = Path(options.export)
            if path.suffix.lower() == ".fewcast":
                content = to_file(Snapshot(saved.page if saved else "your_data", source, analysis))
            else:
                from ..report.export import export  # Plotly takes a while to load.

                content = export(path.suffix.lower()[1:], comparison, source.provenance)
            _write(path, content, Path(options.file))
        if options.json:
            print(json.dumps(comparison.to_dict(), ensure_ascii=False, allow_nan=False))
        else:
            print_comparison(comparison, source.provenance)


def _open(options: argparse.Namespace) -> tuple[Source, Snapshot | None]:
    limit = MAX_GROUPED_BYTES if options.group else MAX_BYTES
    data = read_file(options.file, limit)
    if saved := from_file(data):
        return saved.source, saved
    try:
        settled = read_options(options)
        return Source.parse(read_grid(data, settled, limit), settled, Provenance(Path(options.file).name)), None
    except Ambiguous as error:
        flag = "--day-first / --month-first" if error.option == "day_first" else f"--{error.option}"
        raise InputError(msg("{reason} (Use {flag}.)", reason=error.message, flag=flag)) from None


def _write(path: Path, content: bytes, source: Path) -> None:
    if path.exists() and path.samefile(source):
        raise InputError(msg("The export would overwrite its own input, {path}.", path=str(path)))
    try:
        path.write_bytes(content)
    except OSError:
        raise InputError(msg("The file {path} can't be written.", path=str(path))) from None


COMMANDS: dict[str, Callable[[argparse.Namespace], None]] = {
    "read": read,
    "compare": compare,
    "compile": lambda options: warm_up(),
}
