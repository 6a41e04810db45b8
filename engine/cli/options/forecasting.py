"""The options that describe the forecast."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from ...analysis.outlook import Outlook, Rule, RuleKind, Scenario
from ...errors import InputError
from ...text import msg


def add_forecasting(command: argparse.ArgumentParser) -> None:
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


def outlook_of(options: argparse.Namespace, saved: Outlook, target: str) -> Outlook:
    """The options that were given, laid over a `saved` outlook. A cap is for `target`."""
    return replace(
        saved,
        until=options.until or saved.until,
        model=options.forecast_model or saved.model,
        scenarios=tuple(map(_scenario, options.scenario)) or saved.scenarios,
        caps=saved.caps if options.cap is None else {target: options.cap},
    )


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
