"""What a tab draws from."""

from dataclasses import dataclass

from engine.comparing.comparison import Comparison
from engine.validation.results import Results

from ..state import Workspace


@dataclass(frozen=True)
class Scene:
    """`results` are those of the target on show, and `lines` the models that its charts draw."""

    workspace: Workspace
    comparison: Comparison
    results: Results
    lines: tuple[str, ...]
