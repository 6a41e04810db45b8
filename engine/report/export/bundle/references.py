"""BibTeX for the methods. A model's `about.source` finds each entry whose title or DOI it quotes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ....text import language
from ....version import VERSION
from .latex import escaped

FEWCAST = f"""@misc{{fewcast,
  author = {{{{The Fewcast contributors}}}},
  title = {{Fewcast: forecasts from short records, with the methods compared honestly}},
  note = {{Software, version {VERSION}}}
}}"""


@cache
def entries() -> dict[str, str]:
    text = Path(__file__).with_name("references.bib").read_text(encoding="utf-8")
    return {re.split("[{,]", entry)[1]: entry for entry in (*text.strip().split("\n\n"), FEWCAST)}


def keys_of(source: str) -> list[str]:
    marks = {key: re.findall(r"(?m)^  (?:title|origtitle|doi) = (.*?),?$", entry) for key, entry in entries().items()}
    return [key for key, found in marks.items() if any(_letters(mark) in _letters(source) for mark in found)]


@dataclass
class Bibliography:
    """The entries that have been cited so far."""

    cited: dict[str, str] = field(default_factory=dict)

    def cite(self, keys: Iterable[str]) -> str:
        chosen = {key: _in_language(entries()[key]) for key in keys}
        self.cited |= chosen
        return f"~\\cite{{{','.join(chosen)}}}"

    def cite_source(self, source: str) -> str:
        """The source of a user's own model is cited as it was written."""
        if keys := keys_of(source):
            return self.cite(keys)
        if not source:
            return ""
        key = f"source{len(self.cited)}"
        self.cited[key] = f"@misc{{{key},\n  key = {{{key}}},\n  note = {{{escaped(source)}}}\n}}"
        return f"~\\cite{{{key}}}"

    @property
    def printed(self) -> list[str]:
        """The lines that a style sets."""
        return [line for line in self.text.splitlines() if not line.startswith("  origtitle")]

    @property
    def text(self) -> str:
        return "\n\n".join(self.cited.values()) + "\n"


def _in_language(entry: str) -> str:
    """A Chinese paper has its own title in Chinese, and otherwise one that pdfLaTeX can set."""
    return re.sub(r"  title = .*\n  note = .*\n  origtitle", "  title", entry) if language.get() == "zh" else entry


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
