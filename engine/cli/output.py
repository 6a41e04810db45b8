"""Text for the terminal."""

import sys
from collections.abc import Iterable, Mapping
from typing import TextIO

from ..report.layout.terminal import Part, lines
from ..text import Message, msg


def write_text(parts: Iterable[Part], file: TextIO | None = None) -> None:
    for line in list(lines(parts)):
        print(line, file=file)


def report_left_out(failed: Mapping[str, Message]) -> None:
    reasons = (msg("{name} was left out. {reason}", name=group, reason=reason) for group, reason in failed.items())
    write_text(reasons, sys.stderr)
