"""`fewcast compare`: the comparison and the forecast, printed or exported."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from ...api.keywords import with_target
from ...api.updating import run_saved
from ...comparing.aside import refuse_unused
from ...comparing.comparison import Comparison
from ...comparing.warmup import is_compiled, warm_up
from ...errors import InputError
from ...groups.comparison import GroupComparison
from ...models import MODELS
from ...report.export import Export, appendices_named, format_of
from ...report.sheets.brief import in_full
from ...report.sheets.forecasting.track import release_notes, titled, track_parts
from ...report.sheets.methodology import declared_settings
from ...sharing.snapshot import Snapshot, to_file
from ...sharing.track import Track
from ...text import msg
from ..opening import open_source
from ..options.comparing import add_comparing, analysis_of
from ..options.reading import add_reading
from ..output import report_left_out, write_text
from ..results import progress_bar, write_json


def declare(command: argparse.ArgumentParser) -> None:
    command.epilog, command.formatter_class = _settings_help(), argparse.RawDescriptionHelpFormatter
    add_comparing(command)
    add_reading(command)


def run(options: argparse.Namespace) -> None:
    if options.export:
        check_export(Path(options.export), Path(options.file))
    report(options, *_requested(options))


def report(options: argparse.Namespace, snapshot: Snapshot, as_saved: bool) -> None:
    """Run, export and print. `as_saved` says that the snapshot is an analysis file's, unchanged."""
    suffix = options.export and format_of(Path(options.export))
    appendices = appendices_named(options.appendices)
    if suffix == "fewcast":
        to_file(snapshot)  # One that is too large is refused before the long run.
    results = _compared(options, snapshot, details=options.json or suffix == "csv")
    export, track = Export(results, snapshot, appendices=appendices), Track(snapshot, results, as_saved)
    if suffix:
        export.write(Path(options.export))
    if options.json:
        write_json(results, partial(track.values, always=options.command == "update"), snapshot.group)
        write_text(release_notes(track), sys.stderr)
    else:
        provenance = export.provenance
        write_text([provenance.name] if snapshot.group is not None else [])
        write_text([*([] if provenance.kind == "upload" else [f"- {provenance.label}"]), *in_full(results)])
        write_text(line for part in track_parts(track) for line in ("", *titled(part)))
    if isinstance(results, GroupComparison):
        report_left_out(results.failed)


def _requested(options: argparse.Namespace) -> tuple[Snapshot, bool]:
    """An analysis file that was saved with one group on show is of that group."""
    source, saved = open_source(options)
    if not (saved or options.target) and options.sectors is None:
        source, target = with_target(source)
        options.target = [target]
    group = saved.view.group if saved else None
    analysis = analysis_of(options, source.table(group), saved.analysis if saved else None)
    tables = source.tables if source.shows_all(group) else {group or "": source.table(group)}
    refuse_unused(tables, analysis, saved=saved.analysis if saved else None)
    if saved:
        return replace(saved, analysis=analysis), analysis == saved.analysis
    return Snapshot("your_data", source, analysis), False


def _compared(options: argparse.Namespace, snapshot: Snapshot, details: bool) -> Comparison | GroupComparison:
    source, group = snapshot.source, snapshot.view.group
    if options.scheduler is not None and not source.shows_all(group):
        raise InputError(msg("A cluster shares out groups, so --scheduler needs --group."))
    if options.sum is not None and source.group is None:
        raise InputError(msg("A sum adds up groups, so --sum needs --group."))
    if sys.stderr.isatty() and not is_compiled():
        print(msg("First start: the numerical routines are being compiled. This happens only once."), file=sys.stderr)
        warm_up()
    with threadpool_limits(1), progress_bar() as watch:
        return run_saved(snapshot, watch, jobs=options.jobs, scheduler=options.scheduler, details=details)


def check_export(path: Path, source: Path) -> None:
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(msg("The export would overwrite its own input, {path}.", path=str(path)))
    format_of(path)


def _settings_help() -> str:
    lines = ["models and their settings (any model with drivers also takes screen=on):"]
    for model in MODELS.values():
        lines += [f"  {model.id}: {model.name}", *(f"      {line}" for line in declared_settings(model))]
    return "\n".join(lines).replace("%", "%%")
