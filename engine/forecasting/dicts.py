"""A forecast as plain values."""

from typing import Any

import numpy as np

from ..arrays import Floats
from ..values import numbers, scalar
from .forecast import Forecast
from .ranges import COVERAGES, EXCEEDANCES, chance_above, interval, quantile


def forecast_dict(forecast: Forecast, target: str) -> dict[str, Any]:
    cap, scenarios = forecast.outlook.caps.get(target), []
    for future in forecast.futures:
        path = future.paths[target]
        exceedance = {str(chance): quantile(path.quantiles, 100 - chance) for chance in EXCEEDANCES}
        scenarios.append(
            {
                "name": future.scenario.name,
                "predicted": numbers(path.values),
                "intervals": intervals_dict(path.quantiles),
                "exceedance": {key: numbers(values) for key, values in exceedance.items() if values is not None},
                "chance_above_cap": None if cap is None else numbers(chance_above(path.quantiles, cap)),
                "drivers": dict(zip(future.names, map(numbers, future.drivers.T), strict=True)),
                "outside_range": [[future.names[column] for column in np.flatnonzero(row)] for row in future.outside],
                "effects": {name: scalar(effect) for name, effect in path.effects.items()},
            }
        )
    return {"model": forecast.model.id, "time": list(forecast.labels), "cap": cap, "scenarios": scenarios}


def intervals_dict(quantiles: Floats) -> dict[str, list[list[float | None]]]:
    bounds = {str(coverage): interval(quantiles, coverage) for coverage in COVERAGES}
    return {key: [numbers(row) for row in rows] for key, rows in bounds.items() if rows is not None}
