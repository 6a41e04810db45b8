"""Files made from a comparison."""

from collections.abc import Sequence

from ..comparison import Comparison
from ..source import Provenance


def export(suffix: str, comparison: Comparison, provenance: Provenance, featured: Sequence[str] = ()) -> bytes:
    raise NotImplementedError
