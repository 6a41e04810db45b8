"""Reads a workbook from standard input and writes its sheets to standard output, as a program of its own.

Sheets are measured before they come here, but a damaged file can still make calamine ask for more memory than
there is, and Rust then ends the whole process. Here that costs one refusal instead of the server.
"""

import io
import pickle
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_BYTES_A_CELL = 256


def main(cell_limit: int, wanted: list[str]) -> None:
    """Writes {name: (first row's number, rows)}, with None for a sheet that is too large or that isn't `wanted`."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (cell_limit * _BYTES_A_CELL,) * 2)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets: dict[str, object] = {}
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheets[about.name] = None
        if not wanted or about.name in wanted:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.height * sheet.width <= cell_limit:
                cell_limit -= sheet.height * sheet.width
                sheets[about.name] = (sheet.start[0] + 1 if sheet.start else 1, sheet.to_python())
    pickle.dump(sheets, sys.stdout.buffer)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
