"""The data, and a short program that runs the same analysis on them."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from ....analysis import Analysis, well_typed
from ....sheet import Sheet
from ....tables.source import Source
from ....version import VERSION
from ...sheets.comparison import data
from ...sheets.data import long_table, time_heading
from ..delimited import is_formula

LINE = 100
SCRIPT = '''"""Repeats the analysis on data.csv. With Fewcast {version} installed: python reproduce.py"""

{imports}

DATA = Path(__file__).with_name("data.csv")
ANALYSIS = {analysis}

if __name__ == "__main__":
{steps}
    print(result.to_frame("scores").filter(regex="group|target|model|_mae|_mape").to_string(index=False))
    print(result.to_frame({table!r}).to_string(index=False))
'''
UNGUARDED = 'replace(table, names=tuple(name.removeprefix("\'") for name in table.names))'


def data_sheet(source: Source, group: str | None) -> Sheet:
    """As it was read, before any lags or logarithms."""
    time = source.table(group).time
    sheet = long_table(source.tables, source.group or "") if source.shows_all(group) else data(source.table(group))
    # Rows' numbers would be read back as one more driver.
    kept = [heading for heading in sheet.header if time.name or heading != time_heading(time)]
    return Sheet.of(sheet.title, *((heading, sheet[heading]) for heading in kept))


def script(source: Source, group: str | None, analysis: Analysis) -> str:
    """Users' text appears only as string literals."""
    names: set[str] = set()
    written = _source(well_typed(analysis), names)
    tables = source.tables if source.shows_all(group) else {"": source.table(group)}
    guarded = any(is_formula(name) for key, table in tables.items() for name in (key, *table.names))
    why = ["# In data.csv, an apostrophe keeps a spreadsheet from taking a name for a formula."] * guarded
    if source.shows_all(group):
        names |= {"compare_groups", "read_groups"}
        column = f"'{source.group}" if is_formula(source.group or "") else source.group
        plain = f"""groups = {{key.removeprefix("'"): {UNGUARDED} for key, table in groups.tables.items()}}"""
        steps = [f"groups = read_groups(DATA, {column!r})", *why, *[plain] * guarded]
        steps.append("result = compare_groups(groups, ANALYSIS)")
    else:
        names |= {"analyse", "read_table"}
        steps = ["table = read_table(DATA)", *why, *[f"table = {UNGUARDED}"] * guarded]
        steps.append("result = analyse(table, ANALYSIS)")
    imports = [*["from dataclasses import replace"] * guarded, "from pathlib import Path", ""]
    imports.append(f"from fewcast.engine import {', '.join(sorted(names))}")
    indented = "\n".join(f"    {step}" for step in steps)
    return SCRIPT.format(
        version=VERSION,
        imports="\n".join(imports),
        analysis=written,
        steps=indented,
        table="plan" if analysis.planning else "forecast",
    )


def _source(value: Any, names: set[str], indent: str = "") -> str:
    """An expression for `value` that leaves out defaults. `names` gathers the classes that it needs."""
    inner = f"{indent}    "
    if is_dataclass(value):
        names.add(type(value).__name__)
        usual = {
            each.name: each.default if each.default_factory is MISSING else each.default_factory()
            for each in fields(value)
        }
        changed = [name for name, default in usual.items() if getattr(value, name) != default]
        ends, items = (
            f"{type(value).__name__}( )",
            [f"{name}={_source(getattr(value, name), names, inner)}" for name in changed],
        )
    elif isinstance(value, Mapping):
        ends, items = "{ }", [f"{key!r}: {_source(each, names, inner)}" for key, each in value.items()]
    elif isinstance(value, tuple):
        ends, items = "( )", [_source(each, names, inner) for each in value]
    else:
        return repr(value)
    opening, closing = ends.split()
    line = opening + ", ".join(items) + ("," if isinstance(value, tuple) and len(items) == 1 else "") + closing
    if len(indent + line) <= LINE and "\n" not in line:
        return line
    return opening + "".join(f"\n{inner}{item}," for item in items) + f"\n{indent}{closing}"
