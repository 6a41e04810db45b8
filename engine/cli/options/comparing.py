"""The options that describe the comparison."""

import argparse
import csv
from dataclasses import replace
from typing import get_args

import msgspec

from ...analysis import Analysis, Bounds, Split, Target
from ...analysis.schedules import read_schedule
from ...errors import InputError
from ...groups.total import with_sum_cap
from ...models.expectations import Effect
from ...tables import Table
from ...text import msg
from .forecasting import add_forecasting, outlook_of
from .output import add_output
from .planning import add_planning, with_quotas, with_sectors


def add_comparing(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("comparison").add_argument
    add("--target", action="append", metavar="Y", help="the column to predict; repeat it for several; default: a guess")
    add("--drivers", metavar="A,B", help="default: every usable column")
    add("--total", metavar="Y", help="the target that the others add up to")
    add("--holdout", type=int, metavar="N", help="default: the last min(4, rows / 4)")
    add("--split", choices=get_args(Split))
    add("--models", metavar="M,N", help="default: all but the rivals; the baselines always run")
    add("--set", action="append", default=[], metavar="MODEL.NAME=VALUE")
    add("--outside", action="append", metavar="COLUMN", help="score this column of predictions made elsewhere")
    add("--against", metavar="MODEL", help="add statistical tests of each model against this one, or: baseline")
    add("--seed", type=int)
    add("--tolerance", type=float, metavar="PERCENT", help="the relative error under which a prediction passes")
    add("--projected", action="store_true", default=None, help="test with projected drivers, not the true ones")
    add = command.add_argument_group("what you know").add_argument
    add(
        "--expect",
        action="append",
        default=[],
        metavar="DRIVER=EFFECT",
        help="raises, lowers, unknown or an elasticity",
    )
    add("--break", action="append", dest="breaks", metavar="TIME", help="the level changes from this period on")
    add("--bounds", metavar="LOW,HIGH", help="the target's possible values; leave a side empty for none")
    add_forecasting(command)
    add_planning(command)
    add = command.add_argument_group("many series, with --group").add_argument
    add("--sum", metavar="NAME", help="add the total of all groups, under this name")
    add("--sum-cap", metavar="CAP", help="that total's own cap; default: the sum of the groups' caps")
    add("--jobs", type=int, metavar="N", help="the most processes to use; default: one a core")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://host:8786")
    add_output(command)


def analysis_of(options: argparse.Namespace, table: Table, saved: Analysis | None = None) -> Analysis:
    """The options that were given, laid over a `saved` analysis."""
    analysis = saved or Analysis(())
    targets = tuple(map(Target, options.target)) if options.target else analysis.targets
    if options.drivers is not None:
        drivers = (options.drivers,) if options.drivers in table.names else _listed(options.drivers)
        targets = tuple(Target(target.name, drivers) for target in targets)
    analysis = with_sectors(options, table, replace(analysis, targets=targets, total=options.total or analysis.total))
    main = analysis.main_target
    settings = {model: dict(values) for model, values in analysis.settings.items()}
    for model, name, value in map(_setting, options.set):
        settings.setdefault(model, {})[name] = value
    changes = {
        name: getattr(options, name)
        for name in ("holdout", "split", "seed", "tolerance", "projected", "against", "sum")
    }
    changes |= {
        "models": None if options.models is None else _listed(options.models),
        "settings": settings,
        "expect": {**analysis.expect, **dict(map(_expected, options.expect))},
        "breaks": options.breaks and tuple(options.breaks),
        "outside": options.outside and tuple(options.outside),
        "bounds": options.bounds and {**analysis.bounds, main: _bounds(options.bounds)},
        "outlook": outlook_of(options, analysis.outlook, main),
    }
    analysis = replace(analysis, **{name: change for name, change in changes.items() if change is not None})
    return with_quotas(
        options, analysis if options.sum_cap is None else with_sum_cap(analysis, read_schedule(options.sum_cap))
    )


def _expected(text: str) -> tuple[str, Effect]:
    driver, _, effect = text.rpartition("=")
    try:
        return driver, msgspec.convert(effect if effect.isalpha() else float(effect), Effect)
    except ValueError:
        raise InputError(
            msg("Write an effect as DRIVER=raises, lowers, unknown or a number, not {text}.", text=text)
        ) from None


def _bounds(text: str) -> Bounds:
    try:
        low, high = (float(side) if side.strip() else None for side in text.split(","))
    except ValueError:
        raise InputError(msg("Write bounds as LOW,HIGH, not {text}.", text=text)) from None
    return low, high


def _listed(text: str) -> tuple[str, ...]:
    """Names between commas; one that holds a comma is quoted, as in CSV."""
    return tuple(name.strip() for row in csv.reader([text], skipinitialspace=True) for name in row if name.strip())


def _setting(text: str) -> tuple[str, str, str]:
    key, equals, value = text.partition("=")
    model, dot, name = key.partition(".")
    if not (equals and dot):
        raise InputError(msg("Write a setting as MODEL.NAME=VALUE, not {text}.", text=text))
    return model, name, value
