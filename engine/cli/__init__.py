"""The command line: `fewcast`, or `python -m engine` in a checkout."""

import io
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError
from ..text import msg, speaking
from .arguments import parser

APP = Path(__file__).parents[2] / "app.py"


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        # Through Streamlit's own command line, which is what reads the shipped configuration.
        sys.argv = ["streamlit", "run", str(APP), *arguments]
        runpy.run_module("streamlit", run_name="__main__")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    options = parser(arguments[0]).parse_args(arguments)
    with speaking(options.language):
        try:
            options.run(options)
            sys.stdout.flush()
        except InputError as error:
            print(error, file=sys.stderr)
            return 2
        except OSError as error:
            # A closed pipe only means that its reader, such as `head`, has had enough.
            if not isinstance(error, BrokenPipeError):
                print(msg("The output can't be written: {reason}", reason=error.strerror), file=sys.stderr)
            # Python would try the output again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        except KeyboardInterrupt:
            return 130
    return 0
