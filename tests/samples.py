"""Training rows for tests of single models."""

from pathlib import Path

import numpy as np
import pandas as pd

from engine.models.base import Sample

DATASETS = Path(__file__).parents[1] / "datasets"


def sample_of(y, x=None, **options):
    y = np.asarray(y, float)
    x = np.empty((len(y), 0)) if x is None else np.ascontiguousarray(x, float).reshape(len(y), -1)
    options.setdefault("ticks", np.arange(2000, 2000 + len(y)))
    options.setdefault("names", tuple(f"x{j + 1}" for j in range(x.shape[1])))
    return Sample(x=x, y=y, **options)


def sample_from(path, target, drivers=None):
    frame = pd.read_csv(path, index_col=0)
    drivers = drivers or [name for name in frame if name != target]
    return sample_of(frame[target], frame[drivers], ticks=frame.index.to_numpy(), names=tuple(drivers))
