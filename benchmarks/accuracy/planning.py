"""335 real series in ten panels, 6 to 15 years ahead, with the drivers known and with them projected."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .scores import MODEL, by_family, figure, forecast, markdown, scored, summary

KNOWN, PROJECTED = "Drivers known", "Drivers projected or unused"
BELIEVABLE = (-1, 2)


def measure(frame: pd.DataFrame, ahead: int) -> Iterator[dict[str, Any]]:
    """One record for each way: the last rows lose their target, or are cut off."""
    year, target = frame.columns[:2]
    past, observed = frame[:-ahead], frame[target].to_numpy()[-ahead:]
    yardstick = np.abs(observed - past[target].iloc[-1]).mean()
    for way, table in ((KNOWN, frame.assign(**{target: past[target]})), (PROJECTED, past)):
        made = forecast(table, int(frame[year].iloc[-1]))
        scores = scored(observed, np.array(made["predicted"]), made["intervals"], yardstick)
        elasticities = [made["elasticities"][name]["value"] for name in frame.columns[2:]]
        yield {"name": MODEL, "way": way, "elasticities": elasticities, **scores}


def run(folder: Path) -> pd.DataFrame:
    """A row for each series and way. A panel's name ends in the number of years to hold out."""
    return pd.DataFrame(
        {"family": path.stem, **record}
        for path in sorted(folder.glob("*-*.csv"))
        for _, frame in pd.read_csv(path).groupby("group")
        for record in measure(frame.drop(columns="group"), int(path.stem.rpartition("-")[2]))
    )


def peers(folder: Path) -> pd.DataFrame:
    """The same rows for the peers, from the errors recorded with the panels."""
    recorded = pd.read_csv(folder / "peers.csv", index_col=["panel", "group"])
    recorded = recorded.join(recorded.loc[recorded["peer"] == "last", "mae"].rename("last")).reset_index()
    columns = {
        "family": recorded["panel"],
        "name": "peer: " + recorded["peer"],
        "way": np.where(recorded["peer"].str.endswith("drivers"), KNOWN, PROJECTED),
        "score": recorded["mae"] / recorded["last"],
        "80% score": recorded["score80"] / recorded["last"],
        "80% covers": recorded["covers80"],
    }
    return pd.DataFrame(columns)


def elasticity_table(records: pd.DataFrame) -> pd.DataFrame:
    """A series' first driver is its main one."""
    rows = {}
    for way, found in records.groupby("way")["elasticities"]:
        every, main = found.explode().astype(float), found.str[0].astype(float)
        rows[way] = {
            "outside {} to {}".format(*BELIEVABLE): f"{(~every.between(*BELIEVABLE)).mean():.1%}",
            "lowest": figure(every.min()),
            "highest": figure(every.max()),
            "main driver: negative": f"{(main.round(2) < 0).mean():.1%}",
            "main driver: median": figure(main.median()),
        }
    return pd.DataFrame(rows).T


def tables(folder: Path) -> Iterator[str]:
    ours = run(folder)
    records = pd.concat([ours, peers(folder)])
    for way in (KNOWN, PROJECTED):
        yield markdown(way, summary(records[records["way"] == way]))
    yield markdown("Elasticities", elasticity_table(ours))
    yield markdown("Score by panel", by_family(ours.assign(name=ours["way"]), "score").T.map(figure))
