"""What the benchmarks share: how a forecast is scored, and how scores are averaged and printed."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from engine import compare
from engine.arrays import Floats

MODEL = "recommended"


def forecast(frame: pd.DataFrame, until: int) -> dict[str, Any]:
    """Recommended's forecast for a table whose columns are the year, the target and its drivers."""
    target, *drivers = frame.columns[1:]
    result = compare(frame, target, drivers, models=[MODEL], forecast_model=MODEL, until=until)
    return dict(result.to_dict()["forecast"]["scenarios"][0])


def scored(observed: Floats, predicted: Floats, intervals: Mapping[str, Any], yardstick: float) -> dict[str, float]:
    """The error and the interval scores over `yardstick`, and the share of rows that each interval covers."""
    scores = {"score": float(np.abs(observed - predicted).mean()) / yardstick}
    for coverage, pairs in intervals.items():
        bounds = np.array(pairs)
        scores[f"{coverage}% covers"] = float(np.mean((bounds[:, 0] <= observed) & (observed <= bounds[:, 1])))
        scores[f"{coverage}% score"] = interval_score(observed, bounds, int(coverage)) / yardstick
    return scores


def interval_score(observed: Floats, bounds: Floats, coverage: int) -> float:
    """The mean width, plus 2/α times each miss (Gneiting and Raftery 2007). Lower is better."""
    low, high = bounds.T
    missed = np.maximum(low - observed, 0) + np.maximum(observed - high, 0)
    return float(np.mean(high - low + 200 / (100 - coverage) * missed))


def by_family(records: pd.DataFrame, column: str) -> pd.DataFrame:
    """Geometric means by name within each family, and their geometric mean in the first column, `all`."""
    logs = records.assign(log=np.log(records[column])).pivot_table("log", "name", "family")
    logs.insert(0, "all", logs.mean(axis=1))
    return logs.map(np.exp)


def summary(records: pd.DataFrame) -> pd.DataFrame:
    """By name, best first. Every family counts once, in the coverage too."""
    scores = by_family(records, "score")["all"].sort_values(kind="stable")
    covers = records.pivot_table(["80% covers", "95% covers"], ["name", "family"]).groupby("name").mean()
    columns = {
        "score": scores.map(lambda score: figure(score, 3)),
        "80% score": by_family(records, "80% score")["all"].map(figure),
        **{name: covers[name].dropna().map("{:.0%}".format) for name in covers},
    }
    return pd.DataFrame(columns).loc[scores.index]


def figure(score: float, decimals: int = 2) -> str:
    return f"{score:.{decimals}f}" if score < 1000 else f"{score:.0e}"


def markdown(title: str, table: pd.DataFrame) -> str:
    rows = [[title, *table.columns], ["---", *["--:"] * table.shape[1]], *table.fillna("–").itertuples()]
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows)
