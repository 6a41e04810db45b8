"""statsforecast's side of `many_series`, which runs it with another Python, since it holds pandas back.

Reads yearly series (series, rows) as JSON, and prints the processor's seconds and the hold-out's mean absolute error.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
from statsforecast import StatsForecast  # type: ignore[import-not-found]
from statsforecast.models import AutoETS, HistoricAverage, Naive, RandomWalkWithDrift  # type: ignore[import-not-found]

HOLDOUT, TESTS, HORIZON = 4, 9, 10


def timed(series: list[list[float]]) -> tuple[float, float]:
    group, year = np.indices(np.shape(series))
    frame = pd.DataFrame({"unique_id": group.ravel(), "ds": 2000 + year.ravel(), "y": np.ravel(series)})
    start = time.process_time()
    peer = StatsForecast([AutoETS(), Naive(), HistoricAverage(), RandomWalkWithDrift()], freq=1, n_jobs=1)
    tested = peer.cross_validation(df=frame, h=HOLDOUT, n_windows=TESTS)
    peer.forecast(df=frame, h=HORIZON, level=[80, 95])
    seconds = time.process_time() - start
    held = tested[tested.cutoff == tested.cutoff.max()]
    return seconds, float((held.AutoETS - held.y).abs().mean())


if __name__ == "__main__":
    given = json.load(sys.stdin)
    timed(given[:3])
    print(*timed(given))
