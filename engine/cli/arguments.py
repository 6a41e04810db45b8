"""The command line's options, and the analysis that they describe."""

import argparse
import csv
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, NoReturn, get_args

from ..analysis import Analysis, Split, Target
from ..analysis.outlook import Rule, RuleKind, Scenario
from ..errors import InputError
from ..models import MODELS
from ..report.sheets.methodology import declared_settings
from ..tables import ReadOptions, Table
from ..text import LANGUAGES, msg
from ..version import VERSION


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def parser() -> Parser:
    top = Parser(
        prog="fewcast",
        description="Forecasts from short records. With no command, opens the dashboard and passes "
        "Streamlit's own flags on, such as --server.port=8600.",
    )
    top.add_argument("--version", action="version", version=VERSION)
    commands = top.add_subparsers(dest="command", required=True)
    _reading(commands.add_parser("read", help="print the table as understood, as CSV"))
    comparing = commands.add_parser(
        "compare",
        help="compare the models on a table, or rerun an analysis file",
        epilog=_settings_help(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    _comparing(comparing)
    _reading(comparing)
    commands.add_parser("compile", help="compile the numerical routines now, and not at their first use")
    top.set_defaults(language="en")
    return top


def _reading(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", metavar="FILE")
    command.add_argument("--language", choices=LANGUAGES, default="en")
    add = command.add_argument_group("reading, where a file is ambiguous").add_argument
    add("--encoding", metavar="NAME")
    add("--sheet", metavar="NAME")
    add("--decimal", choices=(".", ","), metavar="MARK", help="a point or a comma")
    add("--day-first", action="store_true", default=None)
    add("--month-first", action="store_false", dest="day_first")
    add("--time", metavar="COLUMN", help='the time column, or "" for none')
    add("--group", metavar="COLUMN", help="one series for each value of this column")


def _comparing(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("comparison").add_argument
    add("--target", action="append", metavar="Y", help="the column to predict; repeat it for several")
    add("--drivers", metavar="A,B", help="default: every usable column")
    add("--total", metavar="Y", help="the target that the others add up to")
    add("--holdout", type=int, metavar="N", help="default: the last min(4, rows / 4)")
    add("--split", choices=get_args(Split))
    add("--models", metavar="M,N", help="default: all; the baselines always run")
    add("--set", action="append", default=[], metavar="MODEL.NAME=VALUE")
    add("--seed", type=int)
    add("--tolerance", type=float, metavar="PERCENT", help="the relative error under which a prediction passes")
    add("--projected", action="store_true", default=None, help="test with projected drivers, not the true ones")
    add = command.add_argument_group("forecast").add_argument
    add("--until", metavar="TIME", help="forecast to this year or period")
    add("--forecast-model", metavar="M", help="default: recommended")
    add(
        "--scenario",
        action="append",
        nargs="+",
        default=[],
        metavar=("NAME", "DRIVER=RULE"),
        help="RULE is trend, hold, wet, normal, dry, or a growth rate such as 3%%",
    )
    add("--cap", type=float, metavar="VALUE", help="give the chance of passing this value")
    add = command.add_argument_group("many series, with --group").add_argument
    add("--jobs", type=int, metavar="N", help="the most processes to use; default: one a core")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://host:8786")
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true")
    add("--export", metavar="OUT", help="write OUT.xlsx, OUT.html or OUT.fewcast")


def _settings_help() -> str:
    lines = ["models and their settings (any model with drivers also takes screen=on):"]
    for model in MODELS.values():
        lines += [f"  {model.id}: {model.name}", *(f"      {line}" for line in declared_settings(model))]
    return "\n".join(lines).replace("%", "%%")


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(options, field.name) for field in fields(ReadOptions)})


def analysis_of(options: argparse.Namespace, table: Table, saved: Analysis | None = None) -> Analysis:
    """The options that were given, laid over a `saved` analysis."""
    if not (options.target or saved):
        raise InputError(msg("Name the column to predict with --target. The table has: {names}.", names=table.names))
    analysis = saved or Analysis(())
    targets = tuple(map(Target, options.target)) if options.target else analysis.targets
    if options.drivers is not None:
        drivers = (options.drivers,) if options.drivers in table.names else _listed(options.drivers)
        targets = tuple(Target(target.name, drivers) for target in targets)
    plain = {name: getattr(options, name) for name in ("total", "holdout", "split", "seed", "tolerance", "projected")}
    outlook = _laid_over(
        analysis.outlook,
        until=options.until,
        model=options.forecast_model,
        scenarios=tuple(map(_scenario, options.scenario)) or None,
        caps=None if options.cap is None else {options.total or analysis.total or targets[0].name: options.cap},
    )
    settings = {model: dict(values) for model, values in analysis.settings.items()}
    for model, name, value in map(_setting, options.set):
        settings.setdefault(model, {})[name] = value
    models = None if options.models is None else _listed(options.models)
    result: Analysis = _laid_over(analysis, targets=targets, models=models, settings=settings, outlook=outlook, **plain)
    return result


def _laid_over(value: Any, **changes: object) -> Any:
    return replace(value, **{name: change for name, change in changes.items() if change is not None})


def _listed(text: str) -> tuple[str, ...]:
    """Names between commas; one that holds a comma is quoted, as in CSV."""
    return tuple(name.strip() for row in csv.reader([text], skipinitialspace=True) for name in row if name.strip())


def _setting(text: str) -> tuple[str, str, str]:
    key, equals, value = text.partition("=")
    model, dot, name = key.partition(".")
    if not (equals and dot):
        raise InputError(msg("Write a setting as MODEL.NAME=VALUE, not {text}.", text=text))
    return model, name, value


def _scenario(words: Sequence[str]) -> Scenario:
    rules = {}
    for word in words[1:]:
        driver, _, rule = word.rpartition("=")
        kinds: dict[str, RuleKind] = {kind: kind for kind in get_args(RuleKind) if kind != "growth"}
        try:
            rules[driver] = Rule(kinds[rule]) if rule in kinds else Rule("growth", float(rule.removesuffix("%")))
        except ValueError:
            raise InputError(
                msg("A rule is one of {kinds} or a growth rate such as 3%, not {text}.", kinds=tuple(kinds), text=word)
            ) from None
    return Scenario(words[0], rules)
