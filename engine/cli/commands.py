"""What each command does."""

import argparse
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from threadpoolctl import threadpool_limits

from ..api.keywords import with_target
from ..comparing.aside import applicable_plan, refuse_unused
from ..comparing.comparison import Comparison
from ..comparing.runner import run
from ..comparing.warmup import is_compiled, warm_up
from ..errors import InputError
from ..groups.comparison import GroupComparison, run_groups
from ..report.export import Export, format_of
from ..report.sheets.brief import in_full
from ..sharing.snapshot import Snapshot, View, from_file, to_file
from ..tables import MAX_BYTES, MAX_GROUPED_BYTES, Ambiguous, read_file, read_grid, write_csv
from ..tables.source import Provenance, Source
from ..text import Message, msg
from .options.comparing import analysis_of
from .options.reading import flag_for, read_options
from .output import progress_bar, write_groups, write_json, write_text


def read(options: argparse.Namespace) -> None:
    source, saved = _open(options)
    if not source.shows_all(group := saved.view.group if saved else None):
        sys.stdout.write(write_csv(source.table(group)))
        return
    write_groups(source)
    _report_left_out(source.refused)


def compare(options: argparse.Namespace) -> None:
    suffix = options.export and _check_export(Path(options.export), Path(options.file))
    snapshot = _requested(options)
    if suffix == "fewcast":
        to_file(snapshot)  # One that is too large is refused before the long run.
    results = _run(options, snapshot, details=options.json or suffix == "csv")
    export = Export(results, snapshot)
    if suffix:
        export.write(Path(options.export))
    if options.json:
        write_json(results)
    else:
        provenance = export.provenance
        write_text([provenance.name] if snapshot.view.group in snapshot.source.tables else [])
        write_text([*([] if provenance.kind == "upload" else [f"- {provenance.label}"]), *in_full(results)])
    if isinstance(results, GroupComparison):
        _report_left_out(results.failed)


def _requested(options: argparse.Namespace) -> Snapshot:
    """An analysis file that was saved with one group on show is of that group."""
    source, saved = _open(options)
    if not (saved or options.target):
        source, target = with_target(source)
        options.target = [target]
    group = saved.view.group if saved else None
    analysis = analysis_of(options, source.table(group), saved.analysis if saved else None)
    tables = source.tables if source.shows_all(group) else {group or "": source.table(group)}
    refuse_unused(tables, analysis, saved=saved.analysis if saved else None)
    return Snapshot(saved.page if saved else "your_data", source, analysis, View(group))


def _run(options: argparse.Namespace, snapshot: Snapshot, details: bool) -> Comparison | GroupComparison:
    source, analysis, group = snapshot.source, snapshot.analysis, snapshot.view.group
    if options.scheduler is not None and not source.shows_all(group):
        raise InputError(msg("A cluster shares out groups, so --scheduler needs --group."))
    if options.sum is not None and source.group is None:
        raise InputError(msg("A sum adds up groups, so --sum needs --group."))
    if sys.stderr.isatty() and not is_compiled():
        print(msg("First start: the numerical routines are being compiled. This happens only once."), file=sys.stderr)
        warm_up()
    with threadpool_limits(1), progress_bar() as watch:
        if source.shows_all(group):
            return run_groups(
                source, analysis, jobs=options.jobs, scheduler=options.scheduler, details=details, watch=watch
            )
        return run(applicable_plan(source.table(group), analysis, group=group), watch)


def _open(options: argparse.Namespace) -> tuple[Source, Snapshot | None]:
    limit = MAX_GROUPED_BYTES if options.group else MAX_BYTES
    data = read_file(options.file, limit)
    if saved := from_file(data):
        return saved.source, saved
    try:
        settled = read_options(options)
        return Source.parse(read_grid(data, settled, limit), settled, Provenance(Path(options.file).name)), None
    except Ambiguous as error:
        raise InputError(msg("{reason} (Use {flag}.)", reason=error.message, flag=flag_for(error.option))) from None


def _check_export(path: Path, source: Path) -> str:
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(msg("The export would overwrite its own input, {path}.", path=str(path)))
    return format_of(path)


def _report_left_out(failed: Mapping[str, Message]) -> None:
    reasons = (msg("{name} was left out. {reason}", name=group, reason=reason) for group, reason in failed.items())
    write_text(reasons, sys.stderr)


COMMANDS: dict[str, Callable[[argparse.Namespace], None]] = {
    "read": read,
    "compare": compare,
    "compile": lambda options: warm_up(),
}
