"""Tables with time across the columns, as statistics portals give them, turned so that it runs down."""

from collections.abc import Sequence
from itertools import pairwise

from ..errors import InputError
from ..text import msg
from .cells import is_numberlike
from .grid import Grid, Line, filled_down, left_out_note, unique_names
from .limits import MAX_ROWS, too_many_columns
from .periods import Reading, month_of, quarter_of, readings
from .quoting import few
from .words import COUNTER, PLACE, TIME, UNIT_HEADING

_MOST_LABELS = 20


def find_time_row(head: Sequence[Line], periods_down: int) -> int | None:
    """The line whose only numbers are times, in order. It must have more of them than any column has."""
    best, most = None, 0
    for i, line in enumerate(head[:-1]):
        found = []
        for cell in filter(None, line.cells):
            if steps := readings(cell):
                found.append(steps)
            elif is_numberlike(cell) and len(found) < 3:
                found = []
                break
        if len(found) > max(1, most, min(periods_down, 5)) and _is_ordered(found):
            best, most = i, len(found)
        if best is not None and i > best + 3:
            break
    return best


def _is_ordered(times: Sequence[dict[Reading, int]]) -> bool:
    for reading in times[0]:
        steps = [time[reading] for time in times if reading in time]
        rises = [later - earlier for earlier, later in pairwise(steps) if later != earlier]
        ordered = max(sum(rise > 0 for rise in rises), sum(rise < 0 for rise in rises))
        if len(steps) > 0.8 * len(times) and rises and ordered > 0.8 * len(rises):
            return True
    return False


def turn(lines: Sequence[Line], at: int, group: str | None) -> Grid:
    """Each line below the times becomes a column; or, split by `group`, a column of its group's rows."""
    header, below = lines[at].cells, lines[at + 1 :]
    times = _times(header, below[0].cells)
    if any(header[j] != time for j, time in times.items()):
        below = below[1:]
    first = min(times)
    series: list[Line] = []
    others = list(lines[:at])
    for line in below:
        (series if any(is_numberlike(line.cells[j]) for j in times) else others).append(line)
    if not series:
        raise InputError(msg("The file has no data rows: no numbers were found under a header."))
    labels = _labels(header[:first], series)
    group = group if group in labels else _needed_group(labels)
    groups = labels.pop(group) if group is not None else [""] * len(series)
    names = _series_names(labels, groups)

    time_name = next((cell for cell in header[:first] if TIME.match(cell)), None)
    time_name = time_name or ("year" if {"year", "fiscal"} & set(readings(times[first])) else "time")
    if group is None:
        columns, rows = names, [(time, *(line.cells[j] for line in series)) for j, time in times.items()]
    else:
        columns, rows = _stacked(series, groups, names, times)
    unique, renamed = unique_names([time_name, *columns] if group is None else [group, time_name, *columns])
    notes = [*left_out_note(others), msg("Time ran across the columns, so the table was turned."), *renamed]
    if aside := [cell for j, cell in enumerate(header) if j > first and cell and j not in times]:
        notes.append(msg("Columns that aren't times were left out: {names}.", names=few(aside)))
    numbers = tuple(j + 1 for j in times) * (len(rows) // len(times))
    return Grid(unique, tuple(rows), numbers, tuple(notes), across=True)


def _times(header: Sequence[str], beneath: Sequence[str]) -> dict[int, str]:
    """Each column's time. A year may be merged over the quarters or months in the line beneath."""
    dated = [j for j, cell in enumerate(header) if cell and readings(cell)]
    parts = {j: cell for j, cell in enumerate(beneath) if j >= dated[0] and cell}
    spanning = len(parts) > len({header[j] for j in dated})
    for letter, number_of in (("Q", quarter_of), ("M", month_of)):
        if spanning and all(map(number_of, parts.values())):
            times, year = {}, None
            for j, part in parts.items():
                year = readings(header[j]).get("year", year)
                times[j] = f"{year}-{letter}{number_of(part)}"
            return times
    # A mistyped year keeps its column, to be refused and mended.
    slips = [j for j in range(dated[0], dated[-1]) if is_numberlike(header[j]) and "-" not in header[j]]
    return {j: header[j] for j in sorted({*dated, *slips})}


def _labels(headings: Sequence[str], series: Sequence[Line]) -> dict[str, list[str]]:
    """The columns before the times, with merged cells filled down. Eurostat packs several into one, with commas."""
    labels: dict[str, list[str]] = {}
    for j, heading in enumerate(unique_names(headings[:_MOST_LABELS])[0]):
        cells = [line.cells[j] for line in series]
        packed = heading.partition("\\")[0].split(",")
        if "\\" in heading and all(cell.count(",") == len(packed) - 1 for cell in cells):
            labels |= {name: [cell.split(",")[k] for cell in cells] for k, name in enumerate(packed)}
        elif any(cells) and not UNIT_HEADING.match(heading) and not (COUNTER.match(heading) and cells[0].isdigit()):
            labels[heading] = filled_down(cells)
    return labels


def _needed_group(labels: dict[str, list[str]]) -> str | None:
    """Many places with many indicators each are many tables."""
    varying = [name for name, cells in labels.items() if len(set(cells)) > 1]
    if any(len(set(cells)) == len(cells) for cells in labels.values()) or len(varying) < 2:
        return None
    return next(filter(PLACE.search, varying), None)


def _series_names(labels: dict[str, list[str]], groups: list[str]) -> list[str]:
    """The first label that tells a group's series apart, by preference not a place; or else all that vary."""
    by_preference = sorted(labels, key=lambda name: PLACE.search(name) is not None)
    for name in by_preference:
        if len(set(zip(groups, labels[name], strict=True))) == len(groups):
            return [" ".join(cell.split()) for cell in labels[name]]
    varying = [cells for cells in labels.values() if len(set(cells)) > 1] or list(labels.values())[:1]
    return [" ".join(parts) for parts in zip(*varying, strict=True)] or ["value"] * len(groups)


def _stacked(
    series: Sequence[Line], groups: list[str], names: list[str], times: dict[int, str]
) -> tuple[list[str], list[tuple[str, ...]]]:
    """The series' names, and a row for each group and time."""
    found: dict[tuple[str, str], Sequence[str]] = {}
    for line, group, name in zip(series, groups, names, strict=True):
        if found.setdefault((group, name), line.cells) is not line.cells:
            raise InputError(
                msg("Row {number} repeats the series {name}.", number=line.number, name=few((group, name)))
            )
    columns, places = list(dict.fromkeys(names)), dict.fromkeys(groups)
    # Groups that share no series would make a table far larger than the file.
    if len(places) * len(columns) > max(10 * len(series), MAX_ROWS):
        raise too_many_columns()
    blank = [""] * len(series[0].cells)
    rows = []
    for group in places:
        own = [found.get((group, name), blank) for name in columns]
        rows += [(group, time, *(cells[j] for cells in own)) for j, time in times.items()]
    return columns, rows
