"""The answer for a user who doesn't want to choose."""

from dataclasses import replace

from ..text import msg
from .structural import STRUCTURAL

RECOMMENDED = replace(STRUCTURAL, id="recommended", name=msg("Recommended"))
