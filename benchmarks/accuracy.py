"""Scores every model and every peer on the forecasting benchmark: `python -m benchmarks.accuracy`."""

import argparse
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine import compare
from engine.arrays import Floats
from engine.forecasting.ranges import COVERAGES
from engine.models import MODELS

DEFAULT_FOLDER = "../shared/data/benchmark"
SITTING_OUT = (
    "A model that sits out on a task scores there as the last value does: 1. "
    "Coverage and interval scores count only the tasks where a model gives that interval."
)


def interval_score(observed: Floats, bounds: Floats, coverage: int) -> float:
    """The mean width, plus 2/α times each miss (Gneiting and Raftery 2007). Lower is better."""
    low, high = bounds.T
    missed = np.maximum(low - observed, 0) + np.maximum(observed - high, 0)
    return float(np.mean(high - low + 200 / (100 - coverage) * missed))


def measure(frame: pd.DataFrame, holdout: int, models: Sequence[str] | None) -> Iterator[dict[str, Any]]:
    """One record a model, for a task whose columns are time, target and drivers. Errors are over the last value's."""
    target, *drivers = frame.columns[1:]
    result = compare(frame, target, drivers, holdout, models).to_dict()
    observed = np.array(result["holdout"]["observed"])
    yardstick = result["models"]["last"]["holdout"]["mae"]
    for name, entry in result["models"].items():
        record = {"name": name, "ran": entry["status"] == "ok", "ratio": 1.0}
        if record["ran"]:
            record["ratio"] = entry["holdout"]["mae"] / yardstick
            for coverage, pairs in entry["holdout"]["intervals"].items():
                bounds = np.array(pairs)
                record[f"covered {coverage}"] = np.mean((bounds[:, 0] <= observed) & (observed <= bounds[:, 1]))
                record[f"interval {coverage}"] = interval_score(observed, bounds, int(coverage)) / yardstick
        yield record


def tasks(folder: Path) -> Iterator[tuple[str, pd.DataFrame, dict[Hashable, Any]]]:
    """Each task's family, its table, and its hold-out length with the peers' errors."""
    for task, peers in pd.read_csv(folder / "peers.csv", index_col="task").to_dict("index").items():
        yield str(task).split("/")[0], pd.read_csv(folder / f"{task}.csv"), peers


def run(folder: Path, models: Sequence[str] | None = None) -> pd.DataFrame:
    """A row for each task and each model or peer."""
    records = []
    for family, frame, peers in tasks(folder):
        ours = measure(frame, int(peers["holdout"]), models)
        theirs = (
            {"name": f"peer: {name}", "ran": True, "ratio": error / peers["last"]}
            for name, error in peers.items()
            if name not in ("holdout", "last", "drift")
        )
        records += [{"family": family, **record} for record in (*ours, *theirs)]
    return pd.DataFrame(records)


def by_family(records: pd.DataFrame, column: str) -> pd.DataFrame:
    """Geometric means within each family, and their geometric mean in the first column, `all`."""
    logs = records.assign(log=np.log(records[column])).pivot_table("log", "name", "family")
    logs.insert(0, "all", logs.mean(axis=1))
    return logs.map(np.exp)


def accuracy_table(records: pd.DataFrame) -> pd.DataFrame:
    scores = by_family(records, "ratio").sort_values("all", kind="stable")
    table = scores.map(_figure).assign(all=scores["all"].map(lambda score: _figure(score, 3)))
    return table.assign(**{"sat out": (~records["ran"]).groupby(records["name"]).sum()})


def interval_table(records: pd.DataFrame, group: str = "name") -> pd.DataFrame:
    """Coverage is the mean over tasks. The interval score is averaged as the accuracy score is."""
    columns = {}
    for coverage in COVERAGES:
        covered = records.groupby(group)[f"covered {coverage}"]
        scores = by_family(records.assign(name=records[group]), f"interval {coverage}")["all"]
        columns[f"tasks with {coverage}%"] = covered.count()
        columns[f"{coverage}% covers"] = covered.mean().dropna().map("{:.1%}".format)
        columns[f"{coverage}% score"] = scores.map(_figure)
    return pd.DataFrame(columns)


def markdown(table: pd.DataFrame, corner: str) -> str:
    rows = [[corner, *table.columns], ["---", *["--:"] * table.shape[1]], *table.fillna("–").itertuples()]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=_folder, default=DEFAULT_FOLDER, help="the benchmark's folder (%(default)s)")
    return parser


def _figure(score: float, decimals: int = 2) -> str:
    return f"{score:.{decimals}f}" if score < 1000 else f"{score:.0e}"


def _folder(name: str) -> Path:
    if not Path(name, "peers.csv").is_file():
        raise argparse.ArgumentTypeError(f"{name} has no peers.csv. The benchmark is not part of this repository.")
    return Path(name)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--models", nargs="+", choices=MODELS, metavar="MODEL", help="only these, and the baselines")
    options = parser.parse_args(arguments)
    records = run(options.data, options.models)
    scores = accuracy_table(records)
    intervals = interval_table(records).loc[scores.index[~scores.index.str.startswith("peer")]]
    print("MAE over the last value's MAE", markdown(scores, "model"), sep="\n\n", end="\n\n")
    print("Intervals", markdown(intervals, "model"), sep="\n\n", end="\n\n")
    if len(own := records[records["name"] == "recommended"]):
        print("Intervals of recommended", markdown(interval_table(own, "family"), "family"), sep="\n\n", end="\n\n")
    print(SITTING_OUT)


if __name__ == "__main__":
    main()
