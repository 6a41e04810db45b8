"""The command line's commands and their help."""

import argparse
from typing import NoReturn

from ..models import MODELS
from ..report.sheets.methodology import declared_settings
from ..version import VERSION
from .options.comparing import add_comparing
from .options.reading import add_reading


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
    add_reading(commands.add_parser("read", help="print the table as understood, as CSV"))
    comparing = commands.add_parser(
        "compare",
        help="compare the models on a table, or rerun an analysis file",
        epilog=_settings_help(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_comparing(comparing)
    add_reading(comparing)
    commands.add_parser("compile", help="compile the numerical routines now, and not at their first use")
    top.set_defaults(language="en")
    return top


def _settings_help() -> str:
    lines = ["models and their settings (any model with drivers also takes screen=on):"]
    for model in MODELS.values():
        lines += [f"  {model.id}: {model.name}", *(f"      {line}" for line in declared_settings(model))]
    return "\n".join(lines).replace("%", "%%")
