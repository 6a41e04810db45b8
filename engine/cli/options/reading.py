"""The options that settle how a file is read."""

import argparse
from dataclasses import fields

from ...tables import ReadOptions
from ...text import LANGUAGES


def add_reading(command: argparse.ArgumentParser) -> None:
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


def read_options(options: argparse.Namespace) -> ReadOptions:
    return ReadOptions(**{field.name: getattr(options, field.name) for field in fields(ReadOptions)})


def flag_for(option: str) -> str:
    """The flag that sets one of `ReadOptions`."""
    return "--day-first / --month-first" if option == "day_first" else f"--{option}"
