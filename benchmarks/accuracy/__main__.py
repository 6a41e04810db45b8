"""Scores Recommended and its peers on three benchmarks: `python -m benchmarks.accuracy`."""

import argparse
from pathlib import Path

from engine.models import MODELS

from .competition import tables as competition_tables
from .planning import tables as planning_tables
from .scores import MODEL
from .short import tables as short_tables

PARTS = ("planning", "m3", "short")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="m3 needs no data folder")
    parser.add_argument("--data", type=Path, default="../shared/data", help="holds planning/ and benchmark/")
    parser.add_argument(
        "--models", nargs="+", choices=MODELS, default=[MODEL], metavar="ID", help="for the short tasks"
    )
    options = parser.parse_args()
    folders = {"planning": options.data / "planning", "short": options.data / "benchmark"}
    for part, folder in folders.items():
        if part in options.only and not (folder / "peers.csv").is_file():
            parser.error(f"{folder} has no peers.csv. Its data are not part of this repository; try --only m3.")
    parts = {
        "planning": planning_tables(folders["planning"]),
        "m3": competition_tables(),
        "short": short_tables(folders["short"], options.models),
    }
    for part in options.only:
        for table in parts[part]:
            print(table, flush=True)


if __name__ == "__main__":
    main()
