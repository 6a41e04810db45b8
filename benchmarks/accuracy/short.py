"""103 real tasks, 2 to 4 years ahead with the drivers known, for any of the models."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine import compare

from .scores import by_family, figure, markdown, scored, summary


def measure(frame: pd.DataFrame, holdout: int, models: Sequence[str] | None) -> Iterator[dict[str, Any]]:
    """One record a model. One that sits out scores 1, as the last value does."""
    target, *drivers = frame.columns[1:]
    result = compare(frame, target, drivers, holdout, models).to_dict()
    observed, yardstick = np.array(result["holdout"]["observed"]), result["models"]["last"]["holdout"]["mae"]
    for name, entry in result["models"].items():
        if entry["status"] == "ok":
            tested = entry["holdout"]
            yield {"name": name, **scored(observed, np.array(tested["predicted"]), tested["intervals"], yardstick)}
        else:
            yield {"name": name, "score": 1.0}


def run(folder: Path, models: Sequence[str] | None) -> pd.DataFrame:
    """A row for each task and each model or peer."""
    records = []
    for task, peers in pd.read_csv(folder / "peers.csv", index_col="task").to_dict("index").items():
        ours = measure(pd.read_csv(folder / f"{task}.csv"), int(peers["holdout"]), models)
        theirs = (
            {"name": f"peer: {name}", "score": error / peers["last"]}
            for name, error in peers.items()
            if name not in ("holdout", "last", "drift")
        )
        records += [{"family": str(task).split("/")[0], **record} for record in (*ours, *theirs)]
    return pd.DataFrame(records)


def tables(folder: Path, models: Sequence[str] | None) -> Iterator[str]:
    records = run(folder, models)
    families = by_family(records, "score").drop(columns="all").map(figure)
    yield markdown("103 tasks", summary(records).join(families))
