"""What each command does."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..api import analyse
from ..comparing.comparison import Comparison
from ..comparing.warmup import is_compiled, warm_up
from ..errors import InputError
from ..groups.comparison import GroupComparison, compare_groups
from ..sharing.snapshot import Snapshot, View, from_file, to_file
from ..tables import MAX_BYTES, MAX_GROUPED_BYTES, Ambiguous, read_file, read_grid, write_csv
from ..tables.source import Provenance, Source
from ..text import msg
from .arguments import analysis_of, read_options
from .many import print_groups, progress_line, report_left_out, write_groups, write_json
from .printing import print_comparison, print_lines

EXPORTS = (".xlsx", ".html", ".fewcast")


def read(options: argparse.Namespace) -> None:
    source, saved = _open(options)
    if not source.shows_all(group := saved.view.group if saved else None):
        sys.stdout.write(write_csv(source.table(group)))
        return
    write_groups(source)
    report_left_out(source.refused)


def compare(options: argparse.Namespace) -> None:
    if options.export:
        _check_export(Path(options.export), Path(options.file))
    source, saved = _open(options)
    # An analysis file that was saved with one group on show is of that group.
    view = saved.view if saved else View()
    analysis = analysis_of(options, source.table(view.group), saved.analysis if saved else None)
    snapshot = Snapshot(saved.page if saved else "your_data", source, analysis, View(view.group))
    if sys.stderr.isatty() and not is_compiled():
        print(msg("First start: the numerical routines are being compiled. This happens only once."), file=sys.stderr)
        warm_up()
    with threadpool_limits(1):
        (_compare_groups if source.shows_all(view.group) else _compare_one)(options, snapshot)


def _compare_one(options: argparse.Namespace, snapshot: Snapshot) -> None:
    if options.scheduler is not None:
        raise InputError(msg("A cluster shares out groups, so --scheduler needs --group."))
    provenance = snapshot.source.provenance_of(snapshot.view.group)
    comparison = analyse(snapshot.source.table(snapshot.view.group), snapshot.analysis)
    _export(options.export, snapshot, comparison)
    if options.json:
        print(json.dumps(comparison.to_dict(), ensure_ascii=False, allow_nan=False))
    else:
        print_lines(*([] if snapshot.source.group is None else [provenance.name]))
        print_comparison(comparison, provenance)


def _compare_groups(options: argparse.Namespace, snapshot: Snapshot) -> None:
    source = snapshot.source
    if options.export and Path(options.export).suffix.lower() == ".fewcast":
        to_file(snapshot)  # One that is too large is refused before the long run.
    with progress_line() as progress:
        how = {"jobs": options.jobs, "scheduler": options.scheduler, "details": options.json, "progress": progress}
        comparison = compare_groups(source, snapshot.analysis, **how)
    _export(options.export, snapshot, comparison)
    if options.json:
        write_json(comparison)
    else:
        print_groups(comparison, source.provenance)
    report_left_out(comparison.failed)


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


def _check_export(path: Path, source: Path) -> None:
    """Before the run, which may be long."""
    if path.suffix.lower() not in EXPORTS:
        raise InputError(msg("An export's name must end in one of: {suffixes}.", suffixes=EXPORTS))
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(msg("The export would overwrite its own input, {path}.", path=str(path)))
    if not path.parent.is_dir():
        raise _unwritable(path)


def _export(name: str | None, snapshot: Snapshot, results: Comparison | GroupComparison) -> None:
    if not name:
        return
    path = Path(name)
    if (suffix := path.suffix.lower()[1:]) == "fewcast":
        content = to_file(snapshot)
    else:
        from ..report.export import export, export_groups

        if isinstance(results, Comparison):
            content = export(suffix, results, snapshot.source.provenance_of(snapshot.view.group))
        else:
            content = export_groups(suffix, results, snapshot.source)
    try:
        path.write_bytes(content)
    except OSError:
        raise _unwritable(path) from None


def _unwritable(path: Path) -> InputError:
    return InputError(msg("The file {path} can't be written.", path=str(path)))


COMMANDS: dict[str, Callable[[argparse.Namespace], None]] = {
    "read": read,
    "compare": compare,
    "compile": lambda options: warm_up(),
}
