"""The command line's commands and their help."""

import argparse
from importlib import import_module
from typing import NoReturn

from ..version import VERSION

COMMANDS = {
    "read": "print the table as understood, as CSV",
    "compare": "compare the models on a table, or rerun an analysis file",
    "update": "run an analysis file on a longer table, and check its forecasts",
    "compile": "compile the numerical routines now, and not at their first use",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def parser(asked: str) -> Parser:
    """Only the command `asked` for is loaded, and gets its options."""
    top = Parser(
        prog="fewcast",
        description="Forecasts from short records. With no command, opens the dashboard and passes "
        "Streamlit's own flags on, such as --server.port=8600.",
    )
    top.add_argument("--version", action="version", version=VERSION)
    commands = top.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose)
        if name == asked:
            module = import_module(f".commands.{name}", __package__)
            module.declare(command)
            command.set_defaults(run=module.run)
    top.set_defaults(language="en")
    return top
