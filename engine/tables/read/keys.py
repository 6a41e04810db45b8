"""Keys: the columns of labels that tell one series in a file from another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ...text import Message, msg
from ..quoting import few
from .cells import is_numberlike
from .words import CODE, IDENTIFIER, PLACE, REMARK, UNIT_HEADING

Labels = Mapping[str, Sequence[str]]

_RANK = re.compile(r"(?<=..)(?:省|市|县|自治区|province)$")


def by_preference(labels: Labels) -> list[str]:
    """The best to name a series come first: words before codes, and what is measured before where."""

    def rank(name: str) -> tuple[bool, ...]:
        marks = (CODE.search(name) or IDENTIFIER.search(name), UNIT_HEADING.match(name), PLACE.search(name))
        first = labels[name][0]
        return bool(REMARK.search(name)), is_numberlike(first), *map(bool, marks), first.isupper()

    return sorted(labels, key=rank)


def find_keys(labels: Labels, within: Sequence[object], slack: int = 0) -> list[str]:
    """The fewest labels that tell apart the rows which are alike `within`, as well as all the labels do.

    A label that tells apart no more than `slack` rows only marks a few duplicates.
    """
    keys = [name for name in by_preference(labels) if len(set(labels[name])) > 1]
    most = count_distinct(within, *(labels[name] for name in keys))
    for name in keys[::-1]:
        if (count := count_distinct(within, *(labels[key] for key in keys if key != name))) >= most - slack:
            keys.remove(name)
            most = count
    return [name for name in labels if name in keys]


def count_distinct(*columns: Iterable[object]) -> int:
    return len(set(zip(*columns, strict=True)))


def determines(keys: Sequence[object], cells: Sequence[object]) -> bool:
    """Whether rows with the same key always have the same cell."""
    seen: dict[object, object] = {}
    return all(seen.setdefault(key, cell) == cell for key, cell in zip(keys, cells, strict=True))


def series_names(labels: Labels, keys: Sequence[str]) -> list[str]:
    """Each row's series. A bare number says nothing without its heading."""
    parts = ([f"{key} {cell}" if cell.isdigit() else cell for cell in labels[key]] for key in keys)
    return [" ".join(" ".join(words).split()) for words in zip(*parts, strict=True)]


def spelling_note(names: Iterable[str]) -> list[Message]:
    """Hubei beside hubei, or 湖北 beside 湖北省. Only the user knows whether they are one."""
    spellings = defaultdict(list)
    for name in dict.fromkeys(names):
        letters = re.sub(r"[\s_'’]|(?<!\d)[-.](?!\d)", "", unicodedata.normalize("NFKC", name).casefold())
        spellings[_RANK.sub("", letters)].append(name)
    if not (alike := [" / ".join(names) for names in spellings.values() if len(names) > 1]):
        return []
    return [msg("These were kept apart, but may be one name spelled in two ways: {names}.", names=few(alike))]
