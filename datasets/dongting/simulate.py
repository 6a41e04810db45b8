"""Writes dongting_simulated.csv: a SIMULATED water-and-sediment balance of Dongting Lake, 1956-2008.

The measured series is not public. This one has its layout, and period means within 5% of those in
dongting_published_means.csv. No year is a real year, and no claim of accuracy can rest on it.

Everything below is assumed, apart from the means that the levels are set to meet:

- Two independent climates, the Yangtze's and Hunan's, are log-normal from year to year, with no memory.
  Each is centred within the published periods, so that the means don't hang on the seed.
- The Yangtze's three outlets decline along straight lines between a few years, Ouchi fastest. Two outlets are
  split between two gauges in fixed shares, and the smaller branch swings more.
- Sediment is runoff times a concentration that rises with the flow. The outlets' concentration collapses when
  the Three Gorges Reservoir fills in 2003; the four rivers' falls steadily as they are dammed.
- Water leaves at Chenglingji as it came in, with the ungauged local inflow and less the change in storage.
- A share of the sediment passes through, more in wet years, and the outflow scours some more from the bed.
- Gauges err by 1.5% on runoff and 5% on sediment.

Run it with `python datasets/dongting/simulate.py`.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Series = NDArray[np.float64]

YEARS = np.arange(1956, 2009)
PERIODS = np.searchsorted([1967, 1996, 2003], YEARS, side="right")
KNOTS = (1956, 1966, 1973, 1985, 2002, 2003, 2008)

# Runoff at the knots, in 1e8 m³.
SONGZI = (495, 480, 425, 385, 335, 305, 290)
TAIPING = (215, 205, 165, 140, 118, 94, 88)
OUCHI = (700, 560, 290, 205, 135, 112, 100)
# Each gauge's outlet, its share of it, and its swing relative to the Yangtze's.
OUTLET_GAUGES = {
    "xinjiangkou": (SONGZI, 0.75, 1.4),
    "shadaoguan": (SONGZI, 0.25, 2.2),
    "mituosi": (TAIPING, 1.0, 1.6),
    "guanjiapu": (OUCHI, 0.94, 2.4),
    "kangjiagang": (OUCHI, 0.06, 3.6),
}
# Mean runoff in 1e8 m³, and concentration around 1975 in 1e4 t per 1e8 m³.
RIVER_GAUGES = {"xiangtan": (649.7, 1.55), "taojiang": (224.7, 1.0), "taoyuan": (631.5, 1.8), "shimen": (145.4, 4.1)}
OUTLET_CONCENTRATION = (14.8, 14.8, 14.1, 14.7, 8.2, 4.2, 1.5)
RIVER_TREND = (1.15, 1.1, 1.1, 0.9, 0.4, 0.38, 0.28)
LOCAL_RUNOFF, LOCAL_SEDIMENT = 282.5, 500.0
PASSING_SHARE, SCOUR = 0.19, 1000.0


def simulate(seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)

    def swing(spread: float) -> Series:
        return centred(rng.lognormal(0, spread, len(YEARS)))

    yangtze, hunan, muddiness = swing(0.11), swing(0.17), swing(0.12)
    runoff, sediment = {}, {}
    for gauge, (outlet, share, power) in OUTLET_GAUGES.items():
        wetness = centred(yangtze**power * swing(0.03))
        runoff[gauge] = share * trend(outlet) * wetness
        sediment[gauge] = share * trend(outlet) * trend(OUTLET_CONCENTRATION) * centred(wetness**1.3 * muddiness)
    for gauge, (mean, concentration) in RIVER_GAUGES.items():
        wetness = centred(hunan * swing(0.14))
        runoff[gauge] = mean * wetness
        sediment[gauge] = mean * concentration * trend(RIVER_TREND) * centred(wetness**2 * swing(0.2))

    local = centred(hunan * swing(0.2))
    storage = rng.normal(0, 10, len(YEARS) + 1)
    outflow = sum(runoff.values()) + LOCAL_RUNOFF * local - np.diff(storage)
    inflowing = sum(sediment.values()) + LOCAL_SEDIMENT * trend(RIVER_TREND) * centred(local**2)
    flushing = outflow / outflow.mean()
    runoff["chenglingji"] = outflow
    sediment["chenglingji"] = (PASSING_SHARE * inflowing * flushing**0.5 + SCOUR * flushing**1.5) * swing(0.08)

    columns = {f"{gauge}_runoff_1e8m3": values * swing(0.015) for gauge, values in runoff.items()}
    columns |= {f"{gauge}_sediment_1e4t": values * swing(0.05) for gauge, values in sediment.items()}
    return pd.DataFrame(columns, index=pd.Index(YEARS, name="year")).round(1)


def trend(at_knots: tuple[float, ...]) -> Series:
    return np.asarray(np.interp(YEARS, KNOTS, at_knots))


def centred(factors: Series) -> Series:
    """`factors` scaled to a mean of 1 in each period."""
    return np.asarray(factors / (np.bincount(PERIODS, factors) / np.bincount(PERIODS))[PERIODS])


if __name__ == "__main__":
    simulate().to_csv(Path(__file__).parents[1] / "dongting_simulated.csv", lineterminator="\n")
