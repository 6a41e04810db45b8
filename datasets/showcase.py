"""The chart on the front page, computed from a bundled table as any other analysis is."""

from functools import cache

import plotly.graph_objects as go

from engine.analysis import Analysis, Target
from engine.analysis.outlook import Outlook
from engine.comparing.comparison import Comparison
from engine.comparing.runner import run
from engine.comparing.variants import only
from engine.comparing.warmup import is_compiled
from engine.forecasting.forecast import Forecast
from engine.report.figures.comparison import main_chart
from engine.report.figures.forecast import fan_chart
from engine.validation.plan import make_plan

from .shaying.declaration import BEIJING

DATASET, TARGET = BEIJING, "domestic_1e8m3"
UNTIL = "2035"
# These need no compiled routine.
QUICK_MODELS = ("ridge", "gm11", "drift")


def showcase() -> go.Figure:
    """A forecast; or, at the very first start, a comparison that need not wait for the compiler."""
    if is_compiled():
        return fan_chart(_forecast(), TARGET)
    return main_chart(_comparison(QUICK_MODELS).first, QUICK_MODELS)


@cache
def _forecast() -> Forecast:
    return _comparison(("recommended",)).forecast(Outlook(UNTIL, "recommended"))


@cache
def _comparison(models: tuple[str, ...]) -> Comparison:
    return run(only(make_plan(DATASET.table, Analysis((Target(TARGET),), models=models)), models))
