"""Which periods a chapter reports on."""

import math
from collections.abc import Collection, Sequence

MOST, MOST_SEASONS = 7, 12


def milestones(labels: Sequence[str], named: Collection[str] = ()) -> list[str]:
    """All of a short forecast. Of a longer one, round years or evenly spaced periods, those `named`, and the last."""
    if len(labels) <= MOST_SEASONS and not labels[0].isdecimal():
        return list(labels)
    rounds = [label for label in labels[2:] if label.isdecimal() and int(label) % 5 == 0]
    spaced = rounds if len(rounds) > 1 else labels
    kept = {*spaced[:: -math.ceil(len(spaced) / MOST)], *named, labels[-1]}
    return [label for label in labels if label in kept]
