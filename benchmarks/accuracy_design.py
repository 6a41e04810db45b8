"""How much of the score comes from choosing the design on the benchmark: `python -m benchmarks.accuracy_design`.

Each family is scored with the variant of the recommended model that does best on the other five.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from engine.models import MODELS
from engine.models.fitting import forget_fits, train
from engine.models.sample import Sample

from .accuracy import by_family, markdown, parser_for, tasks

CHOICES = {
    "component.TEMPERING": (0.6, 0.8, 1.0),
    "blend.TRANSFORM_TEMPERING": (0.1, 0.4, 1.0),
    "surprises.SURPRISING": (1.5, 2.0, 3.0, np.inf),
    "effects.FEW": (0, 3, np.inf),
    "recommended.MORE_POWERS": ((), (0.5,)),
}


def splits(folder: Path) -> Iterator[tuple[str, Sample, Sample]]:
    """Each task's family, training rows and held-out rows. The public interface would add a backtest to each fit."""
    for family, frame, peers in tasks(folder):
        values, holdout = frame.to_numpy(dtype=float), int(peers["holdout"])
        whole = Sample(x=values[:, 2:], ticks=values[:, 0].astype(int), y=values[:, 1], names=tuple(frame.columns[2:]))
        yield family, whole.take(slice(-holdout)), whole.take(slice(-holdout, None))


def ratio(past: Sample, future: Sample) -> float:
    predicted = train(MODELS["recommended"], past).predict(future)
    return float(np.abs(future.y - predicted).mean() / np.abs(future.y - past.y[-1]).mean())


def main(arguments: Sequence[str] | None = None) -> None:
    cases, records = list(splits(parser_for(__doc__).parse_args(arguments).data)), []
    for variant in product(*CHOICES.values()):
        forget_fits()
        with ExitStack() as patches:
            for name, value in zip(CHOICES, variant, strict=True):
                patches.enter_context(patch(f"engine.models.structural.{name}", value))
            records += [(str(variant), family, ratio(past, future)) for family, past, future in cases]
    forget_fits()
    scores = by_family(pd.DataFrame(records, columns=["name", "family", "ratio"]), "ratio")
    overall = scores.pop("all")
    chosen = {family: str(scores.drop(columns=family).prod(axis=1).idxmin()) for family in scores.columns}
    left_out = pd.Series({family: scores[family][variant] for family, variant in chosen.items()})
    print(f"{len(scores)} variants of {', '.join(CHOICES)} score from {overall.min():.3f} to {overall.max():.3f}.\n")
    print(markdown(pd.DataFrame({"variant": chosen, "score": left_out.map("{:.2f}".format)}), "family left out"))
    print(f"\nLeaving each family out: {np.exp(np.log(left_out.to_numpy()).mean()):.3f}")


if __name__ == "__main__":
    main()
