"""Results as plain values for JSON, with null for whatever is undefined. Messages stay in them until they are read."""

import math
from typing import Any

import numpy as np

from .arrays import Floats
from .text import Message


def spoken(value: Any) -> Any:
    """A copy with every message in the language in force."""
    if isinstance(value, dict):
        return {key: spoken(each) for key, each in value.items()}
    if isinstance(value, list):
        return [spoken(each) for each in value]
    return str(value) if isinstance(value, Message) else value


def skipped_dict(reason: Message) -> dict[str, Any]:
    return {"status": "skipped", "reason": reason}


def numbers(values: Floats) -> list[Any]:
    """Lists of floats, nested as deep as the array."""
    finite = np.isfinite(values)
    return list(
        (values if np.count_nonzero(finite) == finite.size else np.where(finite, values, np.array(None))).tolist()
    )


def scalar(value: object) -> object:
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value
