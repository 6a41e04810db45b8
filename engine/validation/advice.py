"""Which model to forecast with: the recommended one, unless a rival clearly beats it.

The best of twenty on a few overlapping folds is mostly the luckiest, and forecasts worse than the recommended model.
The hold-out has no say, so that it stays a fair check of the advice.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ..text import Message, msg
from .metrics import skill
from .results import Results
from .statistics.significance import LEVEL, differences
from .verdict import DECISIVE_GAIN, p_value, percent

# A rival must remove this percentage of the recommended model's backtest error and pass the test, unless its
# gain is decisive.
CLEAR_GAIN = 50
# As a share of the target's spread. Below this, both models are as good as exact.
NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class Advice:
    """`sentence` says what to use and why, and `detail` why a model that led the backtest is passed over."""

    model: str
    sentence: Message
    detail: tuple[Message, ...] = ()


@dataclass(frozen=True)
class _Edge:
    """A rival against the recommended model: the percentage of its error that the rival removes.

    A rival that `wins` is `clear` only if the errors are large enough to matter.
    """

    gain: float
    p: float
    wins: bool
    clear: bool


def advise(main: Results, targets: Sequence[Results]) -> Advice:
    """For all `targets`, so a rival must win on each. The figures that are quoted are those of the `main` one."""
    able = [name for name in main.ranking if all(name in each.runs for each in targets)] or list(main.ranking)
    names = {name: main.runs[name].model.name for name in able}
    usual = next((name for name in main.recommended if name in able), None)
    if usual is None:
        best = names[able[0]]
        if main.leader is None:
            return Advice(able[0], msg("Use {name} with care: the record is too short to rank the models.", name=best))
        return Advice(able[0], msg("Use {name}: of those compared, it did best in the backtest.", name=best))
    name = names[usual]
    if not all(each.leader and usual in each.contenders for each in targets):
        return Advice(usual, msg("Use {name}: the record is too short to show that any rival is better.", name=name))
    rivals = able[: able.index(usual)]
    if not rivals:
        return Advice(usual, msg("Use {name}: no rival beat it in the backtest.", name=name))
    edge_of = cache(partial(_edge, usual=usual))
    for rival in rivals:
        if all(
            rival in each.contenders and _gain(each, rival, usual) >= CLEAR_GAIN and edge_of(each, rival).clear
            for each in targets
        ):
            edge = edge_of(main, rival)
            switch = msg(
                "Use {name}: it clearly beat {usual} in the backtest, with {gain}% less error ({p}).",
                name=names[rival],
                usual=name,
                gain=percent(edge.gain),
                p=p_value(edge.p),
            )
            return Advice(rival, switch)
    edge = edge_of(main, rivals[0])
    stay = msg("Use {name}: no rival clearly beat it in the backtest.", name=name)
    had = msg(
        "{rival} had {gain}% less error ({p}).", rival=names[rivals[0]], gain=percent(edge.gain), p=p_value(edge.p)
    )
    if edge.clear:
        why = msg("One model makes every target's forecast, and on the others it has no such lead.")
    elif edge.wins:
        why = msg("Both errors are too small to matter.")
    else:
        why = msg(
            "The best of many is often just lucky, so a clear win takes half the error at p < {level}, or a quarter.",
            level=LEVEL,
        )
    return Advice(usual, stay, (had, why))


def _gain(results: Results, rival: str, usual: str) -> float:
    return skill(error=results.scores[rival].backtest.mae, baseline=results.scores[usual].backtest.mae) or 0.0


def _edge(results: Results, rival: str, usual: str) -> _Edge:
    difference = differences(results, usual, [rival])[rival]
    gain = _gain(results, rival, usual)
    matters = difference.gain > NEGLIGIBLE * np.std(results.observed[results.plan.final.train])
    wins = gain >= (CLEAR_GAIN if difference.clear else DECISIVE_GAIN)
    return _Edge(gain, difference.diebold_mariano.p_value, wins, bool(wins and matters))
