"""The one way to fit a model: its needs are checked, and the fit is cached."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from textwrap import shorten
from threading import Lock

import numpy as np
from cachetools import LRUCache

from ..arrays import Bools, Floats
from ..errors import CannotFit
from ..text import msg
from .base import Fit, Model
from .sample import Rows, Sample
from .settings import Settings

CACHE_BYTES = 256 * 2**20


class Trained:
    """A fit with the drivers that it was given, so that callers can pass whole rows."""

    def __init__(self, fit: Fit, sample: Sample, used: Bools) -> None:
        self.fit, self.used, self.names = fit, used, sample.names
        # A rough allowance: a fit holds a few copies of its rows, unless it says otherwise.
        self.weight = 30_000 + 3 * (sample.x.nbytes + sample.y.nbytes) + fit.extra_bytes

    def predict(self, rows: Rows) -> Floats:
        with _contained():
            predicted = self.fit.predict(self._own(rows)) if len(rows) else np.empty(0)
            predicted = np.asarray(predicted, dtype=float).reshape(len(rows))
        if not np.isfinite(predicted).all():
            raise CannotFit(msg("Its predictions are undefined, or grow past any number that can be stored."))
        return predicted

    def quantiles(self, rows: Rows) -> Floats | None:
        with _contained():
            return self.fit.quantiles(self._own(rows)) if len(rows) else None

    def _own(self, rows: Rows) -> Rows:
        return Rows(np.ascontiguousarray(rows.x[:, self.used]), rows.ticks)


_cache: LRUCache[object, Trained] = LRUCache(CACHE_BYTES, getsizeof=lambda trained: trained.weight)
_lock = Lock()


def train(model: Model, sample: Sample, settings: Settings | None = None, seed: int = 0) -> Trained:
    """Fit `model`, or return the fit that this very model made earlier. Missing settings take their defaults."""
    complete = {setting.name: (settings or {}).get(setting.name, setting.default) for setting in model.settings}
    key = (model, sample.digest, tuple(complete.items()), seed)
    with _lock:
        trained = _cache.get(key)
    if trained is None:
        trained = _fit(model, sample, complete, seed)
        with _lock:
            _cache[key] = trained
    return trained


def forget_fits() -> None:
    with _lock:
        _cache.clear()


def _fit(model: Model, sample: Sample, settings: Settings, seed: int) -> Trained:
    if model.needs_order and not sample.ordered:
        raise CannotFit(msg("It needs rows in time order, which only the split by time keeps."))
    if len(sample) < model.min_rows:
        raise CannotFit(
            msg("It needs {needed} training rows, and has {rows}.", needed=model.min_rows, rows=len(sample))
        )
    if model.drivers != "unused" and np.ptp(sample.y) == 0:
        raise CannotFit(msg("The target never changes in its training rows."))
    used = varies(sample.x) & (model.drivers != "unused")
    if model.drivers == "needed" and not used.any():
        raise CannotFit(msg("It needs at least one driver that changes."))
    names = tuple(name for name, kept in zip(sample.names, used, strict=True) if kept)
    own = replace(sample, x=np.ascontiguousarray(sample.x[:, used]), names=names)
    with _contained():
        return Trained(model.fit(own, settings, seed), own, used)


@contextmanager
def _contained() -> Iterator[None]:
    """Whatever goes wrong in one model is its reason to sit out, and the others carry on."""
    try:
        with np.errstate(all="ignore"):
            yield
    except CannotFit:
        raise
    except np.linalg.LinAlgError:
        raise CannotFit(msg("Its equations have no stable solution on these rows.")) from None
    except Exception as error:
        detail = shorten(str(error), 300)
        raise CannotFit(msg("It failed with {error}: {detail}", error=type(error).__name__, detail=detail)) from error


def varies(x: Floats) -> Bools:
    """Which columns change by more than rounding."""
    return np.asarray(np.ptp(x, axis=0) > 1e-12 * np.abs(x).max(axis=0))
