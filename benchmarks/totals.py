"""How often the range of a total over places holds, on the planning panels.

Run `python -m benchmarks.totals`. Each panel's places are added up whole, and in random sets, with drivers projected.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from engine import compare_groups
from engine.forecasting.ranges import COVERAGES, interval
from engine.groups.dependence import summed_quantiles
from engine.groups.total import Total

SET_SIZE, SETS = 8, 20
Record = dict[str, object]


def records(path: Path) -> Iterator[Record]:
    frame, ahead = pd.read_csv(path), int(path.stem.rpartition("-")[2])
    target, last = frame.columns[2], int(frame["year"].max())
    places = {name: rows.drop(columns="group") for name, rows in frame.groupby("group") if rows["year"].max() == last}
    past = {str(name): rows[rows["year"] <= last - ahead] for name, rows in places.items()}
    result = compare_groups(
        past, target, models=["recommended"], forecast_model="recommended", until=last, sum="All", details=False
    )
    addends = {name: each.addend for name, each in result.summaries.items() if each.addend}
    rng = np.random.default_rng(0)
    for names in (list(addends), *(rng.choice(list(addends), SET_SIZE, replace=False).tolist() for _ in range(SETS))):
        chosen = {name: addends[name] for name in names}
        total = Total.of(chosen, replace(result.analysis, sum=None), result.declared)
        observed = np.sum([places[name][target].to_numpy()[-ahead:] for name in names], axis=0)
        quantiles = np.array([addend.paths[0][target][1] for addend in chosen.values()])
        for method, correlation in (("Independent", 0.0), ("Moving together", total.correlations[target])):
            record: Record = {"Places": "All" if len(names) > SET_SIZE else f"Sets of {SET_SIZE}", "Errors": method}
            for coverage in COVERAGES:
                low, high = np.asarray(interval(summed_quantiles(quantiles, correlation), coverage)).T
                record[f"{coverage}% range covers"] = 100 * np.mean((low <= observed) & (observed <= high))
            yield record | {"Mean correlation": correlation}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared/data/planning")
    panels = sorted(path for path in parser.parse_args().data.glob("*.csv") if path.stem != "peers")
    found = pd.DataFrame([record for path in panels for record in records(path)])
    print(found.groupby(["Places", "Errors"]).mean().round(2).to_string())


if __name__ == "__main__":
    main()
