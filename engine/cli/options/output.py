"""The options that say what to write."""

import argparse

from ...report.export import APPENDICES, FORMATS


def add_output(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("output").add_argument
    add("--json", action="store_true")
    add("--export", metavar="OUT", help=f"write a file that ends in {', '.join(FORMATS)}")
    add("--appendices", metavar="A,B", help=f"for the export: all, none, or any of {', '.join(APPENDICES)}")
